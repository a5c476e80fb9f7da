import * as v from "valibot";
import { storyOf } from "../../compare/story.ts";
import type { Block } from "../content.ts";
import { day, readFields, words } from "../fields.ts";
import { overTime } from "../source-history.ts";
import { type BlockContext, expression, sourceAt } from "./context.ts";

const FIELDS = {
  board: expression,
  from: v.optional(day("from")),
  rows: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)), 15),
  chart: v.optional(v.boolean(), true),
  caption: v.optional(words),
};

export async function storyBlock(context: BlockContext): Promise<Block> {
  const {
    board,
    from = null,
    rows: most,
    chart,
    caption = null,
  } = readFields(context.fields, FIELDS, context.problems);
  const value = await sourceAt(context, "board", board);
  const { story, ends } = await overTime(value, from, ["story"], (boards) => {
    return { story: storyOf(boards), ends: [boards[0]!.reading.id, boards.at(-1)!.reading.id] };
  });
  const { source, ids } = value.source;
  return {
    exhibit: { type: "story", story, most, chart: chart && story.reigns.length > 1 },
    caption,
    basis: [...new Set(ends)].map((id) => ({
      type: "reading",
      source,
      reading: value.source.readingAt(ids.lastIndexOf(id)),
    })),
  };
}
