import * as v from "valibot";
import { storyOf } from "../../compare/story.ts";
import type { Block } from "../content.ts";
import { day, readFields, words } from "../fields.ts";
import { overTime, ratingsOf } from "../source-history.ts";
import { type BlockContext, expression, sourceAt } from "./context.ts";

const FIELDS = {
  board: expression,
  from: v.optional(day("from")),
  rows: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)), 15),
  chart: v.optional(v.boolean(), true),
  caption: v.optional(words),
};

/** A board's story up to its last change, so that a quiet day adds nothing to the report. */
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
    const keys = boards.slice(-2).map((on) => ratingsOf(on.board));
    const told = keys[0] === keys[1] ? boards.slice(0, -1) : boards;
    return { story: storyOf(told), ends: [told[0]!.reading.id, told.at(-1)!.reading.id] };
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
