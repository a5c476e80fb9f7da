import { MONTHS } from "../base/days.ts";
import type { Row } from "../boards/board.ts";
import { type BoardDiff, diffBoards } from "../compare/diff-boards.ts";
import type { Story } from "../compare/story.ts";
import type { BoardReading } from "../compare/timeline.ts";
import { equationText } from "../notebook/equations.ts";
import type { Notebook } from "../notebook/notebook.ts";
import type { Working } from "../notebook/origins.ts";
import type { ClaimResult, Results } from "./results.ts";

export interface PreviousEdition {
  edition: string;
  results: Results;
}

interface Pair<Item> {
  before: Item;
  after: Item;
}

export type BoardChange = Pair<BoardReading> & { diff: BoardDiff };

/** How an edition differs from the one before. */
export interface Changes {
  since: string;
  auditEdited: boolean;
  /** Claims that the earlier one checked, and this one does not. */
  removed: ClaimResult[];
  verdicts: Pair<ClaimResult>[];
  quotes: Pair<Results["quotes"][number]>[];
  figures: { label: string; before: string; after: string }[];
}

/** A date as reports print it, with its time if it has one. */
export const DATES: RegExp = new RegExp(
  String.raw`\b\d{4}-\d\d-\d\d(?:[T ][\d:.]{5,12}(?:Z| UTC))?|\b\d\d?\s(?:${MONTHS.join("|")})(?:\s\d{4})?(?:,? \d\d:\d\d(?::\d\d)? UTC)?`,
  "g",
);

/** The day of a reading moves on with each one, and is no change. */
const undated = (text: string): string => text.replace(DATES, "");

function pairs<Item>(before: readonly Item[], after: readonly Item[], keyOf: (item: Item) => string): Pair<Item>[] {
  const earlier = new Map(before.map((item) => [keyOf(item), item]));
  return after.map((item) => ({ before: earlier.get(keyOf(item))!, after: item })).filter(({ before }) => before);
}

export function changesSince({ edition, results: old }: PreviousEdition, results: Results): Changes {
  // A sentence that stands as it stood is no change, even when quoted from two readings.
  const stood = new Set(old.quotes.map((quote) => JSON.stringify(quote)));
  return {
    since: edition,
    auditEdited: old.auditHash !== results.auditHash,
    removed: old.claims.filter(({ id }) => !results.claims.some((claim) => claim.id === id)),
    verdicts: pairs(old.claims, results.claims, ({ id }) => id).filter(
      ({ before, after }) => before.verdict !== after.verdict || before.now !== after.now,
    ),
    quotes: pairs(old.quotes, results.quotes, ({ source, words }) => `${source} ${words}`).filter(
      ({ after }) => !stood.has(JSON.stringify(after)),
    ),
    figures: pairs(old.figures, results.figures, ({ key }) => key)
      .filter(({ before, after }) => !after.inWords && undated(before.shown) !== undated(after.shown))
      .map(({ before, after }) => ({ label: after.label, before: before.shown, after: after.shown })),
  };
}

/** The figures in a text, each with half the place value of its last digit. */
export function figuresOf(text: string): { printed: string; value: number; slack: number }[] {
  const found = text.matchAll(/(?:(?<![\p{L}\d])[−-])?\d+(?:,\d{3}(?!\d))*(?:\.(\d+))?/gu);
  return Array.from(found, ([printed, decimals = ""]) => {
    const value = Number(printed.replaceAll(",", "").replace("−", "-"));
    return { printed, value, slack: 0.500001 / 10 ** decimals.length };
  });
}

/** Whether two texts print the same figures, if to other numbers of places. */
function figuresAgree(a: string, b: string): boolean {
  const [these, those] = [figuresOf(undated(a)), figuresOf(undated(b))];
  const agrees = ({ value, slack }: (typeof these)[number], index: number): boolean =>
    Math.abs(value - those[index]!.value) <= Math.max(slack, those[index]!.slack);
  return these.length === those.length && these.every(agrees);
}

/** Where two results of one audit on the same readings disagree. Another wording or rounding is no disagreement. */
export function contradictions(recorded: Results, today: Results): string[] {
  const outcome = (claim?: ClaimResult): string | undefined =>
    claim && `${claim.verdict}, now ${claim.now}, quote ${claim.quote}`;
  const differs = (name: string, was?: string, is = "nothing"): string =>
    `${name} is recorded as ${was}, and comes out as ${is}.`;
  const claims = recorded.claims.flatMap((claim) => {
    const [was, is] = [claim, today.claims.find(({ id }) => id === claim.id)].map(outcome);
    return is === was ? [] : differs(`the claim ${claim.id}`, was, is);
  });
  const byKey = new Map(today.figures.map((figure) => [figure.key, figure]));
  const figures = recorded.figures.flatMap(({ key, shown }) => {
    const is = byKey.get(key);
    // A sentence that the tool words may name other figures than it did.
    const agrees = is && (is.inWords || is.shown === shown || figuresAgree(shown, is.shown));
    return agrees ? [] : differs(`the figure ${key}`, shown, is?.shown);
  });
  return [...claims, ...figures];
}

/** A figure's way back to its reading, and what sets a point in a history apart from its repeats. */
const UNPRINTED = new Set(["origin", "at", "newScale"]);

function printed(key: string, value: unknown): unknown {
  if (UNPRINTED.has(key)) return undefined;
  if (key === "story") {
    // A quiet day lengthens the leader's run and adds to its votes, and is no news.
    const { rows, events, reigns, launches } = value as Story;
    const leads = reigns.map(({ stretches }) => stretches.map(({ clear }) => clear));
    return [rows, events, leads, launches.map(({ move }) => Math.round(move)).filter(Boolean)];
  }
  if (key === "workings")
    return (value as Working[]).map(({ steps, results }) => [...steps, ...results].map(equationText));
  if (key === "points" && Array.isArray(value))
    return value.map((point) => JSON.stringify(point, printed)).filter((point, index, all) => point !== all[index - 1]);
  if (key !== "rows" || !(value as Row[])[0]?.name) return value;
  // A chart's rows, and a claim's, are printed to the nearest point and without their votes.
  return (value as Row[]).map(({ name, rank, rating, low, high }) => [
    name,
    rank,
    ...[rating, low, high].map((figure) => figure && Math.round(figure)),
  ]);
}

/** All that a report shows of its sources, whenever they were read. While it stays the same, so does the edition. */
export function drawnBy({ claims, title, summary, content }: Notebook): string {
  const judged = claims.flatMap(({ judgement }) =>
    [judgement.onTheDay, judgement.now].map(({ reason, rows }) => ({ figures: undated(reason).match(/\d+/g), rows })),
  );
  const shown = [...title, ...summary, ...content].flatMap((part): unknown => {
    return part.type === "value" ? part.cell.shown : part.type === "block" ? part.exhibit : [];
  });
  return undated(JSON.stringify([judged, shown], printed));
}

/** Each board that has been read again since the previous edition, against the reading that edition used. */
export async function boardChanges(notebook: Notebook, previous: PreviousEdition | null): Promise<BoardChange[]> {
  const changes: BoardChange[] = [];
  for (const [name, id] of Object.entries(previous?.results.boards ?? {})) {
    const source = notebook.sources.get(name);
    const after = notebook.summaries.find((summary) => summary.name === name)?.board;
    const index = source?.ids.lastIndexOf(id) ?? -1;
    if (!source || !after || index < 0 || after.reading.id === id) continue;
    const before = await source.boardAt(index, source.uses.has("board") ? undefined : [...source.categories][0]);
    if (before) changes.push({ before, after, diff: diffBoards(before.board, after.board) });
  }
  return changes;
}
