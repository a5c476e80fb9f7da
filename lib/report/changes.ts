import { type BoardDiff, diffBoards } from "../compare/diff-boards.ts";
import type { BoardReading } from "../compare/timeline.ts";
import type { Notebook } from "../notebook/notebook.ts";
import type { ClaimResult, Results } from "./results.ts";

export interface PreviousEdition {
  edition: string;
  results: Results;
}

export interface BoardChange {
  before: BoardReading;
  after: BoardReading;
  diff: BoardDiff;
}

/** How an edition differs from the one before. */
export interface Changes {
  since: string;
  auditEdited: boolean;
  verdicts: { before: ClaimResult; after: ClaimResult }[];
  quotes: { before: Results["quotes"][number]; after: Results["quotes"][number] }[];
  figures: { label: string; before: string; after: string }[];
}

function pairs<Item>(
  before: readonly Item[],
  after: readonly Item[],
  keyOf: (item: Item) => string,
): { before: Item; after: Item }[] {
  const earlier = new Map(before.map((item) => [keyOf(item), item]));
  return after.flatMap((item) =>
    earlier.has(keyOf(item)) ? [{ before: earlier.get(keyOf(item))!, after: item }] : [],
  );
}

export function changesSince({ edition, results: old }: PreviousEdition, results: Results): Changes {
  // A sentence that stands as it stood is no change, even when quoted from two readings.
  const stood = new Set(old.quotes.map((quote) => JSON.stringify(quote)));
  return {
    since: edition,
    auditEdited: old.auditHash !== results.auditHash,
    verdicts: pairs(old.claims, results.claims, ({ id }) => id).filter(
      ({ before, after }) => before.verdict !== after.verdict || before.now !== after.now,
    ),
    quotes: pairs(old.quotes, results.quotes, ({ source, words }) => `${source} ${words}`).filter(
      ({ after }) => !stood.has(JSON.stringify(after)),
    ),
    figures: pairs(old.figures, results.figures, ({ key }) => key)
      .filter(({ before, after }) => before.shown !== after.shown)
      .map(({ before, after }) => ({ label: after.label, before: before.shown, after: after.shown })),
  };
}

/** Each board that has been read again since the previous edition, against the reading that edition used. */
export async function boardChanges(
  { sources, summaries }: Notebook,
  previous: PreviousEdition | null,
): Promise<BoardChange[]> {
  const changes: BoardChange[] = [];
  for (const [name, id] of Object.entries(previous?.results.boards ?? {})) {
    const source = sources.get(name);
    const after = summaries.find((summary) => summary.name === name)?.board;
    const index = source?.ids.lastIndexOf(id) ?? -1;
    if (!source || !after || index < 0 || after.reading.id === id) continue;
    const before = await source.boardAt(index, source.uses.has("board") ? undefined : [...source.categories][0]);
    if (before) changes.push({ before, after, diff: diffBoards(before.board, after.board) });
  }
  return changes;
}
