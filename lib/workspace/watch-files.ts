import { join } from "node:path";
import * as v from "valibot";
import { EloAuditError } from "../base/errors.ts";
import { readIfPresent, writeAtomically } from "../base/files.ts";
import type { DatedEvent } from "../compare/story.ts";
import { type Given, oneOrMany, readFields, readWith, withShortForm, words } from "../notebook/fields.ts";
import { Problems } from "../notebook/problems.ts";
import { normalAddress } from "../snapshots/address.ts";
import { decodeText } from "../text/decode.ts";
import { parseStored } from "./stored-json.ts";

const LIST_FILE = "watch.yaml";
const STATE_FILE = "watch-state.json";
const STATE_VERSION = 1;

const watchedBoard = withShortForm(
  v.strictObject({
    url: v.pipe(v.string(), readWith(normalAddress)),
    /** One board of several on the page. */
    board: v.optional(words),
    /** What the news calls it. */
    title: v.optional(words),
    /** Rows to follow beyond the top ten, as prose would spell them. */
    rows: v.optional(oneOrMany(words), []),
    render: v.optional(v.boolean()),
  }),
  // An address may stand alone, and an empty field is the same as none.
  (given) =>
    typeof given === "string"
      ? { url: given }
      : Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => value !== null)),
);

export type WatchedBoard = v.InferOutput<typeof watchedBoard>;

/** It must not repeat the value, which may be a secret. */
const NOTIFY_FAULT = "give an http or https address, or the name of an environment variable.";

const FIELDS = {
  boards: v.pipe(oneOrMany(watchedBoard), v.nonEmpty("list at least one board.")),
  notify: v.optional(v.pipe(v.string(), v.regex(/^(https?:\/\/\S+|[A-Za-z_]\w*)$/, NOTIFY_FAULT))),
};

export async function readWatchList(root: string): Promise<Given<typeof FIELDS>> {
  const bytes = readIfPresent(join(root, LIST_FILE));
  const example = "boards:\n  - url: https://boards.example/text";
  if (!bytes) throw new EloAuditError(`There is no ${LIST_FILE} in this folder. Write one:\n\n${example}`);
  const problems = new Problems(LIST_FILE);
  const list = await problems.attempt(1, () =>
    readFields({ text: decodeText(bytes, null), line: 1 }, FIELDS, problems),
  );
  problems.throwIfAny();
  return list!;
}

/** An event of a watched board, or word that it cannot be read, or can be again. */
export interface WatchEvent extends Omit<DatedEvent, "kind"> {
  kind: DatedEvent["kind"] | "unreadable" | "readable";
  url: string;
  /** What the news calls the board. */
  title: string;
}

const boardTold = v.object({
  /** The id of the last usable reading. Null if there has been none. */
  reading: v.nullable(v.string()),
  unreadable: v.boolean(),
  /** For a spelling in `rows`, a name that its row has taken since. */
  renamed: v.array(v.tuple([v.string(), v.string()])),
});

/** How far the news of one board has been told. */
export type BoardTold = v.InferOutput<typeof boardTold>;

export interface WatchState {
  /** By address, then a space and the board's name if one is given. */
  boards: Record<string, BoardTold>;
  undelivered: WatchEvent[];
}

const STATE = v.object({
  version: v.literal(STATE_VERSION),
  boards: v.record(v.string(), boardTold),
  undelivered: v.array(v.object({ date: v.string(), title: v.string(), sentence: v.string() })),
});

export function readWatchState(root: string): WatchState {
  const text = readIfPresent(join(root, STATE_FILE))?.toString();
  return text === undefined ? { boards: {}, undelivered: [] } : parseStored(text, STATE_FILE, STATE_VERSION, STATE);
}

export function writeWatchState(root: string, state: WatchState): void {
  const text = JSON.stringify({ version: STATE_VERSION, ...state }, null, 2);
  writeAtomically(join(root, STATE_FILE), `${text}\n`, { durable: true });
}
