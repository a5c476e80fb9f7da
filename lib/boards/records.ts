import type { Moment } from "../base/days.ts";
import { UnusableError } from "../base/errors.ts";
import type { ColumnNames, Profile } from "../profiles/profile.ts";
import type { Cell } from "../text/documents/document.ts";
import type { Page } from "../text/page.ts";
import type { Board } from "./board.ts";

/** What formats and the mapping know of the page in hand. */
export interface PageContext extends Page {
  profile: Profile | null;
  /** The profile's column names, with the audit's own over them. */
  given: ColumnNames;
}

/** What a page states about a list, beside its rows. */
export interface Facts {
  date?: Moment;
  version?: string;
  anchor?: { name: string; rating: number | null };
  settings?: Board["settings"];
  totalVotes?: number;
  totalRows?: number;
  partial?: boolean;
  /** Without ranks to show otherwise, the rows may have been picked from anywhere on the board. */
  picked?: boolean;
  /** A scraper made it from another page, and may have stopped early. */
  scraped?: boolean;
  /** What a caption says of the ± beside each rating: see `spreadIn`. */
  spread?: number | null;
  /** The names that the page marks so. */
  preliminary?: ReadonlySet<string | undefined>;
}

/** Each fact from the last layer that states it. A flag that is false states nothing. */
export function overlaid(...layers: Facts[]): Facts {
  return Object.fromEntries(layers.flatMap(Object.entries).filter(([, fact]) => fact !== undefined && fact !== false));
}

/** What every format is turned into: records with named fields. One mapping then makes boards of them. */
export interface RecordList {
  context: PageContext;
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
  /** Every cell was text in the file, though some are held as numbers. */
  untyped?: true;
}

/** A list in the order printed, with no name or path of its own. */
export function printedList(list: Omit<RecordList, "labels" | "path" | "printed">): RecordList {
  return { labels: [], path: "", printed: true, ...list };
}

export function faultAt({ context, records, place }: RecordList, record: Cell[], fault: string): UnusableError {
  return new UnusableError(context.label, `${place(records.indexOf(record))}: ${fault}`);
}

/** Whether a list's path is a profile's `rows`, or lies within it. */
export function isAt(path: string, rows: string): boolean {
  return `.${path}.`.includes(`.${rows}.`);
}
