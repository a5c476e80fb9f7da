import { join } from "node:path";
import * as v from "valibot";
import { EloAuditError } from "../base/errors.ts";
import { readIfPresent, writeAtomically } from "../base/files.ts";
import type { DatedEvent } from "../compare/story.ts";
import { oneOrMany, readFields, readWith, words } from "../notebook/fields.ts";
import { Problems } from "../notebook/problems.ts";
import { normalAddress } from "../snapshots/address.ts";
import { decodeText } from "../text/decode.ts";
import { parseStored } from "./stored-json.ts";

const LIST_FILE = "watch.yaml";
const STATE_FILE = "watch-state.json";
const STATE_VERSION = 1;

export interface WatchedBoard {
  url: string;
  /** One board of several on the page. */
  board?: string | undefined;
  /** What the news calls it. */
  title?: string | undefined;
  /** Rows to follow beyond the top ten, as prose would spell them. */
  rows: string[];
  render?: boolean | undefined;
}

export interface WatchList {
  boards: WatchedBoard[];
  /** An address, or the name of an environment variable that holds one. */
  notify?: string | undefined;
}

const watchedBoard = v.pipe(
  v.unknown(),
  // An address may stand alone, and an empty field is the same as none.
  v.transform((given) =>
    typeof given === "string"
      ? { url: given }
      : Object.fromEntries(Object.entries(given ?? {}).filter(([, value]) => value !== null)),
  ),
  v.strictObject({
    url: v.pipe(v.string(), readWith(normalAddress)),
    board: v.optional(words),
    title: v.optional(words),
    rows: v.optional(oneOrMany(words), []),
    render: v.optional(v.boolean()),
  }),
);

const FIELDS = {
  boards: v.pipe(oneOrMany(watchedBoard), v.nonEmpty("list at least one board.")),
  // The message must not repeat the value, which may be a secret.
  notify: v.optional(
    v.pipe(
      v.string(),
      v.regex(
        /^(https?:\/\/\S+|[A-Za-z_]\w*)$/,
        "give an http or https address, or the name of an environment variable.",
      ),
    ),
  ),
};

export async function readWatchList(root: string): Promise<WatchList> {
  const bytes = readIfPresent(join(root, LIST_FILE));
  if (!bytes) {
    throw new EloAuditError(
      `There is no ${LIST_FILE} in this folder. Write one:\n\nboards:\n  - url: https://boards.example/text`,
    );
  }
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

/** How far the news of one board has been told. */
export interface BoardTold {
  /** The id of the last usable reading. Null if there has been none. */
  reading: string | null;
  unreadable: boolean;
  /** For an entry of `rows`, the names that its rows have taken since. */
  renamed: [spelling: string, name: string][];
}

export interface WatchState {
  /** By address, then a space and the board's name if one is given. */
  boards: Record<string, BoardTold>;
  undelivered: WatchEvent[];
}

const STATE = v.object({
  version: v.literal(STATE_VERSION),
  boards: v.record(
    v.string(),
    v.object({
      reading: v.nullable(v.string()),
      unreadable: v.boolean(),
      renamed: v.array(v.tuple([v.string(), v.string()])),
    }),
  ),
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
