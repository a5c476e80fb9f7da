import type { Moment } from "../base/days.ts";
import type { ColumnNames, Profile } from "../profiles/profile.ts";
import type { Cell } from "../text/documents/document.ts";

/** What a page states about a list, beside its rows. */
export interface Facts {
  date?: Moment;
  version?: string;
  anchor?: { name: string; rating: number | null };
  settings?: Record<string, string | number | boolean>;
  totalVotes?: number;
  totalRows?: number;
  partial?: boolean;
  /** Without ranks to show otherwise, the rows may have been picked from anywhere on the board. */
  picked?: boolean;
  /** A scraper made it from another page, and may have stopped early. */
  scraped?: boolean;
  /** What a caption says of the ± beside each rating: see `spreadIn`. */
  spread?: number | null | undefined;
  /** The names that the page marks so. */
  preliminary?: ReadonlySet<string | undefined>;
}

/** What every format is turned into: records with named fields. One mapping then makes boards of them. */
export interface RecordList {
  /** What tells it from the page's other lists, outermost first. Empty for a page's main or only list. */
  labels: string[];
  /** Where it is, as a profile's `rows` names it: `data.players` or `#ratings`. */
  path: string;
  /** Nested JSON fields are joined with dots. */
  columns: string[];
  records: Cell[][];
  /** How a message names a record: `line 12`. */
  place: (index: number) => string;
  facts: Facts;
  /** The columns are in the order printed, so one may qualify its left neighbour. */
  printed: boolean;
}

/** A list in the order printed, with no name or path of its own. */
export function printedList(
  columns: string[],
  records: Cell[][],
  place: RecordList["place"],
  facts: Facts,
): RecordList {
  return { labels: [], path: "", columns, records, place, facts, printed: true };
}

/** What formats and the mapping know of the page in hand. */
export interface PageContext {
  label: string;
  transcribed: boolean;
  profile: Profile | null;
  /** The profile's column names, with the audit's own over them. */
  columns: ColumnNames;
}

/** Whether a list's path is a profile's `rows`, or lies within it. */
export function isAt(path: string, rows: string): boolean {
  return `.${path}.`.includes(`.${rows}.`);
}
