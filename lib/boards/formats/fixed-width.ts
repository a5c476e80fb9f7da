import { mayHoldRatings } from "../mapping/column-words.ts";
import { columnsFor, isHeader } from "../mapping/columns.ts";
import { type Facts, overlaid, type PageContext, printedList, type RecordList } from "../records.ts";
import { factsInNotes } from "./notes.ts";

const LONGEST_LINE = 1000;
/** Each line that only looks like a header costs a pass over those below it. */
const MOST_FAILURES = 50;
const FIGURE = /^[+\-−<>([]?[\d.,]+[%)\]]?$|^-+$|^[+-]?(?:nan|inf)%?$/i;
const RULE = /^[\s=_+|-]*$/;

type SplitRow = (line: string) => string[] | null;

interface Shape {
  columns: string[];
  split: SplitRow;
}

/** `60.5 %` and `[1, 4, 9]` are one word each. */
function wordsIn(line: string): string[] {
  const closed = line.includes(" %") || line.includes(", ") ? line.replace(/(\d) (?=%)|(\d,) (?=\d)/g, "$1$2") : line;
  return closed.trim().split(/\s+/);
}

/** Columns that two or more spaces part, as in a printed data frame. */
function byGaps(header: string, firstRow: string): Shape | null {
  const cellsIn = (line: string): string[] => line.trim().split(/\s{2,}/);
  const columns = cellsIn(header);
  const split: SplitRow = (line) => [cellsIn(line)].find(({ length }) => length === columns.length) ?? null;
  const isEngineList = `${header}${firstRow}`.includes(" : ") || /^\s*(?:#|rank) \S/i.test(header);
  return !isEngineList && split(firstRow) ? { columns, split } : null;
}

/** Ordo, BayesElo and their kin: a rank, a name that may hold spaces and figures, then one word for each heading. */
function byWords(header: string, { given }: PageContext): Shape | null {
  const headings = wordsIn(header).filter((word) => word !== ":");
  const [name] = columnsFor("name", headings, given);
  if (name === undefined || name > 1) return null;
  const after = headings.slice(name + 1);
  // Were a heading two words, or a cell empty, the "17" of "Stockfish 17" would pass for the first figure.
  const firstEnd = header.indexOf(after[0] ?? "", header.indexOf(headings[name]!) + 1) + (after[0]?.length ?? 0);
  const isShifted = (line: string, [first, second]: readonly string[]): boolean =>
    header.includes("  ") &&
    second !== undefined &&
    `${line} `.startsWith(` ${second} `, firstEnd - second.length - 1) &&
    first !== second;
  const split: SplitRow = (line) => {
    const [, rank = "", rest = ""] = /^\s*(?:(\d+(?:-\d+)?)[.)]?\s+)?(.*)$/s.exec(line)!;
    // A name may hold a colon too. After the name, Ordo marks with > or < a rating that is only a bound.
    const [, named, tail = ""] = /^(.+):\s+([-+]?\d.*)$/s.exec(rest) ?? [];
    const cells = wordsIn(tail);
    if (named && (header.includes(":") || named.endsWith(" ") || cells.length === after.length))
      return [rank, named.trimEnd().replace(/ [<>]$/, ""), ...cells.slice(0, after.length)];
    const words = wordsIn(rest);
    const figures = words.splice(-after.length);
    const fits = words.length > 0 && figures.every((word) => FIGURE.test(word)) && !isShifted(line, figures);
    return fits ? [rank, words.join(" "), ...figures] : null;
  };
  return { columns: [name === 1 ? headings[0]! : "#", headings[name]!, ...after], split };
}

/** Columns parted by where every line is blank, as in FIDE's list, whose cells may be empty or hold spaces. */
function byPositions(header: string, lines: readonly string[]): Shape | null {
  const filled = new Uint32Array(LONGEST_LINE);
  for (const line of lines) {
    for (let at = 0; at < line.length && at < LONGEST_LINE; at++) if (line.charCodeAt(at) > 32) filled[at]!++;
  }
  // In a long list, a few cells overflow.
  const outline = [...filled]
    .map((count, at) => (count > lines.length / 200 || (header[at] ?? " ") !== " " ? "x" : " "))
    .join("");
  const starts = [...outline.matchAll(/x+/g)]
    .filter(({ 0: run, index }, order) => order === 0 || header.slice(index, index + run.length).trim())
    .map(({ index }, order) => (order === 0 ? 0 : index));
  const cellsIn = (line: string): string[] => starts.map((start, at) => line.slice(start, starts[at + 1]).trim());
  const columns = cellsIn(header);
  const needed = ["name", "rating"] as const;
  const edges = needed
    .flatMap((field) => columnsFor(field, columns))
    .flatMap((at) => [starts[at]!, starts[at + 1] ?? 0]);
  const cutsWord = (line: string): boolean =>
    edges.some((edge) => edge > 0 && line.charCodeAt(edge - 1) > 32 && line.charCodeAt(edge) > 32);
  const isLaidOut = lines.length > 1 && header.includes("  ");
  return isLaidOut ? { columns, split: (line) => (cutsWord(line) ? null : cellsIn(line)) } : null;
}

/** The first way to split the lines that reads them all, or else the one that reads the most. */
function shapeOf(header: string, lines: readonly string[], context: PageContext): Shape | undefined {
  let best: { shape?: Shape; read: number } = { read: 0 };
  const sample = lines.slice(0, 2000).filter((line) => line.length < LONGEST_LINE && !RULE.test(line));
  const [first = ""] = sample;
  const filled = lines.filter((line) => /\S {2}|\d/.test(line));
  const ways = [() => byGaps(header, first), () => byWords(header, context), () => byPositions(header, filled)];
  for (const make of ways) {
    const shape = make();
    if (!shape?.split(first) || !isHeader(shape.columns, context.given)) continue;
    const read = sample.filter((line) => /\d/.test(line) && shape.split(line)).length;
    if (read > best.read + (best.shape && /^\s*(?:#|rank) | : /i.test(header) ? sample.length : 0))
      best = { shape, read };
    if (read === sample.length) break;
  }
  return best.shape;
}

/** Ordo prints dashes for the error of the row that it holds fixed. */
function unmeasuredAnchor(columns: readonly string[], records: readonly string[][]): Facts {
  const [[name = -1], [error = -1]] = [columnsFor("name", columns), columnsFor("interval", columns)];
  const fixed = records.filter((record) => record[error] === "----");
  return fixed.length === 1 && name >= 0 ? { anchor: { name: fixed[0]![name]!.trim(), rating: null } } : {};
}

/** Where a list goes on after the empty line at `at`: at a later rank or, if it has none, at a row as wide as its last. */
function resumption(lines: readonly string[], at: number, { split }: Shape): number | undefined {
  const gap = lines.slice(at, at + 6).findIndex((line) => line.trim());
  const [last, next] = [lines[at - 1]!.trimEnd(), lines[at + gap]!.trimEnd()];
  if (gap < 0 || next.length >= LONGEST_LINE || !/ {2}\W?\d/.test(next) || !split(next)) return undefined;
  const rank = Number.parseInt(last, 10);
  return (rank > 0 ? Number.parseInt(next, 10) > rank : next.length === last.length) ? at + gap : undefined;
}

/** Every list in a program's output. */
export function fixedWidthLists(text: string, context: PageContext, notesAbove: readonly string[] = []): RecordList[] {
  const lines = text.split(/\r\n?|\n/);
  const lists: RecordList[] = [];
  let notesStart = 0;
  let failures = 0;
  for (let at = 0; at < lines.length; at++) {
    const header = lines[at]!;
    const mayBeHeader = header.length < LONGEST_LINE && mayHoldRatings(header, context.given);
    if (!mayBeHeader || /[a-z][,.] [a-z]{3}.*[a-z]\.$/i.test(header)) continue;
    let next = at + 1;
    while (next < Math.min(at + 4, lines.length) && RULE.test(lines[next]!)) next++;
    // Every split of a header has a word for the name and one for the rating.
    if (!isHeader(header.trim().split(/\s{2,}/), context.given) && !isHeader(wordsIn(header), context.given)) continue;
    if (failures > MOST_FAILURES) break;
    let end = next;
    while (end < lines.length && lines[end]!.trim()) end++;
    const shape = shapeOf(header, lines.slice(next, end), context);
    if (!shape) {
      failures++;
      continue;
    }
    const notes = [...notesAbove, ...lines.slice(Math.max(notesStart, at - 20), at)];
    const [records, numbers]: [string[][], number[]] = [[], []];
    let unread = false;
    for (at = next; at < lines.length; at++) {
      if (!lines[at]!.trim()) {
        const resumed = resumption(lines, at, shape);
        if (resumed === undefined) break;
        at = resumed;
      }
      const record = lines[at]!.length < LONGEST_LINE && !RULE.test(lines[at]!) ? shape.split(lines[at]!) : null;
      if (record) numbers[records.push(record) - 1] = at + 1;
      else unread ||= /^\s*(?:\d|\.{3}|…)| {2}\d/.test(lines[at]!);
    }
    notesStart = at;
    const { columns } = shape;
    const facts = overlaid(unmeasuredAnchor(columns, records), factsInNotes(notes), {
      partial: unread,
      picked: unread,
    });
    lists.push(printedList({ context, columns, records, place: (index) => `line ${numbers[index]}`, facts }));
  }
  return lists;
}
