import { listOf } from "../../base/format.ts";
import { nearestNames } from "../../base/nearest.ts";
import type { Row } from "../../boards/board.ts";
import { rowsOf } from "../case.ts";
import { points } from "../wording.ts";
import type { Note } from "./note.ts";

function words(name: string): string {
  return `${name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}.]+/gu, " ")
    .trim()} `;
}

/** One name is the other with more words, as "grok-4.1-thinking" is to "grok-4.1". */
function isVariant(name: string, other: string): boolean {
  return name.startsWith(other) || other.startsWith(name);
}

const wordsOfRows = new WeakMap<Row[], string[]>();

export const similarNames: Note = ({ claim, own }) => {
  if (!own || own.at.board.ranksOnly) return [];
  const { rows } = own.at.board;
  const spelled =
    wordsOfRows.get(rows) ??
    wordsOfRows
      .set(
        rows,
        rows.map(({ name }) => words(name)),
      )
      .get(rows)!;
  const named = [claim.subject, claim.rival, claim.released];
  return rowsOf(own).flatMap(({ name }) => {
    const wanted = words(name);
    const variants = new Map(
      rows
        .filter((row, index) => isVariant(wanted, spelled[index]!) && !named.includes(row.name))
        .map((row) => [row.name, row]),
    );
    const alike = nearestNames(name, variants.keys()).map(
      (other) => `${other} (${points(variants.get(other)!.rating, claim)})`,
    );
    return alike.length > 0 ? [{ sentence: `The board also lists ${listOf(alike)}, easily taken for ${name}.` }] : [];
  });
};
