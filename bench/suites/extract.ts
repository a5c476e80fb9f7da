import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  ARENA_PAGE,
  against,
  ELO_AUDIT,
  type Result,
  scratchFolder,
  seconds,
  tenfold,
  timeCommand,
  timePandas,
} from "../harness.ts";

type Cells = (string | number)[];

const HEADINGS = ["Rank", "Model", "Score", "95% CI", "Votes"];

function rowsOf(count: number): Cells[] {
  return Array.from({ length: count }, (_, index) => {
    const rating = (2900 - (2000 * index) / count).toFixed(2);
    return [
      index + 1,
      `model-${(index * 7919).toString(36)} 7b`,
      rating,
      4 + (index % 9),
      300 + ((index * 31) % 90_000),
    ];
  });
}

const lines = (rows: Cells[], write: (cells: Cells) => string): string => rows.map(write).join("\n");

const WRITERS: Record<string, (rows: Cells[]) => string> = {
  CSV: (rows) => lines([HEADINGS, ...rows], (cells) => cells.join(",")),
  JSON: (rows) =>
    JSON.stringify(rows.map(([rank, model, score, ci, votes]) => ({ rank, model, score: Number(score), ci, votes }))),
  HTML: (rows) =>
    `<table>${lines([HEADINGS, ...rows], (cells) => `<tr><td>${cells.join("</td><td>")}</td></tr>`)}</table>`,
  Markdown: (rows) => lines([HEADINGS, HEADINGS.map(() => "---"), ...rows], (cells) => `| ${cells.join(" | ")} |`),
  Ordo: (rows) =>
    `# PLAYER : RATING ERROR PLAYED\n${lines(rows, ([rank, name, ...rest]) => `${rank} ${name} : ${rest.join("  ")}`)}`,
};

const extract = (file: string): string[] => [...ELO_AUDIT, "extract", file, "--json"];

export default async function* (): AsyncGenerator<Result> {
  if (ARENA_PAGE) {
    const ours = await timeCommand(extract(ARENA_PAGE), { runs: 9 });
    yield against("Extract the 1.8 MB Arena page", ours, "pandas.read_html", await timePandas(ARENA_PAGE), 3);
  }
  const file = join(scratchFolder(), "board");
  for (const [format, write] of Object.entries(WRITERS)) {
    // Exports are long, and pages are not.
    const size = ["HTML", "Markdown"].includes(format) ? 10_000 : 30_000;
    const work = (rows: number): string => `Extract ${rows.toLocaleString("en")} rows of ${format}`;
    writeFileSync(file, write(rowsOf(size)));
    const usual = await timeCommand(extract(file), { runs: 3 });
    yield { work: work(size), ours: seconds(usual) };
    writeFileSync(file, write(rowsOf(size * 10)));
    yield tenfold(work(size * 10), usual, await timeCommand(extract(file), { runs: 1 }));
  }
}
