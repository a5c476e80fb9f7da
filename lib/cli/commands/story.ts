import { type Command, Option } from "commander";
import { counted } from "../../base/format.ts";
import type { ColumnNames } from "../../profiles/profile.ts";
import { storyChart } from "../../report/charts/time.ts";
import { proseMarkdown } from "../../report/prose.ts";
import { describeStory } from "../../report/story-prose.ts";
import { joinParagraphs } from "../../report/wording.ts";
import { story } from "../../workspace/history.ts";
import { columnOption } from "../column-option.ts";
import { chartOption, proseText, writeChart } from "../exhibits.ts";
import { examples, print, printJson, showProgress, warn } from "../output.ts";

interface Options {
  from?: string;
  to?: string;
  board?: string;
  column?: ColumnNames;
  all?: boolean;
  markdown?: boolean;
  chart?: string;
  json?: boolean;
}

const MOST_SHOWN = 30;

async function run(ref: string, options: Options): Promise<void> {
  const found = await story(ref, { ...options, columns: options.column, onSkip: warn, onProgress: showProgress });
  const image = options.chart ? await writeChart(options.chart, storyChart(found)) : "";
  if (options.json) return printJson(found);
  const { opening, rest } = describeStory(found, options.all ? Number.POSITIVE_INFINITY : MOST_SHOWN);
  const source = `From ${counted(found.readings, "reading")} of ${found.url}, board ${found.board}.`;
  if (!options.markdown) print(proseText([...opening, ...rest, source]));
  else print(joinParagraphs([proseMarkdown(opening), image, proseMarkdown([...rest, source])]));
}

export function define(command: Command): void {
  command
    .argument("<address>", "an address that has readings; ADDRESS@DATE stops at that day")
    .option("--from <day>", "start with this day's readings")
    .option("--to <day>", "stop at this day")
    .option("--board <name>", "tell of this board of several")
    .addOption(columnOption())
    .option("--all", "tell every event, and cut no table short")
    .addOption(new Option("--markdown", "print Markdown").conflicts("json"))
    .addOption(chartOption("write the chart of who led when to a file"))
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "story https://boards.example/text",
        "story https://boards.example/text --from 2026-01-01 --markdown --chart leaders.svg > story.md",
      ),
    )
    .action(run);
}
