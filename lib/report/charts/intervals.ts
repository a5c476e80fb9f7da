import { counted, trimmed } from "../../base/format.ts";
import type { Row } from "../../boards/board.ts";
import type { ChartOf } from "../../notebook/content.ts";
import { withInterval } from "../../notebook/display.ts";
import { hasInterval } from "../../ratings/gap.ts";
import { describeRange } from "../../ratings/rank-range.ts";
import type { Chart } from "./chart.ts";
import { decimalsFor } from "./layout.ts";
import { rowsPlot } from "./rows-plot.ts";

const MOST_ROWS = 60;
const MOST_DESCRIBED = 8;

function rankOf({ rank, rankRange }: Row): string {
  return rankRange ? describeRange(rankRange, "–") : String(rank ?? "");
}

/** The first `most` rows, in their order, but never leaving out a highlighted row for another. */
function foremost(rows: readonly Row[], highlighted: Set<string>, most: number): Row[] {
  const favoured = rows.toSorted((a, b) => Number(highlighted.has(b.name)) - Number(highlighted.has(a.name)));
  const kept = new Set(favoured.slice(0, most));
  return rows.filter((row) => kept.has(row));
}

/** Ratings with their intervals, and rank ranges beside them. */
export function intervalsChart({ rows, highlight, claimed }: ChartOf<"intervals">): Chart {
  const highlighted = new Set(highlight);
  const shown = foremost(rows, highlighted, MOST_ROWS);
  const decimals = decimalsFor(shown.map(({ rating }) => rating));
  const withIntervals = shown.some(hasInterval);
  const cut = shown.length < rows.length ? ` Only ${shown.length} of ${counted(rows.length, "row")} are drawn.` : "";
  const described = foremost(shown, highlighted, MOST_DESCRIBED).map(
    (row) => `${row.name} ${withInterval(row, decimals)}${rankOf(row) && `, rank ${rankOf(row)}`}`,
  );
  if (shown.length > MOST_DESCRIBED) described.push(`and ${counted(shown.length - MOST_DESCRIBED, "more row")}`);
  const claim = claimed === undefined ? "" : ` A line marks the claimed ${trimmed(claimed)}.`;
  return {
    alt: `Ratings${withIntervals ? " with margins of error" : ""}: ${described.join("; ")}.${claim}${cut}`,
    plot: rowsPlot({
      rows: shown.map((row) => ({
        ...row,
        // The line shows a lopsided interval better than its two ends in figures would.
        figure: withInterval(row, decimals).replace(/ \(.*/, ""),
        aside: rankOf(row),
        emphasised: highlighted.has(row.name),
      })),
      axisTitle: withIntervals ? "Rating (dot) and margin of error (line)" : "Rating, with no margin of error given",
      note: cut.trim(),
      asideTitle: "Rank",
      reference: claimed === undefined ? null : { value: claimed, label: `Claimed ${trimmed(claimed)}` },
    }),
  };
}
