import { present, unique } from "../../base/collections.ts";
import { spokenDay } from "../../base/days.ts";
import { spaced } from "../../base/format.ts";
import type { Row } from "../../boards/board.ts";
import type { Claim } from "../../checks/claim.ts";
import { soleRow } from "../../checks/rows.ts";
import { titleOf } from "../../checks/summary.ts";
import type { VerdictOnDay } from "../../checks/verdict.ts";
import type { BoardReading } from "../../compare/timeline.ts";
import type { CheckedClaim } from "../../notebook/blocks/claim.ts";
import { wholeBoard } from "../../notebook/origins.ts";
import { intervalsChart } from "../charts/rows.ts";
import type { Ledger } from "../ledger.ts";
import { escapeText, link } from "../markdown-text.ts";
import { anchor, blockquote, joinParagraphs } from "../wording.ts";
import { editNote } from "./sources.ts";
import { labelled, laterDay } from "./verdicts.ts";

const LONGEST_REPEATED = 80;
const MOST_ROWS = 8;
/** A report may hold a hundred, and the author's own come first. */
const MOST_CHARTS = 30;

function saying({ origin, source, shown }: CheckedClaim, ledger: Ledger): string {
  const where = escapeText(ledger.titleOf(source));
  if (origin.type === "typed")
    return `${ledger.linked({ shown, origin })}, typed in by the author from ${escapeText(origin.seen!.where)} (${where}).`;
  // Several claims often share one long quote.
  const again = origin.words.length > LONGEST_REPEATED && !ledger.isFirst(`quote ${ledger.idOf(origin)}`);
  const said = `${ledger.linked({ shown: again ? "From the passage quoted above" : `“${origin.words}”`, origin })} (${where})`;
  if (origin.status === "unread") return `${said}. **Unchecked:** the page has not been read.`;
  return origin.status === "edited" ? `${said}. ${editNote(origin)}` : said;
}

/** A lone row is given its neighbours. Null if the board lacks the subject, or has nothing to set beside it. */
function chartable(claim: Claim, { shown: on, rows: found }: VerdictOnDay): { on: BoardReading; rows: Row[] } | null {
  const subject = found[0];
  if (!on || on.board.ranksOnly || !subject || !claim.subject || claim.kind === "votes") return null;
  if (subject.name === claim.rival && found.length === 1) return null;
  const position = on.board.rows.indexOf(subject);
  const neighbours = found.length === 1 ? on.board.rows.slice(Math.max(0, position - 2), position + 3) : [];
  const shipped = claim.released && soleRow(on.board, claim.released);
  const rows = unique(present([...found, shipped, ...neighbours])).slice(0, MOST_ROWS);
  return rows.length > 1 ? { on, rows } : null;
}

/** The rows behind a verdict: as they stood then or, if that shows nothing, as they stand now. None is drawn twice. */
async function claimChart({ claim, judgement: { onTheDay, now } }: CheckedClaim, ledger: Ledger): Promise<string> {
  const charted = chartable(claim, onTheDay) ?? chartable(claim, now);
  if (!charted || ledger.charts.size >= MOST_CHARTS) return "";
  const { on } = charted;
  // A claimed rating is marked only on the reading that decided it.
  const decided = claim.kind === "rating" && onTheDay.verdict !== "unknown" && onTheDay.shown === on;
  const rows = charted.rows.toSorted((a, b) => b.rating - a.rating);
  const chart = intervalsChart({
    rows,
    highlight: [charted.rows[0]!.name],
    claimed: decided ? claim.value : undefined,
  });
  if (!ledger.isFirst(`${on.source} ${on.reading.id} ${chart.alt}`)) return "";
  const ranks = rows.flatMap(({ rank, rankRange }) => (rankRange ? [] : (rank ?? [])));
  const notes = spaced(
    claim.pool !== on.source && "For comparison only: the claim is not about this leaderboard.",
    // A newcomer expects a lower rating to mean a lower rank.
    ranks.some((rank, index) => index > 0 && rank <= ranks[index - 1]!) &&
      "The ranks are the leaderboard’s own, and need not follow the ratings exactly.",
    rows.some(({ rating }) => !Number.isInteger(rating)) && "Figures are rounded.",
  );
  return joinParagraphs([await ledger.chart(chart), ledger.caption(notes, [wholeBoard(on)])]);
}

/** Only what the latest leaderboard adds. Its reason gives the day. */
function latestCard(checked: CheckedClaim): string {
  const [day, { onTheDay, now }] = [laterDay(checked), checked.judgement];
  const news = now.reason === onTheDay.reason ? "" : now.reason.replace(onTheDay.checks[0]!.sentence, "").trim();
  if (!day || (!news && now.verdict === onTheDay.verdict)) return "";
  return blockquote(`${labelled(now)} · Now, ${spokenDay(day)}`, escapeText(news));
}

/** A claim where it stands in the text: its verdict, its words, why, and its chart. Under a heading it needs no title. */
export async function claimCard(checked: CheckedClaim, underHeading: boolean, ledger: Ledger): Promise<string> {
  const { id, claim, judgement } = checked;
  const { verdict, reason, checks } = judgement.onTheDay;
  const day = claim.date ? ` · ${verdict === "unknown" ? "Claimed on " : ""}${spokenDay(claim.date)}` : "";
  const title = underHeading ? "" : `\\\n**${escapeText(titleOf(claim))}**`;
  const asides = present([judgement.meaning, checks.find(({ name }) => name === "other-categories")?.sentence]);
  const why = [reason, ...asides.filter((aside) => ledger.isFirst(aside))].map(escapeText);
  const card = blockquote(
    anchor(`claim-${id.toLowerCase()}`) + labelled(judgement.onTheDay) + day + title,
    saying(checked, ledger),
    `${joinParagraphs(why)} ${link("How this was checked", `#checks-${id.toLowerCase()}`)}.`,
  );
  return joinParagraphs([card, await claimChart(checked, ledger), latestCard(checked)]);
}
