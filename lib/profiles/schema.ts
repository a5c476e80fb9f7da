import * as v from "valibot";
import { EloAuditError } from "../base/errors.ts";
import { didYouMean } from "../base/nearest.ts";
import { RANK_RULES } from "../ratings/rank-range.ts";
import { COLUMN_FIELDS } from "./profile.ts";

const text = v.pipe(v.string(), v.nonEmpty("it is empty"));
const count = v.pipe(v.number(), v.integer(), v.minValue(1));
const pattern = v.pipe(
  text,
  v.transform((address) => address.replace(/^https?:\/\//i, "")),
);
const texts = v.array(text);
const day = v.pipe(text, v.isoDate("it is not a day such as 2026-03-10"));
const address = v.pipe(text, v.url("it is not an address"));
const headerName = v.pipe(text, v.regex(/^[\w-]+$/, "it is not a header's name"));
const hostName = v.pipe(text, v.regex(/^[a-z0-9.-]+(:\d+)?$/, "it is not a host's name in lower case"));

const SITE_BOARD = v.strictObject({
  /** Shared by the entries of one board under its several settings: `text`. */
  board: text,
  /** What prose calls it: `Text Arena`. */
  names: v.optional(texts, []),
  url: address,
  /** Its other addresses, past or present, as patterns that must fit whole. */
  match: v.optional(v.array(pattern), []),
  settings: v.optional(v.record(text, v.boolean()), {}),
  /** It lists the models of another board of the site, so prose that means it says so. */
  secondary: v.exactOptional(v.boolean()),
  /** The days on which the site showed it by default, where that has changed. */
  defaultFrom: v.exactOptional(day),
  defaultUntil: v.exactOptional(day),
  /** Where the site publishes this board's latest rows, and all its past ones. */
  latest: v.exactOptional(address),
  history: v.exactOptional(address),
});

const PROFILE = v.strictObject({
  name: text,
  /** Addresses with no scheme, in which `*` stands for any text: `boards.example/leaderboard/*`. */
  match: v.pipe(
    v.union([v.array(pattern), pattern]),
    v.transform((patterns) => [patterns].flat()),
  ),
  /** For a profile of exactly one address. */
  address: v.exactOptional(address),
  /** What prose calls the site, besides its name. */
  names: v.exactOptional(texts),
  /** The first is the one that prose means when it names only the site. */
  boards: v.exactOptional(v.array(SITE_BOARD)),
  /** What prose calls each category and each setting, by the key that the site's data gives it. */
  categories: v.exactOptional(v.record(text, texts)),
  settings: v.exactOptional(v.record(text, texts)),
  /** Spellings and former names, each with the name of its row. */
  aliases: v.exactOptional(v.record(text, text)),
  /** Where the rows are: a path of JSON keys (`data.players`), or a table's id (`#ratings`). */
  rows: v.exactOptional(text),
  /** False for CSV or TSV whose first line is already a row. */
  header: v.exactOptional(v.boolean()),
  columns: v.exactOptional(v.record(v.picklist(COLUMN_FIELDS), v.union([text, count]))),
  /** The site gives only the top of a longer list. */
  partial: v.exactOptional(v.boolean()),
  /** The site gives rows from anywhere on a board. */
  excerpt: v.exactOptional(v.boolean()),
  /** What readings of these addresses are credited to, with the licence. */
  credit: v.exactOptional(text),
  /** Pages whose site forbids automated access and offers this data set in their place, as patterns. */
  insteadOf: v.exactOptional(v.array(pattern)),
  /** Of a published history: before this day it lacks some rows and some dates. */
  wholeFrom: v.exactOptional(day),
  /** The addresses are an API that the site documents for programs. Only a built-in profile can say so. */
  documentedApi: v.exactOptional(v.boolean()),
  rankRule: v.exactOptional(v.picklist(RANK_RULES)),
  scale: v.exactOptional(v.pipe(v.number(), v.finite(), v.gtValue(0))),
  /** For a site that holds one row fixed and does not say so in its data. */
  anchor: v.exactOptional(v.strictObject({ name: text, rating: v.pipe(v.number(), v.finite()) })),
  voters: v.exactOptional(text),
  /** The request header that carries the user's key, and the only host that may be sent it. */
  apiKey: v.exactOptional(v.strictObject({ header: headerName, host: hostName })),
  /** The query parameters for a page's first row and length, the page size, and the JSON field with the row total. */
  paging: v.exactOptional(v.strictObject({ offset: text, length: text, size: count, total: text })),
});

/** One of a site's boards, under one setting. */
export type SiteBoard = v.InferOutput<typeof SITE_BOARD>;

/** What is known of a site. It only overrides detection, so every field but the first two is optional. */
export type Profile = v.InferOutput<typeof PROFILE>;

function describe(issue: v.BaseIssue<unknown>): string {
  const field = v.getDotPath(issue);
  if (field === null) return 'a profile is a list of "field: value" lines.';
  if (issue.expected === "never") return `"${field}" is not a field.${didYouMean(field, Object.keys(PROFILE.entries))}`;
  return issue.input === undefined ? `"${field}" is missing.` : `"${field}" is wrong: ${issue.message}.`;
}

export function checkProfile(data: unknown, file: string): Profile {
  const result = v.safeParse(PROFILE, data);
  if (result.success) return result.output;
  const faults = result.issues.map((issue) => `${file}: ${describe(issue)}`);
  throw new EloAuditError(`${faults.join("\n")}\nThe fields of a profile are listed in docs/sources.md.`);
}
