import { type Command, Option } from "commander";
import { EloAuditError } from "../../base/errors.ts";
import type { ColumnNames } from "../../profiles/profile.ts";
import { historyChart } from "../../report/charts/history.ts";
import { history, readings } from "../../workspace/history.ts";
import { columnOption } from "../column-option.ts";
import { chartOption, writeChart } from "../exhibits.ts";
import { readingsCsv, readingsText, rowsCsv, rowsText } from "../history-text.ts";
import { examples, print, printJson, showProgress, warn } from "../output.ts";

interface Options {
  board?: string;
  column?: ColumnNames;
  csv?: boolean;
  json?: boolean;
  chart?: string;
}

function showReadings(ref: string, { csv, json, chart }: Options): void {
  if (chart)
    throw new EloAuditError(`A chart needs rows. Name some: elo-audit history ${ref} "NAME" --chart ${chart}`, 2);
  const found = readings(ref);
  if (json) printJson({ readings: found });
  else print(csv ? readingsCsv(found).trimEnd() : readingsText(found));
}

async function showRows(ref: string, names: string[], { board, column, csv, json, chart }: Options): Promise<void> {
  const onProgress = (done: number, total: number): void => showProgress("Reading", done, total);
  const rows = await history(ref, names, { board, columns: column, onSkip: warn, onProgress });
  if (chart) await writeChart(chart, historyChart(rows));
  if (json) printJson({ rows });
  else print(csv ? rowsCsv(rows).trimEnd() : rowsText(rows));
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
