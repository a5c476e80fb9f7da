import { type Cell, collapsed, textOf } from "../../text/documents/document.ts";
import { type DecimalMark, quickNumber, readNumber } from "../cell-numbers.ts";

/** A number in any spelling, with its sign. `readNumber` then decides whether it is well formed. */
const NUMBER = "[+\\-−–]?\\d+(?:[.,'’]\\d+|\\s\\d{3}(?!\\d))*(?:[eE][+-]?\\d+)?";

/** ASCII words with no markup, which need no tidying. */
const PLAIN_NAME = /^(?=\w)(?:[!-;=-~] ?){0,200}[!-;=-~]$(?<![ly][)\]])/;
const RATING = new RegExp(`^[~≈]?(${NUMBER})(.*)$`, "s");
const PRELIMINARY = /\(?(?:preliminary|provisional|auto ?eval)\)?|\?$|\(?\bP\)?$/i;
/** What may follow a rating and is no interval: footnote marks, a unit, a change since the last list. */
const ASIDES =
  /[*†‡⁰¹²³⁴-⁹]|\[\w{1,2}\]|\b(?:elo|pts|points|new)\b|\(?95 ?%(?: CI)?\)?|\(?[▲▼↑↓] ?[\d.,]*\)?|\([+\-−][\d.,]+\)/gi;
/** Sites keep adding words after the interval. One that could change its meaning, such as `σ` or `SD`, is not passed over. */
const BADGE = /(?<=\d) ?\(?(?!sig|std|stand)[a-z]{4}[a-z -]*\)?$/i;

/** A cell that cannot be read. The mapping adds where it is. */
export class CellFault extends Error {}

/** Whether a cell holds no figure: empty, a dash, `N/A`, `None`. */
export function isBlank(cell: Cell | undefined): boolean {
  return typeof cell !== "number" && /^(?:[-–—?.\s]*|#?n\/?a|nan|none|null|unrated|tbd)$/i.test(textOf(cell));
}

/** A crawler flattens logo, name and byline into "Maker model-2 (high) Maker · Licence". */
function withoutByline(text: string): string {
  const [head = "", licence] = text.split(" · ", 2);
  if (licence === undefined || head.length > 200) return text;
  const betweenMakers = /^(.+?) (.+) \1$/.exec(head)?.[2];
  const slugFirst = /^(?:[A-Z][\w.]* )?([a-z][^\s(]*(?: [([][^)\]]*[)\]])*) [A-Z\d]/.exec(head)?.[1];
  return betweenMakers ?? slugFirst ?? text;
}

export function nameIn(cell: Cell | undefined): string {
  if (typeof cell === "string" && PLAIN_NAME.test(cell)) return cell;
  const text = cell && typeof cell === "object" ? cell.label : textOf(cell);
  const unlinked = text
    .normalize()
    .replace(/^\*\*(.+)\*\*$/, "$1")
    .replace(/^\[(.{1,300})\]\((?:https?:|[/#])\S*\)$/, "$1");
  return withoutByline(
    collapsed(unlinked.replace(/[🥇🥈🥉🏆👑🆕†‡]| [([](?:[Pp]reliminary|[Pp]rovisional)[)\]]$/gu, "")),
  );
}

export function numberIn(written: string, mark: DecimalMark): number {
  const value = readNumber(written, mark);
  if (value === null)
    throw new CellFault(`is not a number with a decimal ${mark === "." ? "point" : "comma"}, as the others are`);
  return value;
}

interface RatingCell {
  rating: number;
  /** The decimal places printed. */
  decimals: number;
  /** An interval in the same cell, as written. */
  interval: string;
  preliminary: boolean;
  estimated: boolean;
}

function plainRating(rating: number, decimals: number): RatingCell {
  return { rating, decimals, interval: "", preliminary: false, estimated: false };
}

function decimalsIn(written: string, mark: DecimalMark): number {
  const at = written.indexOf(mark);
  return at < 0 ? 0 : written.length - at - 1;
}

/** Null for a cell with no figure in it. */
export function ratingIn(cell: Cell | undefined, mark: DecimalMark): RatingCell | null {
  if (typeof cell === "number") {
    if (!Number.isFinite(cell)) throw new CellFault("is not a rating");
    return plainRating(cell, Number.isSafeInteger(cell) ? 0 : decimalsIn(String(cell), "."));
  }
  const text = textOf(cell);
  const quick = mark === "." ? quickNumber(text) : Number.NaN;
  if (quick >= 0) return plainRating(quick, decimalsIn(text, mark));
  if (!/[\d０-９]/.test(text)) return null;
  const [, written, rest = ""] = (text.length < 200 && RATING.exec(text)) || [];
  if (written === undefined) throw new CellFault("is not a rating");
  const rating = numberIn(written, mark);
  return {
    rating,
    decimals: /e/i.test(written) ? decimalsIn(String(rating), ".") : decimalsIn(written, mark),
    interval: rest.replace(PRELIMINARY, "").replace(ASIDES, "").trim().replace(BADGE, ""),
    preliminary: rest !== "" && PRELIMINARY.test(rest),
    estimated: /auto ?eval/i.test(rest),
  };
}

/** NaN unless the cell is plainly a whole number, which `6.000` is not. */
export function wholeNumberIn(cell: Cell | undefined): number {
  const value = quickNumber(cell);
  return Number.isInteger(value) && (cell as string)[(cell as string).length - 4] !== "." ? value : Number.NaN;
}

/** A count is whole, so `6.583` and `6,583` are the same. One that is rounded ("4.7K") is not a count to check against. */
export function countIn(cell: Cell | undefined): number | null {
  if (cell === null) return null;
  if (typeof cell === "number") return cell >= 0 ? cell : null;
  const whole = wholeNumberIn(cell);
  if (whole >= 0) return whole;
  const text = textOf(cell).replace(/ ?(?:votes?|games?|samples?|battles?|[*†‡])$/i, "");
  if (!/\d/.test(text) || /^[\d.,]+ ?[km]\+?$|^[<>~]|\+$|^-1$/i.test(text)) return null;
  const counts = [readNumber(text, "."), readNumber(text, ",")].filter((count) => Number.isInteger(count)) as number[];
  if (counts.length === 0 || counts[0]! < 0) throw new CellFault("is not a count");
  return Math.max(...counts);
}

export const PRELIMINARY_WORD: RegExp =
  /^\W*(?:prelim(?:inary)?|prov(?:isional)?|(?:pre|co).?release|auto.?eval)(?: rating| \(.{1,60})?\W*$/i;

export function isMarked(cell: Cell | undefined): boolean {
  return cell !== null && (/^(?:true|yes|y|1|x|✓)$/i.test(textOf(cell)) || PRELIMINARY_WORD.test(textOf(cell)));
}
