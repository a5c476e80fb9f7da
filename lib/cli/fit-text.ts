import { present } from "../base/collections.ts";
import { counted, fixed, grouped, percent, signed } from "../base/format.ts";
import type { Row } from "../boards/board.ts";
import { clearOfNoise } from "../ratings/gap.ts";
import { describeRange } from "../ratings/rank-range.ts";
import type { Outcomes } from "../ratings/ties.ts";
import { rightAligned } from "../report/markdown-text.ts";
import { plainName } from "../votes/cells.ts";
import type { Diagnostics, Effect, Fit } from "../votes/fit.ts";
import { textTable } from "./output.ts";

/** Two players side by side. The gap's interval comes from the covariance. */
export interface Pair extends Outcomes {
  subject: string;
  rival: string;
  gap: number;
  low: number;
  high: number;
}

function span({ low, high }: Pick<Row, "low" | "high">): string {
  return [low, high].map((end) => (end === null ? "open" : fixed(end, 1))).join(" to ");
}

function mappingText({ mapping }: Fit): string {
  const columns = Object.entries(mapping.columns).map(([field, column]) => `${field} from "${column}"`);
  const labels = Object.entries(mapping.labels).map(([label, meaning]) => `"${label}" as ${meaning}`);
  return `Columns: ${columns.join(", ")}${labels.length > 0 ? `\nLabels: ${labels.join(", ")}` : ""}`;
}

function ratingsTable({ board, online }: Fit): string {
  const figures = ["Rating", "95% interval", "Votes"];
  if (online) figures.push(`Online Elo, K ${online.k}`, `95% of ${online.shuffles} shuffles`);
  const rows = board.rows.map((row, place) => {
    const classic = online ? [fixed(online.rows[place]!.rating, 1), span(online.rows[place]!)] : [];
    const interval = row.name === board.anchor?.name ? "anchor" : span(row);
    const range = describeRange(row.rankRange!, "–");
    return [String(row.rank), range, row.name, fixed(row.rating, 1), interval, grouped(row.votes!), ...classic];
  });
  return textTable(
    [rightAligned("Rank"), rightAligned("Range"), { title: "Name" }, ...figures.map(rightAligned)],
    rows,
  );
}

function effectText({ elo, logOdds }: Effect): string {
  return `${signed(elo.value, 1)} points (${span(elo)}), or ${fixed(logOdds.value, 3)} in log-odds`;
}

function findings({ tieRate, firstPositionScore: first, advantage, controls }: Diagnostics): string {
  return present([
    `Ties: ${percent(tieRate, 1)} of the votes`,
    first &&
      `Score of the side that is first or at home: ${percent(first.value, 1)} (${percent(first.low, 1)} to ${percent(first.high, 1)})`,
    advantage && `Its advantage: ${effectText(advantage)}`,
    ...controls.map((control) => `Control ${control.name}, for one standard deviation: ${effectText(control)}`),
  ]).join("\n");
}

function calibrationTable({ calibration }: Diagnostics): string {
  return textTable(
    ["Mean gap", "Leader's predicted score", "Observed", "Votes"].map(rightAligned),
    calibration.map(({ gap, predicted, observed, votes }) => [
      fixed(gap),
      percent(predicted, 1),
      percent(observed, 1),
      grouped(votes),
    ]),
  );
}

export function describeFit(fit: Fit, pair?: Pair): string {
  const unrated = fit.unrated.map(({ name, reason }) => [name, reason]);
  return present([
    `${mappingText(fit)}\n${fit.method}`,
    ratingsTable(fit),
    unrated.length > 0 && textTable([{ title: "Unrated" }, { title: "Reason" }], unrated),
    findings(fit.diagnostics),
    calibrationTable(fit.diagnostics),
    pair && describePair(pair),
  ]).join("\n\n");
}

export function pairOf({ board, headToHead }: Fit, subject: string, rival: string): Pair {
  const margin = board.gapMargin!(subject, rival);
  const ratingOf = (wanted: string): number => board.rows.find(({ name }) => name === plainName(wanted))!.rating;
  const gap = ratingOf(subject) - ratingOf(rival);
  return { subject, rival, gap, low: gap - margin, high: gap + margin, ...headToHead(subject, rival) };
}

function describePair(pair: Pair): string {
  const { subject, rival, gap, wins, ties, losses } = pair;
  const verdict = clearOfNoise(pair) ? "clear of noise" : "not clear of noise";
  const record = [counted(wins, "win"), counted(ties, "tie"), counted(losses, "loss", "losses")].join(", ");
  return `${subject} against ${rival}: a gap of ${signed(gap, 1)} (${span(pair)}), ${verdict}. Head to head: ${record}.`;
}
