import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Command } from "commander";
import { EloAuditError } from "../../base/errors.ts";
import { listFolder, writeAtomically } from "../../base/files.ts";
import { packaged } from "../../base/package.ts";
import { describeBoardDiff } from "../../report/diff-board-prose.ts";
import { describeTextDiff } from "../../report/diff-text-prose.ts";
import { diff } from "../../workspace/diff.ts";
import { editionFolder, listEditions } from "../../workspace/editions.ts";
import { runAudits } from "../../workspace/run.ts";
import { auditSummary } from "../build-summary.ts";
import { BOARD_PATH, POST_PATH, serveDemoSite } from "../demo-site.ts";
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
  const prose = result.kind === "board" ? describeBoardDiff(result, MOST_SHOWN) : describeTextDiff(result, MOST_SHOWN);
  return `$ elo-audit diff ${url}\n${proseText(prose)}\n`;
}

function bundledReport(audit: string): string {
  return `  ${packaged(editionFolder(audit, listEditions(packaged(), audit).at(-1)!), "index.html")}`;
}

async function demo(folder: string | undefined): Promise<void> {
  if (folder && listFolder(folder).length > 0) throw new EloAuditError(`${folder} is not empty. Name a new folder.`);
  const workspace = folder ?? mkdtempSync(join(tmpdir(), "elo-audit-demo-"));
  const file = join(workspace, "audits/lumen-3.md");
  const audit = readFileSync(packaged("templates/demo-audit.md"), "utf8");
  const site = await serveDemoSite();
  try {
    writeAtomically(file, audit.replaceAll("https://demo.example", site.origin));
    print(`1. Read a fictional launch post and leaderboard from ${site.origin}, and check the claims.\n`);
    print(await readAndReport(workspace));
    site.moveOn();
    print("2. The board moves and the post is quietly edited. Read both again.\n");
    print(await readAndReport(workspace));
    print("3. See what changed.\n");
    for (const path of [BOARD_PATH, POST_PATH]) print(await whatChanged(site.origin + path, workspace));
    print(`Open the last report in a browser. Its audit is ${file}`);
    print(["Finished audits to read:", ...listFolder(packaged("reports")).map(bundledReport)].join("\n"));
  } finally {
    site.close();
  }
}

export function define(command: Command): void {
  command
    .argument("[folder]", "an empty folder for the demo's workspace (default: a temporary one)")
    .addHelpText("after", examples("demo", "demo my-first-audit"))
    .action(demo);
}
