import { type Command, Option } from "commander";
import { present } from "../../base/collections.ts";
import { describeMoment } from "../../base/days.ts";
import { EloAuditError } from "../../base/errors.ts";
import { grouped, signed, trimmed } from "../../base/format.ts";
import type { HistoryPoint, RowHistory } from "../../compare/history.ts";
import type { ColumnNames } from "../../profiles/profile.ts";
import { hasInterval } from "../../ratings/gap.ts";
import { historyChart } from "../../report/charts/time.ts";
import { toCsv } from "../../report/csv.ts";
import { bytesOf, pagesOf, type Reading } from "../../snapshots/reading.ts";
import { history, readings } from "../../workspace/history.ts";
import { columnOption } from "../column-option.ts";
import { chartOption, writeChart } from "../exhibits.ts";
import { examples, type Field, filledTable, print, printJson, showProgress, warn } from "../output.ts";

interface Options {
  board?: string;
  column?: ColumnNames;
  csv?: boolean;
  json?: boolean;
  chart?: string;
}

function hashesOf(reading: Reading): string {
  const hashes = pagesOf(reading).map(({ sha256 }) => sha256);
  return hashes.join(" ");
}

function outcomeOf(reading: Reading, previous: Reading | undefined): string {
  if (reading.failure) return `failed: ${reading.failure}`;
  const pages = pagesOf(reading).length;
  const same = previous && hashesOf(previous) === hashesOf(reading);
  return present([pages > 1 && `${pages} pages`, same && "same bytes as the one before", reading.note]).join("; ");
}

const READING_FIELDS: Field<Reading>[] = [
  { title: "Observed", cell: ({ observed }) => describeMoment(observed) },
  { title: "Origin", cell: ({ origin }) => origin },
  { title: "SHA-256", cell: (reading) => hashesOf(reading).slice(0, 12) },
  { title: "Bytes", align: "right", cell: (reading) => (bytesOf(reading) ? grouped(bytesOf(reading)) : "") },
  { title: "Note", cell: outcomeOf },
];

function readingsCsv(all: readonly Reading[]): string {
  const lines = all.map((one) => [one.observed, one.origin, hashesOf(one), bytesOf(one), one.failure, one.note]);
  return toCsv(["observed", "origin", "sha256", "bytes", "failure", "note"], lines);
}

const intervalOf = (point: HistoryPoint): string =>
  hasInterval(point) ? `${trimmed(point.low)} to ${trimmed(point.high)}` : "";

function ownMove({ move, newScale }: HistoryPoint): string {
  if (move !== null) return signed(move, 1);
  return newScale ? "new scale" : "";
}

function rowText({ name, points }: RowHistory): string {
  const fields: Field<HistoryPoint>[] = [
    { title: "Observed", cell: ({ at }) => describeMoment(at) },
    { title: "Origin", cell: ({ origin }) => origin },
    { title: "Rating", align: "right", cell: ({ rating }) => trimmed(rating) },
    { title: "95% interval", align: "right", cell: intervalOf },
    { title: "Rank", align: "right", cell: ({ rank }) => String(rank ?? "") },
    { title: "Votes", align: "right", cell: ({ votes }) => (votes === null ? "" : grouped(votes)) },
    { title: "Board's shift", align: "right", cell: ({ shift }) => (shift === null ? "" : signed(shift, 1)) },
    { title: "Own move", align: "right", cell: ownMove },
    { title: "Listed as", cell: ({ listedAs }) => (listedAs === name ? "" : listedAs) },
  ];
  const notes = points
    .filter(({ newScale }) => newScale)
    .map(({ at, scaleChanges, shift }) => {
      const cause = scaleChanges.join(" ") || `The whole board shifted by ${signed(shift!, 1)}, which is a new scale.`;
      return `By ${describeMoment(at)}: ${cause}`;
    });
  return [name, filledTable(fields, points), ...notes].join("\n");
}

function rowsCsv(rows: readonly RowHistory[]): string {
  const header =
    "name observed origin board_date listed_as rating low high rank votes board_shift scale_change own_move";
  const lines = rows.flatMap(({ name, points }) =>
    points.map(({ at, origin, boardDate, listedAs, rating, low, high, rank, votes, shift, scaleChanges, move }) => {
      const cause = scaleChanges.join(" ");
      return [name, at, origin, boardDate, listedAs, rating, low, high, rank, votes, shift, cause, move];
    }),
  );
  return toCsv(header.split(" "), lines);
}

function showReadings(ref: string, { csv, json, chart }: Options): void {
  if (chart)
    throw new EloAuditError(`A chart needs rows. Name some: elo-audit history ${ref} "NAME" --chart ${chart}`, 2);
  const found = readings(ref);
  if (json) printJson({ readings: found });
  else print(csv ? readingsCsv(found).trimEnd() : filledTable(READING_FIELDS, found));
}

async function showRows(ref: string, names: string[], { board, column, csv, json, chart }: Options): Promise<void> {
  const rows = await history(ref, names, { board, columns: column, onSkip: warn, onProgress: showProgress });
  if (chart) await writeChart(chart, historyChart(rows));
  if (json) printJson({ rows });
  else print(csv ? rowsCsv(rows).trimEnd() : rows.map(rowText).join("\n\n"));
}

export function define(command: Command): void {
  command
    .argument("<address>", "an address that has readings; ADDRESS@DATE stops at that day")
    .argument("[name...]", "the rows to follow; with none, the readings are listed")
    .option("--board <name>", "follow the rows on this board of several")
    .addOption(columnOption())
    .addOption(new Option("--csv", "print CSV").conflicts("json"))
    .option("--json", "print JSON")
    .addOption(chartOption("also write a chart of the rows' ratings"))
    .addHelpText(
      "after",
      examples(
        "history https://boards.example/text",
        'history https://boards.example/text "Lumen 3" "Lumen 2" --chart lumen.svg',
        'history https://boards.example/text@2026-10-21 "Lumen 3" --csv > lumen.csv',
      ),
    )
    .action((ref: string, names: string[], options: Options) =>
      names.length > 0 ? showRows(ref, names, options) : showReadings(ref, options),
    );
}
