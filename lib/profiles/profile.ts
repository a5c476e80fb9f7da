export type { Profile, SiteBoard } from "./schema.ts";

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
