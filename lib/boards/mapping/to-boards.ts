import { UnusableError } from "../../base/errors.ts";
import { ELO_SCALE } from "../../ratings/score.ts";
import type { Board, Row } from "../board.ts";
import type { RecordList } from "../records.ts";
import { whereToName } from "./columns.ts";
import { decimalMarkFor } from "./decimal-mark.ts";
import { type Group, groupsOf } from "./groups.ts";
import { type Layout, layoutsOf } from "./layout.ts";
import { nameOf, OVERALL, slugOf } from "./names.ts";
import { skipsRanks } from "./ranks.ts";
import { type MappedRows, mapRows } from "./rows.ts";

const SAMPLED_ROWS = 1000;

/** The row that the page says is fixed, or the only one whose interval has no width, or the profile's. */
function anchorOf(rows: readonly Row[], { facts, context }: RecordList): Board["anchor"] {
  const stated = facts.anchor;
  const rating = stated && (stated.rating ?? rows.find(({ name }) => name === stated.name)?.rating);
  if (stated && rating !== undefined) return { name: stated.name, rating };
  const fixed = rows.filter(({ low, high }) => low !== null && low === high);
  return fixed.length === 1 ? { name: fixed[0]!.name, rating: fixed[0]!.rating } : (context.profile?.anchor ?? null);
}

/** A scraper counts only the rows that it kept. It keeps a round number, and stops before the ratings thin out. */
function stopsShort(rows: readonly Row[]): boolean {
  const aboveLast = (share: number): number => rows[Math.floor(rows.length * share)]!.rating - rows.at(-1)!.rating;
  return rows.length % 5 === 0 && aboveLast(0.8) < aboveLast(0) / 5;
}

function extentOf({ rows, elided, incomplete }: MappedRows, list: RecordList): Pick<Board, "partial" | "excerpt"> {
  const { facts, records, context } = list;
  const isUnranked = ({ rank }: Row): boolean => rank === null;
  // Typed rows are the top of their board only if each rank says so.
  const unplaced = context.transcribed ? rows.some(isUnranked) : facts.picked === true && rows.every(isUnranked);
  const excerpt = elided || context.profile?.excerpt === true || skipsRanks(rows) || unplaced;
  const cutShort =
    (facts.totalRows ?? 0) > records.length ||
    (facts.scraped === true && stopsShort(rows)) ||
    rows.some(({ rankRange }) => rankRange && rankRange[1] > rows.length);
  const stated = facts.partial === true || context.profile?.partial === true;
  return { partial: excerpt || incomplete || cutShort || stated || context.transcribed, excerpt };
}

/** Namesakes stay as separate rows. But where most names recur, the list is a log or several boards run together. */
function isLog(rows: readonly Row[]): boolean {
  const keyOf = ({ id, name }: Row): string => id ?? name;
  const sample = new Set(rows.slice(0, SAMPLED_ROWS).map(keyOf));
  const sampled = rows.length <= SAMPLED_ROWS ? rows : rows.filter((row) => sample.has(keyOf(row)));
  return rows.length >= 3 && sample.size <= sampled.length * 0.6;
}

/** A category or a date that only describes each row was not taken for anything. */
function columnsTaken({ columns }: RecordList, layout: Layout, { labels, date }: Group): Board["columns"] {
  const taken = Object.fromEntries(Object.entries(layout).map(([field, column]) => [field, columns[column]!]));
  if (labels.length === 0) delete taken.board;
  if (date === null) delete taken.date;
  return taken;
}

/** A column of ranks under style control is a second board, and shows that the first is without it. */
function withStyleControl(board: Board, { styleRanks }: MappedRows): Board[] {
  const { styleRank, ...columns } = board.columns;
  if (styleRank === undefined || board.settings.styleControl === true) return [{ ...board, columns }];
  return [
    { ...board, columns, settings: { ...board.settings, styleControl: false } },
    {
      ...board,
      name: board.name === OVERALL ? "style-control" : `${board.name}/style-control`,
      settings: { ...board.settings, styleControl: true },
      ranksOnly: true,
      anchor: null,
      columns: { name: columns.name!, rank: styleRank },
      rows: board.rows.map((row) => ({ ...row, rank: styleRanks.get(row) || null, rankRange: null })),
    },
  ];
}

function boardsOfLayout(list: RecordList, layout: Layout): Board[] {
  const { facts, columns, context } = list;
  const ownLabels = layoutsOf(list).length > 1 ? [slugOf(columns[layout.rating]!)] : [];
  if (layout.rivalName !== undefined) {
    const both = `"${columns[layout.name]}" and "${columns[layout.rivalName]}"`;
    throw new UnusableError(context.label, `${both} could each hold the names. Choose one as "name" ${whereToName()}.`);
  }
  const mark = decimalMarkFor(list, layout);
  const groups = groupsOf(list, layout);
  return groups.flatMap((group) => {
    const { labels, date, records } = group;
    const mapped = mapRows(list, records, layout, mark);
    const { rows, decimals } = mapped;
    if (rows.length === 0 || isLog(rows)) return [];
    // One row's history gives a board for each date, and each is picked from a whole one.
    const lone = rows.length === 1 && date !== null && groups.length > 1;
    const board: Board = {
      name: nameOf([...list.labels, ...ownLabels, ...labels]),
      date: date ?? facts.date ?? null,
      ...(lone ? { partial: true, excerpt: true } : extentOf(mapped, list)),
      version: facts.version ?? null,
      anchor: anchorOf(rows, list),
      settings: facts.settings ?? {},
      totalVotes: groups.length === 1 ? (facts.totalVotes ?? null) : null,
      decimals,
      scale: context.profile?.scale ?? ELO_SCALE,
      rankRule: context.profile?.rankRule ?? null,
      voters: context.profile?.voters ?? null,
      ...(context.profile?.aliases && { aliases: context.profile.aliases }),
      columns: columnsTaken(list, layout, group),
      rows,
    };
    return withStyleControl(board, mapped);
  });
}

/** The boards in one list of records: none if it has no ratings, several if it has categories. */
export function boardsOf(list: RecordList): Board[] {
  return layoutsOf(list).flatMap((layout) => boardsOfLayout(list, layout));
}
