import type { Day } from "../base/days.ts";
import type { RankRule } from "../ratings/rank-range.ts";

/** What a board's columns can be taken for. `board` and `date` split one list into several boards. */
export const COLUMN_FIELDS = [
  "name",
  "id",
  "rating",
  "low",
  "high",
  "interval",
  "plus",
  "minus",
  "votes",
  "rank",
  "rankRange",
  "bestRank",
  "worstRank",
  "preliminary",
  "board",
  "date",
  "variant",
  "standardError",
  "estimated",
  "maker",
  "licence",
  "open",
  "styleRank",
] as const;

export type ColumnField = (typeof COLUMN_FIELDS)[number];

/** The page's own column for a field: its name, its position from 1, or `none`. Other fields are detected. */
export type ColumnNames = Partial<Record<ColumnField, string | number>>;

/** One of a site's boards, under one setting. */
export interface SiteBoard {
  /** Shared by the entries of one board under its several settings: `text`. */
  board: string;
  /** What prose calls it: `Text Arena`. */
  names: string[];
  url: string;
  /** Its other addresses, past or present, as patterns that must fit whole. */
  match: string[];
  settings: Record<string, boolean>;
  /** It lists the models of another board of the site, so prose that means it says so. */
  secondary?: boolean;
  /** The days on which the site showed it by default, where that has changed. */
  defaultFrom?: Day;
  defaultUntil?: Day;
  /** Where the site publishes this board's latest rows, and all its past ones. */
  latest?: string;
  history?: string;
}

/** What is known of a site. It only overrides detection, so every field but the first two is optional. */
export interface Profile {
  name: string;
  /** Addresses with no scheme, in which `*` stands for any text: `boards.example/leaderboard/*`. */
  match: string[];
  /** For a profile of exactly one address. */
  address?: string;
  /** What prose calls the site, besides its name. */
  names?: string[];
  /** The first is the one that prose means when it names only the site. */
  boards?: SiteBoard[];
  /** What prose calls each category and each setting, by the key that the site's data gives it. */
  categories?: Record<string, string[]>;
  settings?: Record<string, string[]>;
  /** Spellings and former names, each with the name of its row. */
  aliases?: Record<string, string>;
  /** Where the rows are: a path of JSON keys (`data.players`), or a table's id (`#ratings`). */
  rows?: string;
  /** False for CSV or TSV whose first line is already a row. */
  header?: boolean;
  columns?: ColumnNames;
  /** The site gives only the top of a longer list. */
  partial?: boolean;
  /** The site gives rows from anywhere on a board. */
  excerpt?: boolean;
  /** What readings of these addresses are credited to, with the licence. */
  credit?: string;
  /** Pages whose site forbids automated access and offers this data set in their place, as patterns. */
  insteadOf?: string[];
  /** Of a published history: before this day it lacks some rows and some dates. */
  wholeFrom?: Day;
  /** The addresses are an API that the site documents for programs. Only a built-in profile can say so. */
  documentedApi?: boolean;
  rankRule?: RankRule;
  scale?: number;
  /** For a site that holds one row fixed and does not say so in its data. */
  anchor?: { name: string; rating: number };
  voters?: string;
  /** The request header that carries the user's key, and the only host that may be sent it. */
  apiKey?: { header: string; host: string };
  /** The query parameters for a page's first row and length, the page size, and the JSON field with the row total. */
  paging?: { offset: string; length: string; size: number; total: string };
}
