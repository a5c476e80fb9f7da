import * as v from "valibot";
import { EloAuditError } from "../base/errors.ts";
import { COLUMN_FIELDS } from "../profiles/profile.ts";
import { isPlaceholder, normalAddress } from "../snapshots/address.ts";
import { fitOptionsSchema } from "../votes/options.ts";
import { spelledOut } from "./display.ts";
import { type Fields, type Given, readFields, readWith, withShortForm, words } from "./fields.ts";
import type { Problems } from "./problems.ts";

const RESERVED = ["internal", "unstated", "true", "false", "null", "and", "or", "not", "mod", "xor", "to", "in", "end"];

/** The name of a source or a claim. Expressions spell a hyphen in it as _. */
export const identifier: v.GenericSchema<string> = v.pipe(
  v.string(),
  v.regex(/^[A-Za-z][\w-]{0,63}$/, "a name starts with a letter and holds only letters, digits, - and _."),
  v.notValues(RESERVED, ({ input }) => `"${input}" is a reserved word. Choose another name.`),
);

function sourceAddress(written: string): string {
  if (/^https?:/i.test(written)) return normalAddress(written);
  throw new EloAuditError(
    `"${written}" is not an http or https address. For a file, store it under its address with "elo-audit import", and name that.`,
  );
}

const sourceFields = v.strictObject({
  url: v.pipe(v.string(), readWith(sourceAddress)),
  title: v.optional(words),
  board: v.optional(words),
  columns: v.optional(v.record(v.picklist(COLUMN_FIELDS), v.union([v.string(), v.number()]))),
  render: v.optional(v.boolean()),
  votes: v.optional(withShortForm(fitOptionsSchema, (given) => (given === true ? {} : given))),
});

const source = withShortForm(sourceFields, (given) => (typeof given === "string" ? { url: given } : given));

export type SourceEntry = v.InferOutput<typeof source>;

/** What a report calls a source: its title, or else as much of its address as tells it from the others. */
export function titleOf({ title, url, board }: SourceEntry, all: readonly SourceEntry[]): string {
  if (title) return title;
  if (isPlaceholder(url)) return "A saved file";
  const { host, pathname } = new URL(url);
  const near = all.filter((other) => new URL(other.url).host === host);
  const path = near.some((other) => other.url !== url) ? pathname.replace(/\/$/, "") : "";
  const part =
    board && near.some((other) => other.url === url && other.board !== board) ? ` (${spelledOut(board)})` : "";
  return host.replace(/^www\./, "") + path + part;
}

const FIELDS = {
  title: v.optional(words),
  summary: v.optional(words),
  author: v.optional(words),
  sources: v.optional(v.record(identifier, source), {}),
};

export const FRONT_MATTER_FIELDS = Object.keys(FIELDS);

export type FrontMatter = Given<typeof FIELDS>;

export function readFrontMatter(fields: Fields, problems: Problems): FrontMatter {
  return readFields(fields, FIELDS, problems, { open: true });
}
