import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Command } from "commander";
import { addDays, dayOf, instantOf } from "../../base/days.ts";
import { EloAuditError } from "../../base/errors.ts";
import { listFolder, writeAtomically } from "../../base/files.ts";
import { packaged } from "../../base/package.ts";
import { describeBoardDiff } from "../../report/diff-board-prose.ts";
import { describeTextDiff } from "../../report/diff-text-prose.ts";
import { diff } from "../../workspace/diff.ts";
import { editionFolder, listEditions } from "../../workspace/editions.ts";
import { runAudits } from "../../workspace/run.ts";
import { auditSummary } from "../build-summary.ts";
import { LATER_BOARD, LAUNCH_BOARD, type Stage, serveDemoSite } from "../demo/site.ts";
import { proseText } from "../exhibits.ts";
import { examples, print } from "../output.ts";

const MOST_SHOWN = 5;

async function readAndReport(workspace: string): Promise<string> {
  // An empty environment keeps the user's proxy out of it.
  const { audits, errors } = await runAudits({ workspace, allowPrivate: ["127.0.0.1"], env: {} });
  if (!audits[0]) throw new EloAuditError(errors[0]!.message);
  return `${auditSummary(audits[0], join(workspace, audits[0].html))}\n`;
}

async function whatChanged(url: string, workspace: string): Promise<string> {
  const result = await diff(url, undefined, { workspace });
  const text = proseText(
    result.kind === "board" ? describeBoardDiff(result, MOST_SHOWN) : describeTextDiff(result, MOST_SHOWN),
  );
  return `$ elo-audit diff ${url}\n${text}\n`;
}

function bundledReports(): string[] {
  return listFolder(packaged("reports")).map((audit) => {
    return `  ${packaged(editionFolder(audit, listEditions(packaged(), audit).at(-1)!), "index.html")}`;
  });
}

async function demo(workspace: string): Promise<void> {
  const today = dayOf(instantOf(new Date()));
  const stage: Stage = { postDate: addDays(today, -1), boardDate: addDays(today, -1), gain: 91, board: LAUNCH_BOARD };
  const site = await serveDemoSite(stage);
  try {
    const audit = readFileSync(packaged("templates/demo-audit.md"), "utf8").replaceAll(
      "https://demo.example",
      site.origin,
    );
    writeAtomically(join(workspace, "audits/lumen-3.md"), audit);
    print(`1. Read a fictional launch post and leaderboard from ${site.origin}, and check the claims.\n`);
    print(await readAndReport(workspace));
    Object.assign(stage, { boardDate: today, gain: 73, board: LATER_BOARD });
    print("2. The board moves and the post is quietly edited. Read both again.\n");
    print(await readAndReport(workspace));
    print("3. See what changed.\n");
    for (const path of ["/leaderboard", "/blog/lumen-3"]) print(await whatChanged(site.origin + path, workspace));
    print(`Open the last report in a browser. Its audit is ${join(workspace, "audits/lumen-3.md")}`);
    print(["Finished audits to read:", ...bundledReports()].join("\n"));
  } finally {
    site.close();
  }
}

export function define(command: Command): void {
  command
    .argument("[folder]", "an empty folder for the demo's workspace (default: a temporary one)")
    .addHelpText("after", examples("demo", "demo my-first-audit"))
    .action(async (folder?: string) => {
      if (folder && listFolder(folder).length > 0)
        throw new EloAuditError(`${folder} is not empty. Name a new folder.`);
      await demo(folder ?? mkdtempSync(join(tmpdir(), "elo-audit-demo-")));
    });
}
