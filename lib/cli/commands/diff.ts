import { type Command, Option } from "commander";
import { present } from "../../base/collections.ts";
import { describeMoment } from "../../base/days.ts";
import { EloAuditError } from "../../base/errors.ts";
import { counted, signed } from "../../base/format.ts";
import type { BoardDiff, BoardSummary } from "../../compare/diff-boards.ts";
import type { ColumnNames } from "../../profiles/profile.ts";
import { diffChart } from "../../report/charts/rows.ts";
import { describeBoardDiff, notableChanges } from "../../report/diff-board-prose.ts";
import { describeTextDiff } from "../../report/diff-text-prose.ts";
import { type Prose, proseMarkdown } from "../../report/prose.ts";
import { shellWord } from "../../report/wording.ts";
import { type Diff, type DiffSource, diff } from "../../workspace/diff.ts";
import { columnOption } from "../column-option.ts";
import { chartOption, proseText, writeChart } from "../exhibits.ts";
import { examples, print, printJson, textTable, warn } from "../output.ts";

interface Options {
  url?: string;
  board?: string;
  column?: ColumnNames;
  text?: boolean;
  all?: boolean;
  markdown?: boolean;
  chart?: string;
  json?: boolean;
}

const MOST_SHOWN = 20;

function describeSide({ label, reading }: DiffSource, board: BoardSummary | undefined): string {
  return present([
    label,
    reading && `${reading.origin}, SHA-256 ${reading.parts[0]?.sha256.slice(0, 12)}`,
    board && `board ${board.name}, ${counted(board.rows, "row")}`,
    board?.partial && "partial",
    board?.date && `dated ${describeMoment(board.date)}`,
  ]).join(", ");
}

function describe(result: Diff, most: number): Prose {
  const boards = result.kind === "board" ? result : null;
  const items = [
    `Before: ${describeSide(result.sources[0], boards?.before)}`,
    `After:  ${describeSide(result.sources[1], boards?.after)}`,
  ];
  return [{ items }, ...(result.kind === "board" ? describeBoardDiff(result, most) : describeTextDiff(result, most))];
}

const MOST_BARS = 10;
const LONGEST_BAR = 20;

/** The most notable own moves, with losses to the left of an axis and gains to its right. */
function movesAsBars(diff: BoardDiff): string {
  const shown = notableChanges(diff)
    .filter(({ move }) => move !== 0)
    .slice(0, MOST_BARS)
    .sort((a, b) => b.move - a.move);
  if (shown.length === 0) return "";
  const largest = Math.max(...shown.map(({ move }) => Math.abs(move)));
  const bar = (points: number): string => "█".repeat(Math.max(0, Math.round((points / largest) * LONGEST_BAR)));
  const axis = bar(-shown.at(-1)!.move).length;
  return textTable(
    [{ title: "Row" }, { title: "Own move", align: "right" }, { title: "" }],
    shown.map(({ name, move }) => [name, signed(move, 1), `${bar(-move).padStart(axis)}│${bar(move)}`]),
  );
}

/** Writes the chart if a file is named. Returns it as Markdown: that image, or bars of text, which show anywhere. */
async function chartOf(result: Diff, file: string | undefined): Promise<string> {
  if (result.kind === "text" || notableChanges(result).length === 0) {
    if (file) warn(`No row moved, so ${file} was not written.`);
    return "";
  }
  return file ? writeChart(file, diffChart(result)) : movesAsBars(result).replace(/^(?=.)/gm, "    ");
}

function printDiffJson(result: Diff): void {
  try {
    printJson(result);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new EloAuditError("The JSON would be over the limit of 512 MB. Leave out --json, or compare fewer rows.");
  }
}

function aliasHint(result: Diff): string | null {
  if (result.kind !== "board" || result.suggestedRenames.length === 0) return null;
  const url = result.sources[result.refit === "after" ? 0 : 1].reading?.url;
  const [what, names] = result.refit
    ? ["To match a pair", '"NAME IN THE FIT" "NAME ON THE LEADERBOARD"']
    : ["To confirm a rename", '"OLD NAME" "NEW NAME"'];
  const first = url ? "" : ", import the board under an address and compare that, after";
  return `${what}${first}: elo-audit alias ${shellWord(url ?? "ADDRESS")} ${names}`;
}

async function run(before: string, after: string | undefined, options: Options): Promise<void> {
  const result = await diff(before, after, { ...options, columns: options.column, onSkip: warn });
  const most = options.all ? Number.POSITIVE_INFINITY : MOST_SHOWN;
  const chart = options.chart || options.markdown ? await chartOf(result, options.chart) : "";
  if (options.json) printDiffJson(result);
  else if (options.markdown) print(`${proseMarkdown(describe(result, most))}\n\n${chart}`.trimEnd());
  else print(proseText([...describe(result, most), aliasHint(result)]));
}

export function define(command: Command): void {
  const text = new Option("--text", "compare the readable text, even of a post that has a table");
  command
    .argument("<before>", "a file, an address or ADDRESS@DATE; an address alone means its last two readings")
    .argument("[after]", "a file, an address or ADDRESS@DATE")
    .option("--board <name>", "compare this board of several")
    .option("--url <address>", "where the files came from, to pick a site's profile")
    .addOption(columnOption())
    .addOption(text.conflicts(["board", "column", "chart"]))
    .option("--all", `list everything, not only the first ${MOST_SHOWN} of each kind`)
    .addOption(new Option("--markdown", "print Markdown, with a chart").conflicts("json"))
    .addOption(chartOption("write the chart of the largest moves to a file"))
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "diff https://boards.example/text",
        "diff https://boards.example/text@2026-10-15 https://boards.example/text@2026-10-21 --board overall",
        "diff old.csv new.csv --markdown --chart moves.svg > changes.md",
        "diff https://vendor.example/launch --text",
      ),
    )
    .action(run);
}
