import { groupBy } from "../../base/collections.ts";
import type { Moment } from "../../base/days.ts";
import { readMoment } from "../../base/moments.ts";
import { type Cell, textOf } from "../../text/documents/document.ts";
import { faultAt, type RecordList } from "../records.ts";
import type { Layout } from "./layout.ts";
import { OVERALL } from "./names.ts";
import { rankIn } from "./ranks.ts";

/** The records of one board, in a list that may hold several. */
export interface Group {
  labels: string[];
  date: Moment | null;
  records: Cell[][];
}

/** A category or a date may be only a fact about each row. It parts boards if names recur, or ranks start again. */
function partsBoards(parts: Map<string, Cell[][]>, { name, rank }: Layout): boolean {
  const partOfName = new Map<string, string>();
  let [recurring, rows] = [0, 0];
  for (const [key, records] of parts) {
    for (const record of records) {
      if ((partOfName.get(textOf(record[name])) ?? key) !== key) recurring++;
      partOfName.set(textOf(record[name]), key);
    }
    rows += records.length;
  }
  return recurring > rows / 10 || [...parts.values()].every((records) => hasFirstPlace(records, rank));
}

export function hasFirstPlace(records: readonly Cell[][], rank: number | undefined): boolean {
  return rank !== undefined && records.some((record) => rankIn(record[rank]) === 1);
}

function byBoard(group: Group, { columns, context }: RecordList, layout: Layout): Group[] {
  if (layout.board === undefined) return [group];
  const parts = groupBy(group.records, (record) => textOf(record[layout.board!]));
  const certain = context.given.board !== undefined || /board|arena/i.test(columns[layout.board]!);
  if (!certain && parts.size > 1 && !partsBoards(parts, layout)) return [group];
  return [...parts].map(([label, records]) => ({ labels: label ? [label] : [], date: null, records }));
}

/** The newest date keeps the board's plain name, so the name means the same in every reading. */
function byDate(group: Group, list: RecordList, layout: Layout): Group[] {
  if (layout.date === undefined) return [group];
  const parts = groupBy(group.records, (record) => textOf(record[layout.date!]));
  if (parts.size === 1) return [{ ...group, date: readMoment([...parts.keys()][0]!) }];
  if (!list.context.given.date && !partsBoards(parts, layout)) return [group];
  const dated = [...parts].map(([written, records]) => {
    const date = readMoment(written);
    if (date) return { date, records };
    const fault = `"${written}" is no date, or could be day/month or month/day. Write dates as 2026-10-15.`;
    throw faultAt(list, records[0]!, fault);
  });
  dated.sort((a, b) => (a.date < b.date ? 1 : -1));
  const { labels } = group;
  return dated.map((part, age) => ({ ...part, labels: age === 0 ? labels : [labels[0] ?? OVERALL, part.date] }));
}

/** One group for each category and date. */
export function groupsOf(list: RecordList, layout: Layout): Group[] {
  const { records, columns } = list;
  if (layout.board === undefined && layout.date === undefined) return [{ labels: [], date: null, records }];
  // Empty rows, notes and a header that is printed again belong to no board.
  const isRow = (record: Cell[]): boolean =>
    /[^\s-]/.test(textOf(record[layout.name])) &&
    record[layout.rating] !== columns[layout.rating] &&
    record.filter(textOf).length > 1;
  const whole = { labels: [], date: null, records: records.filter(isRow) };
  const groups = byBoard(whole, list, layout).flatMap((group) => byDate(group, list, layout));
  return groups.length === 1 ? [{ ...groups[0]!, records }] : groups;
}
