import * as v from "valibot";
import type { Row } from "../../boards/board.ts";
import type { Block } from "../content.ts";
import { type Fields, type Given, lineOf, oneOrMany, readFields, words } from "../fields.ts";
import { boardOf, findRow } from "../rows.ts";
import type { Scope } from "../scope.ts";
import type { SourceBoard } from "../source.ts";
import { need, type Value } from "../values.ts";

/** A field that holds an expression, which YAML may have read as a number. */
export const expression = words;

export const rowCount = v.pipe(v.number(), v.integer(), v.minValue(1));

/** A count of rows from the top, or their names. */
export const rowChoice = v.union([rowCount, oneOrMany(words)]);

/** Works out a block's fields, and blames a fault on its field's line. */
export class BlockContext {
  readonly fields: Fields;
  readonly scope: Scope;

  constructor(fields: Fields, scope: Scope) {
    this.fields = fields;
    this.scope = scope;
  }

  at<Result>(field: string, work: () => Result | Promise<Result>): Promise<Result> {
    return this.scope.problems.at(lineOf(this.fields, field), work);
  }

  value(field: string, written: string): Promise<Value> {
    return this.at(field, () => this.scope.evaluate(written));
  }

  need<Type extends Value["type"]>(type: Type, field: string, written: string): Promise<Value & { type: Type }> {
    return this.at(field, async () => need(type, await this.scope.evaluate(written), field));
  }

  /** What the field `board` stands for. */
  board(written: string): Promise<SourceBoard> {
    return this.at("board", async () => boardOf(await this.scope.evaluate(written), "board"));
  }

  rows(on: SourceBoard, choice: number | string[], field = "rows"): Promise<Row[]> {
    return this.at(field, () =>
      typeof choice === "number" ? on.board.rows.slice(0, choice) : choice.map((name) => findRow(on, name)),
    );
  }
}

export type Drawn = Omit<Block, "caption">;
export type ExhibitBlock = (block: BlockContext) => Promise<Block>;

/** A kind of block that draws an exhibit from its fields. Each also takes a caption. */
export function exhibitBlock<Entries extends v.ObjectEntries>(
  entries: Entries,
  draw: (given: Given<Entries>, block: BlockContext) => Promise<Drawn>,
): ExhibitBlock {
  return async (block) => {
    const withCaption = { ...entries, caption: v.optional(words) };
    const given = readFields(block.fields, withCaption, block.scope.problems) as Given<Entries> & { caption?: string };
    return { ...(await draw(given, block)), caption: given.caption ?? null };
  };
}
