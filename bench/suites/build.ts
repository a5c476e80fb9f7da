import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { auditWorkspace, frameworkProject } from "../audits.ts";
import {
  against,
  ELO_AUDIT,
  peer,
  type Result,
  runCommand,
  seconds,
  tenfold,
  timeCommand,
  timeWork,
} from "../harness.ts";

/** From snapshots, with no report of an earlier run to reuse. */
function coldBuild(cwd: string, runs = 9): Promise<number> {
  const before = (): void => {
    for (const folder of ["reports", ".elo-audit"]) rmSync(join(cwd, folder), { recursive: true, force: true });
  };
  return timeCommand([...ELO_AUDIT, "build"], { cwd, runs, before });
}

async function framework(pages: number): Promise<number | null> {
  const observable = peer("observable");
  return observable ? timeCommand([observable, "build"], { cwd: frameworkProject(observable, pages) }) : null;
}

/** From writing the file to holding the new page. */
async function saveToRefresh(cwd: string): Promise<number> {
  const [node, ...command] = ELO_AUDIT;
  const server = spawn(node!, [...command, "preview"], { cwd, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const url = /http:\S+/.exec(String(await once(server.stdout, "data")))![0];
    const page = async (): Promise<string> => (await fetch(`${url}audit-0/`)).text();
    await page();
    let saves = 0;
    return await timeWork(async () => {
      appendFileSync(join(cwd, "audits/audit-0.md"), `\nSave number ${++saves}.\n`);
      if (!(await page()).includes(`Save number ${saves}.`)) throw new Error("The preview served a stale page.");
    });
  } finally {
    server.kill();
  }
}

export default async function* (): AsyncIterable<Result> {
  const full = new Map<number, number>();
  for (const audits of [1, 50]) {
    const work =
      audits === 1 ? "Build one audit: 2,000 words, 40 values, a claim and its chart" : "Build 50 such audits";
    full.set(audits, await coldBuild(auditWorkspace({ audits, withClaim: true })));
    yield against(work, full.get(audits)!, "Framework, with no chart", await framework(audits), 8);
  }
  const cwd = auditWorkspace({ audits: 50, withClaim: true });
  await runCommand([...ELO_AUDIT, "build"], cwd);
  const before = (): void => appendFileSync(join(cwd, "audits/audit-7.md"), "\nOne more line.\n");
  const again = await timeCommand([...ELO_AUDIT, "build"], { cwd, runs: 9, before });
  yield {
    work: "Build the 50 again, with one changed",
    ours: seconds(again),
    figure: `${(again / full.get(1)!).toFixed(2)}× one audit's time`,
    target: "under 2×",
    met: again / full.get(1)! < 2,
  };
  yield tenfold(
    "Build 500 such audits",
    full.get(50)!,
    await coldBuild(auditWorkspace({ audits: 500, withClaim: true }), 3),
  );

  const few = auditWorkspace({ withClaim: true, readings: 10 });
  const many = auditWorkspace({ withClaim: true, readings: 10_000 });
  const [cold, crowded] = [await coldBuild(few, 15), await coldBuild(many, 15)];
  yield {
    work: "Build one audit whose board has 10,000 readings",
    ours: seconds(crowded),
    peer: `with ten readings: ${seconds(cold)}`,
    figure: `${(crowded / cold).toFixed(2)}× the time`,
    target: "as fast (within 1.1×)",
    met: crowded / cold <= 1.1,
  };
  const refresh = await saveToRefresh(few);
  yield {
    work: "Save to refreshed preview",
    ours: seconds(refresh),
    peer: `a cold build: ${seconds(cold)}`,
    figure: `${(refresh / cold).toFixed(2)}× the time`,
    target: "under 0.5×",
    met: refresh / cold < 0.5,
  };
}
