import type { Row } from "../../boards/board.ts";
import { soleRow } from "../../checks/case.ts";
import type { Claim } from "../../checks/claim.ts";
import type { Finding } from "../../checks/verdict.ts";
import type { BoardReading } from "../../compare/timeline.ts";
import type { CheckedClaim } from "../../notebook/blocks/claim.ts";
import { intervalsChart } from "../charts/intervals.ts";
import { captionOf } from "../exhibits.ts";
import type { Ledger } from "../ledger.ts";

const MOST_ROWS = 14;

interface Charted {
  on: BoardReading;
  rows: Row[];
}

/** A lone row is given its neighbours. Null if the reading lacks the subject, or has nothing to set beside it. */
function chartable({ subject, released }: Claim, { shown: on, rows: found }: Finding): Charted | null {
  if (!on || !subject || !soleRow(on.board, subject)) return null;
  const position = on.board.rows.indexOf(found[0]!);
  const neighbours = found.length === 1 ? on.board.rows.slice(Math.max(0, position - 2), position + 3) : [];
  const shipped = released ? soleRow(on.board, released) : null;
  const rows = [...new Set([...found, ...(shipped ? [shipped] : []), ...neighbours])];
  return rows.length > 1 ? { on, rows } : null;
}

/** One chart for each board that a verdict shows: as it stood then or, if that shows nothing, as it stands now. */
export async function verdictCharts(claims: readonly CheckedClaim[], ledger: Ledger): Promise<string[]> {
  const boards = new Map<string, Charted & { claims: CheckedClaim[] }>();
  for (const checked of claims) {
    const { claim, judgement } = checked;
    const charted = chartable(claim, judgement.onTheDay) ?? chartable(claim, judgement.now);
    if (!charted) continue;
    const key = `${charted.on.source} ${charted.on.reading.id}`;
    const earlier = boards.get(key);
    const rows = [...new Set([...(earlier?.rows ?? []), ...charted.rows])].slice(0, MOST_ROWS);
    boards.set(key, { on: charted.on, rows, claims: [...(earlier?.claims ?? []), checked] });
  }
  const drawn: string[] = [];
  for (const { on, rows, claims } of boards.values()) {
    const highlight = claims.map(({ claim }) => claim.subject!);
    const own = claims.some(({ claim }) => claim.pool === on.source);
    // A claimed rating is marked only on the reading that decided it, and only if there is no doubt whose it is.
    const ratings = claims.filter(
      ({ claim, judgement: { onTheDay } }) =>
        claim.kind === "rating" && onTheDay.verdict !== "unknown" && onTheDay.shown === on,
    );
    const claimed = ratings.length === 1 && new Set(highlight).size === 1 ? ratings[0]!.claim.value : undefined;
    drawn.push(
      await ledger.chart(intervalsChart({ rows: rows.toSorted((a, b) => b.rating - a.rating), highlight, claimed })),
      captionOf(
        own ? "The rows in question." : "The same rows in another pool.",
        [{ type: "lookup", on, row: null }],
        ledger,
      ),
    );
  }
  return drawn;
}
