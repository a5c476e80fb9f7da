import { present, unique } from "../../base/collections.ts";
import { COLUMN_FIELDS } from "../../profiles/profile.ts";
import { type Cell, textOf } from "../../text/documents/document.ts";
import { quickNumber } from "../cell-numbers.ts";
import type { PageContext, RecordList } from "../records.ts";
import { mayHoldRatings } from "./column-words.ts";
import { isHeader } from "./columns.ts";
import { hasFirstPlace } from "./groups.ts";
import { layoutsOf } from "./layout.ts";
import { slugOf } from "./names.ts";
import { rankIn } from "./ranks.ts";

const MOST_SECTIONS = 1000;

/** Lists that continue one another, as one. Columns are matched by heading. */
function joined(parts: readonly RecordList[]): RecordList {
  if (parts.length === 1) return parts[0]!;
  const keysOf = ({ columns }: RecordList): string[] =>
    columns.map((heading, at) => `${columns.slice(0, at).filter((other) => other === heading).length}:${heading}`);
  const keys = unique(parts.flatMap(keysOf));
  const records = parts.flatMap((part) => {
    const own = keysOf(part);
    const positions = keys.map((key) => own.indexOf(key));
    return part.records.map((record) => positions.map((position) => record[position] ?? null));
  });
  const place = (index: number, [part, ...later] = parts): string =>
    index < part!.records.length ? part!.place(index) : place(index - part!.records.length, later);
  const facts = { ...parts[0]!.facts, partial: parts.some(({ facts }) => facts.partial) };
  return { ...parts[0]!, columns: keys.map((key) => key.replace(/^\d+:/, "")), records, place, facts };
}

/** The pages of paged data continue one another's lists. */
export function joinPages([first = [], ...later]: RecordList[][]): RecordList[] {
  if (later.length === 0) return first;
  return first.map((list) => {
    const parts = [list, ...later.flatMap((page) => page.find(({ path }) => path === list.path) ?? [])];
    const whole = joined(parts);
    return parts.length > later.length ? whole : { ...whole, facts: { ...whole.facts, partial: true } };
  });
}

/** Whether a record is a header, as where two exports were joined. */
export function isHeaderRecord(record: readonly Cell[], { given }: PageContext): boolean {
  const isFigure = (cell: Cell): boolean =>
    typeof cell === "number" || /^[-+−]?\d[\d.,]*(?:$| ?[±+(])/.test(textOf(cell));
  if (record.some(isFigure)) return false;
  const texts = record.map(textOf);
  return texts.some((text) => mayHoldRatings(text, given)) && isHeader(texts, given);
}

/** The section under the first one's headings, if it goes on with the same board: no name recurs, nor rank 1. */
function asContinuation(section: RecordList, first: RecordList): RecordList | null {
  const [[own], [layout]] = [layoutsOf(section), layoutsOf(first)];
  if (!own || !layout) return null;
  const key = (record: Cell[], { name, board = -1, date = -1 } = layout): string =>
    [name, board, date].map((at) => textOf(record[at])).join();
  const names = new Set(first.records.map((record) => key(record)));
  const recurring = section.records.filter((record) => names.has(key(record, own)));
  const isParted = own.board !== undefined || own.date !== undefined;
  const ranksAfresh =
    !isParted && hasFirstPlace(first.records, layout.rank) && hasFirstPlace(section.records, own.rank);
  if (recurring.length > section.records.length / 2 || ranksAfresh) return null;
  const columns = [...section.columns];
  for (const field of COLUMN_FIELDS) {
    if (own[field] !== undefined && layout[field] !== undefined && layoutsOf(first).length === 1)
      columns[own[field]] = first.columns[layout[field]]!;
  }
  return { ...section, columns };
}

/** A board may be set as several tables under one heading, the ranks of each going on from the last. */
export function joinTables(lists: readonly RecordList[]): RecordList[] {
  const rankAt = (list: RecordList, at: number): number =>
    rankIn(list.records.at(at)?.[layoutsOf(list)[0]?.rank ?? -1]) ?? Number.NaN;
  const boards: RecordList[][] = [];
  for (const [at, list] of lists.entries()) {
    const above = lists[at - 1];
    const isAlike = list.printed && `${above?.labels}|${above?.columns}` === `${list.labels}|${list.columns}`;
    if (isAlike && rankAt(list, 0) === rankAt(above!, -1) + 1) boards.at(-1)!.push(list);
    else boards.push([list]);
  }
  return boards.map(joined);
}

/** Parts a list at each later header. What follows one is more of the same board, or another under its own title. */
export function splitAtHeaders(list: RecordList): RecordList[] {
  const { records, context } = list;
  if (!list.printed || context.profile?.header === false) return [list];
  const headers: number[] = [];
  const [{ name, rating } = { name: 0, rating: 0 }] = layoutsOf(list);
  // Long headings run on to further lines, beside the short ones.
  const start = records.findIndex((record) => textOf(record[name]) || textOf(record[rating]));
  for (let at = Math.max(start, 0); at < records.length; at++) {
    const cell = records[at]![rating];
    if (typeof cell !== "number" && Number.isNaN(quickNumber(cell)) && isHeaderRecord(records[at]!, context))
      headers.push(at);
  }
  if (headers.length === 0 || headers.length > MOST_SECTIONS) return [list];
  const filledIn = (at: number): string[] => present(unique(records[at]?.map(textOf) ?? []));
  const boards: RecordList[][] = [];
  for (const [index, header] of [-1, ...headers].entries()) {
    let end = headers[index] ?? records.length;
    while (index < headers.length && end > header + 1 && filledIn(end - 1).length < 2) end--;
    const title = [header - 1, header - 2].map(filledIn).find(({ length }) => length > 0) ?? [];
    const section: RecordList = {
      ...list,
      ...(header >= 0 && { columns: records[header]!.map(textOf) }),
      ...(title.length === 1 && { labels: [slugOf(title[0]!)] }),
      records: records.slice(header + 1, end),
      place: (at) => list.place(header + 1 + at),
    };
    const continuation = boards.length > 0 && asContinuation(section, boards.at(-1)![0]!);
    if (continuation) boards.at(-1)!.push(continuation);
    else boards.push([section]);
  }
  return boards.map(joined);
}

/**
 * A text that stops inside its last row was cut off, and the cell that it stops in may be part of a figure. The signs
 * are cells that the rows above have and it lacks, or a rating that has lost a digit.
 */
export function dropCutCell(list: RecordList, text: string): void {
  const last = list.records.at(-1) ?? [];
  const at = last.findLastIndex(textOf);
  const ending = text.slice(-200);
  if (!list.printed || at < 0 || !ending.trimEnd().endsWith(textOf(last[at]))) return;
  const above = list.records.slice(-50, -1).filter((record) => record.filter(textOf).length > 1);
  const isShort = above.length > 0 && above.every(({ length }) => length > last.length);
  const least = Math.min(...above.map((record) => Number.parseFloat(textOf(record[at]).replace(/,(?=\d{3})/, ""))));
  const figure = /^[1-9][\d,]*$/.test(textOf(last[at])) ? Number(textOf(last[at]).replace(",", "")) : Number.NaN;
  const isRating = layoutsOf(list).some(({ rating }) => rating === at);
  const lostDigit = isRating && above.length > 0 && least >= 300 && figure < least / 4;
  if (ending === ending.trimEnd() ? !isShort && !lostDigit : !isShort || !lostDigit) return;
  last[at] = null;
  list.facts.partial = true;
}
