import * as v from "valibot";
import { EloAuditError } from "../../base/errors.ts";
import { diffBoards } from "../../compare/diff-boards.ts";
import { excerptOf } from "../../compare/text-excerpt.ts";
import type { Block } from "../content.ts";
import { readFields, words } from "../fields.ts";
import type { Source } from "../source.ts";
import type { SourceValue } from "../values.ts";
import { type BlockContext, expression, sourceAt } from "./context.ts";

const FIELDS = {
  before: v.optional(expression),
  after: v.optional(expression),
  source: v.optional(expression),
  text: v.optional(v.boolean(), false),
  rows: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)), 10),
  chart: v.optional(v.boolean(), true),
  caption: v.optional(words),
};

interface Side {
  source: Source;
  index: number;
}

async function lastUsable(source: Source, count: number, text: boolean): Promise<Side | null> {
  const id = text ? null : (await source.lastBoard(count))?.reading.id;
  const index = text ? (await source.lastPage(count))?.index : id && source.ids.lastIndexOf(id);
  return typeof index === "number" ? { source, index } : null;
}

async function sideOf({ source, day }: SourceValue, text: boolean): Promise<Side> {
  const side = await lastUsable(source, source.countThrough(day), text);
  if (side) return side;
  throw source.unread(day);
}

async function textDiff(before: Side, after: Side): Promise<Omit<Block, "caption">> {
  const [earlier, later] = [before.source.readingAt(before.index), after.source.readingAt(after.index)];
  const question = ["text-diff", earlier.url, earlier.parts.map(({ sha256 }) => sha256)] as const;
  const diff = await after.source.evidence.answer(later, question, async (contents) => {
    const { diffTexts } = await import("../../compare/diff-texts.ts");
    return excerptOf(diffTexts(await contents.text(earlier), await contents.text(later)));
  });
  const basis = [before, after].map(({ source, index }) => {
    return { type: "reading", source: source.source, reading: source.readingAt(index) } as const;
  });
  return { exhibit: { type: "text-diff", diff }, basis };
}

/** Two readings of a board or a post: `before` and `after`, or a `source`'s last two. */
export async function diffBlock(context: BlockContext): Promise<Block> {
  const given = readFields(context.fields, FIELDS, context.problems);
  const { text, rows: most, chart, caption = null } = given;
  const latest = given.after ?? given.source;
  if (latest === undefined) throw new EloAuditError('a diff takes "before" and "after", or one "source".');
  const after = await sideOf(await sourceAt(context, given.after ? "after" : "source", latest), text);
  const before = given.before
    ? await sideOf(await sourceAt(context, "before", given.before), text)
    : await lastUsable(after.source, after.index, text);
  if (!before) throw new EloAuditError(`${after.source.source} has only one usable reading, and a diff needs two.`);
  if (text) return { ...(await textDiff(before, after)), caption };
  const [earlier, later] = [(await before.source.boardAt(before.index))!, (await after.source.boardAt(after.index))!];
  const diff = diffBoards(earlier.board, later.board);
  return {
    exhibit: { type: "board-diff", diff, most, chart: chart && diff.changed.length > 0 },
    caption,
    basis: [earlier, later].map((on) => ({ type: "lookup", on, row: null })),
  };
}
