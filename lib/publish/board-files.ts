import { parse } from "node:path";
import { dayOf } from "../base/days.ts";
import { isOverall } from "../boards/mapping/names.ts";
import { toCsv } from "../report/csv.ts";
import { boardIn, citedReadings, type EvidenceFile } from "../workspace/evidence-file.ts";

const HEADER = ["name", "rating", "low", "high", "votes", "rank", "best_rank", "worst_rank"];

function slug(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 40)
    .replace(/^-|-$/g, "");
}

/** The figures of each board that an edition draws on, as CSV, by file name. */
export function boardFiles(evidence: EvidenceFile): Map<string, string> {
  const [files, readings] = [new Map<string, string>(), citedReadings(evidence)];
  for (const { url, bodies, answer } of evidence.answers) {
    const board = boardIn({ answer });
    const reading = readings.findLast((each) => each.url === url && each.parts[0]?.sha256 === bodies[0]);
    if (!board || !reading) continue;
    const { hostname, pathname } = new URL(url);
    const stem = [hostname, parse(pathname).name, isOverall(board.name) ? "" : board.name, dayOf(reading.observed)]
      .map(slug)
      .filter(Boolean)
      .join("-");
    let name = `${stem}.csv`;
    for (let copy = 2; files.has(name); copy++) name = `${stem}_${copy}.csv`;
    const rows = board.rows.map(({ name, rating, low, high, votes, rank, rankRange }) => {
      return [name, rating, low, high, votes, rank, rankRange?.[0], rankRange?.[1]];
    });
    files.set(name, toCsv(HEADER, rows));
  }
  return files;
}
