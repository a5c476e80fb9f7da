import { tidy } from "../../base/format.ts";
import type { DecimalMark } from "../cell-numbers.ts";
import { CellFault, numberIn } from "./cells.ts";

export type Ends = [low: number, high: number];

/** More than any board gives: such a figure is `7,125` read as thousands, or a column of something else. */
const WIDEST_REACH = 5000;
const NO_INTERVAL = "is not an interval such as ±8, +4/-5 or [1495, 1511]";
const FIGURE = "\\d+(?:[.,'’]\\d+)*(?:[eE][+-]?\\d+)?";
const SIGNED = `[+-]? ?${FIGURE}`;
const HALF_WIDTH = new RegExp(`^(?:±|\\+ ?/? ?-|- ?/ ?\\+)? ?(${FIGURE})$`);
/** Not `-30-10`, which runs from -30 to 10. */
const OFFSETS = new RegExp(`^(?!-${FIGURE}(?:-| - )\\d)([+-] ?${FIGURE})( ?[,|;]? ?)([+-] ?${FIGURE})$`);
const PAIR = new RegExp(`^(${SIGNED})( ?(?:[/;~|-]|to|\\.\\.) ?|,? )(${SIGNED})$`);
/** `±12 (1154-1178)` says it twice. */
const RESTATED = new RegExp(`^(?:±|\\+/-) ?${FIGURE} ?(?=[([][+-]?\\d)`);

export function around(rating: number, below: number, above: number): Ends {
  if (Math.max(Math.abs(below), Math.abs(above)) > WIDEST_REACH) throw new CellFault("is too wide for an interval");
  return [tidy(rating - Math.abs(below)), tidy(rating + Math.abs(above))];
}

/** Two figures are the interval's ends if they lie about the rating, and else its reach below and above. */
export function endsFrom(rating: number, first: number, second: number): Ends {
  const [low, high] = first <= second ? [first, second] : [second, first];
  // A bootstrap's percentiles, or rounding, can leave a rating just outside.
  const slack = Math.max(1, (high - low) / 2, Math.abs(rating) / 10);
  if (low <= rating && rating <= high) return [low, high];
  if (low < 0 && high >= 0) return around(rating, low, high);
  if (low - slack <= rating && rating <= high + slack) return [low, high];
  if (low >= 0 && high < rating / 3) return around(rating, first, second);
  throw new CellFault(`is not an interval around the rating, ${rating}`);
}

/** In `[1495,1511]` the comma parts two figures. */
export function withPairSpaced(text: string): string {
  return text.replace(/^([([][^,;±]*),(?=[^,; /]*$)/, "$1, ");
}

/** Reads `8`, `± 5`, `+4/-5`, `-10/10`, `[1495, 1511]` and `1495–1511`, which mean nothing until set around a rating. */
export function intervalIn(cell: string, mark: DecimalMark): (rating: number) => Ends | null {
  // A clean sweep leaves one end open, and a row has both ends or neither.
  if (!/\d/.test(cell) || /∞|\b(?:inf(?:inity)?|nan|unbounded|undefined)\b/i.test(cell)) return () => null;
  // A spreadsheet keeps `+4/-5` from being a formula with an apostrophe.
  const written = cell.slice(0, 200).replace(/[−–—]/g, "-").replace(/\s+/g, " ").replace(/^'/, "");
  const margin = RESTATED.exec(written)?.[0];
  if (margin) {
    const [reach, ends] = [intervalIn(margin.trim(), mark), intervalIn(written.slice(margin.length), mark)];
    return (rating) => {
      const [one, other] = [reach(rating)!, ends(rating)];
      if (other?.every((end, at) => Math.abs(end - one[at]!) <= 1)) return one;
      throw new CellFault("gives two intervals that differ");
    };
  }
  const bracketed = /^[([]/.test(written);
  const text = (mark === "." ? withPairSpaced(written) : written).replace(/^[([] ?| ?[)\]]$/g, "");
  const half = HALF_WIDTH.exec(text)?.[1];
  const [, left = half, between = "", right = half] = half ? [] : (OFFSETS.exec(text) ?? PAIR.exec(text) ?? []);
  if (!left || !right) throw new CellFault(NO_INTERVAL);

  const read = (figure: string): number => numberIn(figure.replace(" ", ""), mark);
  const [down, up] = left.startsWith("-") ? [left, right] : [right, left];
  const opposite = down.startsWith("-") && !up.startsWith("-");
  const slashed = /[/|]/.test(between);
  if (half || (opposite && (slashed || (!bracketed && !/[-~t.]/.test(between) && up.startsWith("+"))))) {
    const [below, above] = [read(down), read(up)];
    return (rating) => around(rating, below, above);
  }
  const [first, second] = [read(left), read(right)];
  return (rating) => {
    // Without signs, `4/5` does not say which is the reach below.
    if (slashed && first !== second && Math.abs(first) <= rating / 3) throw new CellFault(NO_INTERVAL);
    return endsFrom(rating, first, second);
  };
}
