import type { Row } from "../../boards/board.ts";
import type { Claim } from "../../checks/claim.ts";
import { soleRow } from "../../checks/rows.ts";
import type { VerdictOnDay } from "../../checks/verdict.ts";
import type { BoardReading } from "../../compare/timeline.ts";
import type { CheckedClaim } from "../../notebook/blocks/claim.ts";
import { intervalsChart } from "../charts/intervals.ts";
import { captionOf } from "../citations.ts";
import type { Ledger } from "../ledger.ts";
import { joinParagraphs } from "../wording.ts";

const MOST_ROWS = 8;
/** A report may hold a hundred, and the author's own come first. */
const MOST_CHARTS = 30;

/** A lone row is given its neighbours. Null if the board lacks the subject, or has nothing to set beside it. */
function chartable(claim: Claim, { shown: on, rows: found }: VerdictOnDay): { on: BoardReading; rows: Row[] } | null {
  const subject = found[0];
  if (!on || on.board.ranksOnly || !subject || !claim.subject || claim.kind === "votes") return null;
  if (subject.name === claim.rival && found.length === 1) return null;
  const position = on.board.rows.indexOf(subject);
  const neighbours = found.length === 1 ? on.board.rows.slice(Math.max(0, position - 2), position + 3) : [];
  const shipped = claim.released ? soleRow(on.board, claim.released) : null;
  const rows = [...new Set([...found, ...(shipped ? [shipped] : []), ...neighbours])].slice(0, MOST_ROWS);
  return rows.length > 1 ? { on, rows } : null;
}

/** A newcomer expects a lower rating to mean a lower rank. */
function sharedRanksNote(byRating: readonly Row[]): string | false {
  const ranks = byRating.flatMap(({ rank, rankRange }) => (rankRange ? [] : (rank ?? [])));
  const isOdd = ranks.some((rank, index) => index > 0 && rank <= ranks[index - 1]!);
  return isOdd && "The ranks are the leaderboard’s own, and need not follow the ratings exactly.";
}

/** The rows behind a verdict: as they stood then or, if that shows nothing, as they stand now. None is drawn twice. */
export async function claimChart({ claim, judgement }: CheckedClaim, ledger: Ledger): Promise<string> {
  const { onTheDay, now } = judgement;
  const charted = chartable(claim, onTheDay) ?? chartable(claim, now);
  if (!charted || ledger.charts.size >= MOST_CHARTS) return "";
  const { on, rows } = charted;
  // A claimed rating is marked only on the reading that decided it.
  const decided = claim.kind === "rating" && onTheDay.verdict !== "unknown" && onTheDay.shown === on;
  const byRating = rows.toSorted((a, b) => b.rating - a.rating);
  const chart = intervalsChart({
    rows: byRating,
    highlight: [rows[0]!.name],
    claimed: decided ? claim.value : undefined,
  });
  if (!ledger.isFirst(`${on.source} ${on.reading.id} ${chart.alt}`)) return "";
  const notes = [
    claim.pool !== on.source && "For comparison only: the claim is not about this leaderboard.",
    sharedRanksNote(byRating),
    rows.some(({ rating }) => !Number.isInteger(rating)) && "Figures are rounded.",
  ];
  const caption = captionOf(notes.filter(Boolean).join(" "), [{ type: "lookup", on, row: null }], ledger);
  return joinParagraphs([await ledger.chart(chart), caption]);
}
