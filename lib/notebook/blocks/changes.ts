import * as v from "valibot";
import { unique } from "../../base/collections.ts";
import { EloAuditError } from "../../base/errors.ts";
import { diffBoards } from "../../compare/diff-boards.ts";
import { storyOf } from "../../compare/story.ts";
import { excerptOf } from "../../compare/text-excerpt.ts";
import { day } from "../fields.ts";
import { wholeBoard } from "../origins.ts";
import { hashesOf, type Source, type SourceBoard, type SourcePage } from "../source.ts";
import { overTime } from "../source-history.ts";
import { type Drawn, type ExhibitBlock, exhibitBlock, expression, rowCount } from "./context.ts";

const DIFF_FIELDS = {
  before: v.optional(expression),
  after: v.optional(expression),
  source: v.optional(expression),
  text: v.optional(v.boolean(), false),
  rows: v.optional(rowCount, 10),
  chart: v.optional(v.boolean(), true),
};

/** One of the two readings that a diff compares. */
type Side = { source: Source; found: SourceBoard | SourcePage };

async function textDiff(before: Side, after: Side): Promise<Drawn> {
  const [earlier, later] = [before.found.reading, after.found.reading];
  const question = ["text-diff", earlier.url, hashesOf(earlier)] as const;
  const diff = await after.source.evidence.answer(later, question, async (contents) => {
    const { diffTexts } = await import("../../compare/diff-texts.ts");
    return excerptOf(diffTexts(await contents.text(earlier), await contents.text(later)));
  });
  return { exhibit: { type: "text-diff", diff }, basis: [before.source.cite(earlier), after.source.cite(later)] };
}

/** Two readings of a board or a post: `before` and `after`, or a `source`'s last two. */
export const diffBlock: ExhibitBlock = exhibitBlock(DIFF_FIELDS, async (given, block) => {
  async function lastUsable(source: Source, count: number): Promise<Side | null> {
    const found = await (given.text ? source.lastPage(count) : source.lastBoard(count));
    return found && { source, found };
  }
  async function sideAt(field: string, written: string): Promise<Side> {
    const { source, day } = await block.need("source", field, written);
    const side = await lastUsable(source, source.countThrough(day));
    if (side) return side;
    throw source.unread(day);
  }

  const latest = given.after ?? given.source;
  if (latest === undefined) throw new EloAuditError('a diff takes "before" and "after", or one "source".');
  const after = await sideAt(given.after ? "after" : "source", latest);
  const before = await (given.before ? sideAt("before", given.before) : lastUsable(after.source, after.found.index));
  if (!before) throw new EloAuditError(`${after.source.source} has only one usable reading, and a diff needs two.`);
  if (!("board" in before.found && "board" in after.found)) return textDiff(before, after);
  const diff = diffBoards(before.found.board, after.found.board);
  return {
    exhibit: { type: "board-diff", diff, most: given.rows, chart: given.chart && diff.changed.length > 0 },
    basis: [before.found, after.found].map(wholeBoard),
  };
});

const STORY_FIELDS = {
  board: expression,
  from: v.optional(day("from")),
  rows: v.optional(rowCount, 15),
  chart: v.optional(v.boolean(), true),
};

export const storyBlock: ExhibitBlock = exhibitBlock(STORY_FIELDS, async (given, block) => {
  const value = await block.need("source", "board", given.board);
  const { story, ends } = await overTime(value, given.from, ["story"], (boards) => {
    return { story: storyOf(boards), ends: [boards[0]!.reading.id, boards.at(-1)!.reading.id] };
  });
  return {
    exhibit: { type: "story", story, most: given.rows, chart: given.chart && story.reigns.length > 1 },
    basis: unique(ends).map((id) => value.source.cite(value.source.open(id))),
  };
});
