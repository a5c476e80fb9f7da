import { dayOf } from "../base/days.ts";
import { EloAuditError, expected, UnusableError } from "../base/errors.ts";
import type { Board } from "../boards/board.ts";
import { pickBoard } from "../boards/pick-board.ts";
import { type BoardDiff, diffBoards } from "../compare/diff-boards.ts";
import type { TextDiff } from "../compare/diff-texts.ts";
import { Store } from "../snapshots/store.ts";
import type { Page } from "../text/page.ts";
import { boardReader } from "./board-reader.ts";
import type { HistoryOptions } from "./history.ts";
import type { Extractor } from "./refs.ts";
import { type Extracted, extractEach, extractRef, parseRef, type RefOptions } from "./refs.ts";
import type { InWorkspace } from "./workspace.ts";

export interface DiffOptions extends RefOptions, InWorkspace, Pick<HistoryOptions, "board" | "columns"> {
  /** Compare the readable text even where the pages hold boards. */
  text?: boolean | undefined;
}

/** One of the two things compared: a file, or a reading. */
export type DiffSource = Omit<Extracted<never>, "content">;

export type Diff = { sources: [DiffSource, DiffSource] } & (
  | ({ kind: "board" } & BoardDiff)
  | ({ kind: "text" } & TextDiff)
);

type Refs = [before: string, after?: string];
type Pair<Content> = [Extracted<Content>, Extracted<Content>];

async function lastTwo<Content>(
  store: Store,
  ref: string,
  extract: Extractor<Content>,
  options: RefOptions,
): Promise<Pair<Content>> {
  if ("file" in parseRef(ref)) throw new EloAuditError(`${ref} is one file. Name a second to compare it with.`, 2);
  const found: Extracted<Content>[] = [];
  for await (const extracted of extractEach(store, ref, extract, options)) {
    if (found.unshift(extracted) === 2) return found as Pair<Content>;
  }
  const { label, reading } = found[0]!;
  throw new EloAuditError(
    `${label} is the only usable reading, and a diff needs two. Take another with "elo-audit snapshot ${reading!.url}".`,
  );
}

/** If neither page is usable, the error is an `UnusableError`; if only one is, it is final. */
async function readPair<Content>(
  store: Store,
  [first, second]: Refs,
  extract: Extractor<Content>,
  options: RefOptions,
): Promise<Pair<Content>> {
  if (second === undefined) return lastTwo(store, first, extract, options);
  const read = (ref: string): Promise<Extracted<Content> | UnusableError> =>
    extractRef(store, ref, extract, options).catch((error) => expected(error, UnusableError));
  const [before, after] = [await read(first), await read(second)];
  if (before instanceof UnusableError)
    throw after instanceof UnusableError ? before : new EloAuditError(before.message);
  if (after instanceof UnusableError) throw new EloAuditError(after.message);
  if (before.reading && before.reading.id === after.reading?.id) {
    throw new EloAuditError(
      `Both sides are the same reading, ${before.label}. To see what else there is, run "elo-audit history ${before.reading.url}".`,
    );
  }
  return [before, after];
}

const sourcesOf = (pair: Pair<unknown>): Diff["sources"] =>
  pair.map(({ label, reading }) => ({ label, reading })) as Diff["sources"];

/** With no name given, a page that holds one board is set against its namesake in a page that holds several. */
function pickBoth([before, after]: Pair<Board[]>, name: string | undefined): [Board, Board] {
  const pick = ({ content, label }: Extracted<Board[]>, others: Board[]): Board => {
    const namesake = others.length === 1 && content.find((board) => board.name === others[0]!.name);
    return name === undefined && namesake ? namesake : pickBoard(content, name ?? null, label);
  };
  return [pick(before, after.content), pick(after, before.content)];
}

/** Where the boards state no dates, those of the readings stand in. */
function isRedated({ identical, redated, before, after }: BoardDiff, pair: Pair<unknown>): boolean {
  if (before.date && after.date) return redated;
  const days = new Set(pair.flatMap(({ reading }) => (reading ? dayOf(reading.observed) : [])));
  return identical && days.size === 2;
}

/** JSON or CSV with no board in it is a broken board, not a post. */
function isData({ label, url, contentType }: Page): boolean {
  const named = [label, url ?? ""].some((name) => /\.(?:jsonl?|[ct]sv)(?:\.gz)?(?:$|\?)/i.test(name));
  return named || /json|csv|separated/.test(contentType ?? "");
}

async function diffAsText(store: Store, refs: Refs, options: RefOptions): Promise<Diff> {
  const [{ extractText }, { diffTexts }] = await Promise.all([
    import("../text/text.ts"),
    import("../compare/diff-texts.ts"),
  ]);
  const pair = await readPair(store, refs, extractText, options);
  return { kind: "text", sources: sourcesOf(pair), ...diffTexts(pair[0].content, pair[1].content) };
}

/**
 * Compares two REFs, or one address's last two usable readings: as boards if they hold boards, and as text if neither
 * does. A board against a page that has none is an error.
 */
export async function diff(before: string, after?: string, options: DiffOptions = {}): Promise<Diff> {
  const { workspace = process.cwd(), board, columns, text } = options;
  const store = new Store(workspace);
  if (text) return diffAsText(store, [before, after], options);
  const readBoards = boardReader(workspace, columns);
  let mayBePost = board === undefined && columns === undefined;
  const extract: Extractor<Board[]> = (page) => {
    mayBePost &&= !isData(page);
    return readBoards(page);
  };
  try {
    const pair = await readPair(store, [before, after], extract, options);
    const found = diffBoards(...pickBoth(pair, board));
    return { kind: "board", sources: sourcesOf(pair), ...found, redated: isRedated(found, pair) };
  } catch (error) {
    if (!(error instanceof UnusableError && mayBePost)) throw error;
  }
  const found = await diffAsText(store, [before, after], options);
  options.onSkip?.("Neither page holds a board, so their text is compared.");
  return found;
}
