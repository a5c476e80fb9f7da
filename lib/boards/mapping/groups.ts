import { groupBy } from "../../base/collections.ts";
import type { Moment } from "../../base/days.ts";
import { UnusableError } from "../../base/errors.ts";
import { readMoment } from "../../base/moments.ts";
import { type Cell, textOf } from "../../text/documents/document.ts";
import type { PageContext, RecordList } from "../records.ts";
import type { Layout } from "./layout.ts";
import { OVERALL } from "./names.ts";
import { rankIn } from "./ranks.ts";

/** The records of one board, in a list that may hold several. */
export interface Group {
  labels: string[];
  date: Moment | null;
  indexes: number[];
}

/** A category or a date may be only a fact about each row. It parts boards if names recur, or ranks start again. */
function partsBoards(groups: Map<string, number[]>, { records }: RecordList, layout: Layout): boolean {
  const groupOfName = new Map<string, string>();
  let [recurring, rows, tops] = [0, 0, 0];
  for (const [key, indexes] of groups) {
    for (const index of indexes) {
      const name = textOf(records[index]![layout.name]);
      if ((groupOfName.get(name) ?? key) !== key) recurring++;
      groupOfName.set(name, key);
    }
    rows += indexes.length;
    if (layout.rank !== undefined && indexes.some((index) => rankIn(records[index]![layout.rank!]) === 1)) tops++;
  }
  return recurring > rows / 10 || tops === groups.size;
}

function byBoard(list: RecordList, indexes: number[], layout: Layout, context: PageContext): Map<string, number[]> {
  const column = layout.board;
  if (column === undefined) return new Map([["", indexes]]);
  const groups = groupBy(indexes, (index) => textOf(list.records[index]![column]));
  const certain = context.columns.board !== undefined || /board|arena/i.test(list.columns[column]!);
  return certain || groups.size === 1 || partsBoards(groups, list, layout) ? groups : new Map([["", indexes]]);
}

/** The newest date keeps the board's plain name, so the name means the same in every reading. */
function byDate(list: RecordList, { labels, indexes }: Group, layout: Layout, context: PageContext): Group[] {
  const column = layout.date;
  if (column === undefined) return [{ labels, date: null, indexes }];
  const groups = groupBy(indexes, (index) => textOf(list.records[index]![column]));
  if (groups.size === 1) return [{ labels, date: readMoment([...groups.keys()][0]!), indexes }];
  if (!context.columns.date && !partsBoards(groups, list, layout)) return [{ labels, date: null, indexes }];
  const dated = [...groups].map(([written, indexes]) => {
    const date = readMoment(written);
    if (date) return { date, indexes };
    const fault = `"${written}" is no date, or could be day/month or month/day. Write dates as 2026-10-15.`;
    throw new UnusableError(context.label, `${list.place(indexes[0]!)}: ${fault}`);
  });
  dated.sort((a, b) => (a.date < b.date ? 1 : -1));
  return dated.map((group, age) => ({ ...group, labels: age === 0 ? labels : [labels[0] ?? OVERALL, group.date] }));
}

/** One group for each category and date. */
export function groupsOf(list: RecordList, layout: Layout, context: PageContext): Group[] {
  const { records, columns } = list;
  // Empty rows, notes and a header that is printed again belong to no board.
  const isRow = (record: Cell[]): boolean =>
    /[^\s-]/.test(textOf(record[layout.name])) &&
    record[layout.rating] !== columns[layout.rating] &&
    record.filter(textOf).length > 1;
  const indexes = records.map((_, index) => index);
  if (layout.board === undefined && layout.date === undefined) return [{ labels: [], date: null, indexes }];
  const rows = indexes.filter((index) => isRow(records[index]!));
  const groups = [...byBoard(list, rows, layout, context)].flatMap(([label, indexes]) =>
    byDate(list, { labels: label ? [label] : [], date: null, indexes }, layout, context),
  );
  return groups.length === 1 ? [{ ...groups[0]!, indexes }] : groups;
}
