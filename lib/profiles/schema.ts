import * as v from "valibot";
import { EloAuditError } from "../base/errors.ts";
import { didYouMean } from "../base/nearest.ts";
import { RANK_RULES } from "../ratings/rank-range.ts";
import { COLUMN_FIELDS, type Profile } from "./profile.ts";

const text = v.pipe(v.string(), v.nonEmpty("it is empty"));
const count = v.pipe(v.number(), v.integer(), v.minValue(1));
const pattern = v.pipe(
  text,
  v.transform((address) => address.replace(/^https?:\/\//i, "")),
);

const texts = v.array(text);
const day = v.pipe(text, v.isoDate("it is not a day such as 2026-03-10"));
const address = v.pipe(text, v.url("it is not an address"));

const siteBoard = v.strictObject({
  board: text,
  names: v.optional(texts, []),
  url: address,
  match: v.optional(v.array(pattern), []),
  settings: v.optional(v.record(text, v.boolean()), {}),
  secondary: v.exactOptional(v.boolean()),
  defaultFrom: v.exactOptional(day),
  defaultUntil: v.exactOptional(day),
  latest: v.exactOptional(address),
  history: v.exactOptional(address),
});

const FIELDS = {
  name: text,
  match: v.pipe(
    v.union([v.array(pattern), pattern]),
    v.transform((patterns) => [patterns].flat()),
  ),
  address: v.exactOptional(address),
  names: v.exactOptional(texts),
  boards: v.exactOptional(v.array(siteBoard)),
  categories: v.exactOptional(v.record(text, texts)),
  settings: v.exactOptional(v.record(text, texts)),
  aliases: v.exactOptional(v.record(text, text)),
  rows: v.exactOptional(text),
  header: v.exactOptional(v.boolean()),
  columns: v.exactOptional(v.record(v.picklist(COLUMN_FIELDS), v.union([text, count]))),
  partial: v.exactOptional(v.boolean()),
  excerpt: v.exactOptional(v.boolean()),
  credit: v.exactOptional(text),
  insteadOf: v.exactOptional(v.array(pattern)),
  wholeFrom: v.exactOptional(day),
  documentedApi: v.exactOptional(v.boolean()),
  rankRule: v.exactOptional(v.picklist(RANK_RULES)),
  scale: v.exactOptional(v.pipe(v.number(), v.finite(), v.gtValue(0))),
  anchor: v.exactOptional(v.strictObject({ name: text, rating: v.pipe(v.number(), v.finite()) })),
  voters: v.exactOptional(text),
  apiKey: v.exactOptional(
    v.strictObject({
      header: v.pipe(text, v.regex(/^[\w-]+$/, "it is not a header's name")),
      host: v.pipe(text, v.regex(/^[a-z0-9.-]+(:\d+)?$/, "it is not a host's name in lower case")),
    }),
  ),
  paging: v.exactOptional(v.strictObject({ offset: text, length: text, size: count, total: text })),
};

function describe(issue: v.BaseIssue<unknown>): string {
  const field = v.getDotPath(issue);
  if (field === null) return 'a profile is a list of "field: value" lines.';
  if (issue.expected === "never") return `"${field}" is not a field.${didYouMean(field, Object.keys(FIELDS))}`;
  return issue.input === undefined ? `"${field}" is missing.` : `"${field}" is wrong: ${issue.message}.`;
}

export function checkProfile(data: unknown, file: string): Profile {
  const result = v.safeParse(v.strictObject(FIELDS), data);
  if (result.success) return result.output;
  const faults = result.issues.map((issue) => `${file}: ${describe(issue)}`);
  throw new EloAuditError(`${faults.join("\n")}\nThe fields of a profile are listed in docs/sources.md.`);
}
