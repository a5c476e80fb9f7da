import { appendFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { addDays } from "../../lib/base/days.ts";
import { publishIn } from "../../lib/publish/publish.ts";
import { Workspace } from "../../lib/workspace/workspace.ts";
import { addReading, auditWorkspace, BOARD_URL, boardPage, DAY, POST_URL, postPage } from "../audits.ts";
import type { Result } from "../harness.ts";

const AUDITS = 3;
const HISTORY = "\n```chart\ntype: history\nboard: board\nrows: [Model 0, Model 1]\n```\n";

function megabytesIn(folder: string): number {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce((sum, { parentPath, name }) => sum + statSync(join(parentPath, name)).size, 0) / 1e6;
}

export default async function* (): AsyncIterable<Result> {
  const workspace = auditWorkspace({ audits: AUDITS, withClaim: true });
  const open = new Workspace(workspace);
  const { store } = open;
  for (let audit = 0; audit < AUDITS; audit++) appendFileSync(join(workspace, `audits/audit-${audit}.md`), HISTORY);
  let [editions, firstYear] = [0, 0];
  for (let day = 1; day <= 730; day++) {
    addReading(store, BOARD_URL, addDays(DAY, day), boardPage(Math.floor(day / 7)));
    addReading(store, POST_URL, addDays(DAY, day), postPage(AUDITS));
    // To save time, of the quiet days only one a month is published. The count of editions shows that they add none.
    if (day % 7 === 0 || day % 28 === 1) editions += (await publishIn(open, "site")).added.length;
    if (day === 365) firstYear = megabytesIn(join(workspace, "site"));
  }
  const size = megabytesIn(join(workspace, "site"));
  yield {
    work: "Two years of daily readings, three audits with a history, a board of 316 rows that changes weekly",
    ours: `${size.toFixed(0)} MB, ${editions / AUDITS} editions an audit`,
    figure: `${(size / firstYear).toFixed(1)}× the first year's`,
    target: "site under 100 MB",
    met: size < 100,
  };
}
