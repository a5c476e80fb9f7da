import { present, unique } from "../../base/collections.ts";
import { type Day, dayOf, spokenDay } from "../../base/days.ts";
import { counted, listOf, spaced } from "../../base/format.ts";
import { hasKnownScale } from "../../boards/board.ts";
import { titleOf } from "../../checks/summary.ts";
import type { Judgement, Verdict, VerdictOnDay } from "../../checks/verdict.ts";
import { contests, inHundred } from "../../checks/wording.ts";
import type { CheckedClaim } from "../../notebook/blocks/claim.ts";
import { hasInterval } from "../../ratings/gap.ts";
import { ELO_SCALE } from "../../ratings/score.ts";
import { escapeText, link, table } from "../markdown-text.ts";
import { joinParagraphs, shellWord, VERDICT_SIGNS } from "../wording.ts";

/** The command that fetches the board which a verdict lacks. */
export function recoveryCommand({ url, day }: NonNullable<Judgement["wanted"]>): string {
  return `elo-audit snapshot ${shellWord(url)} --at ${day}`;
}

export function labelled({ verdict, label }: VerdictOnDay): string {
  return `**${VERDICT_SIGNS[verdict]} ${escapeText(label)}**`;
}

/** The day of the latest leaderboard, if that tells more than the one that the claim was held against. */
export function laterDay({ claim, judgement: { onTheDay, now } }: CheckedClaim): Day | null {
  const isNews = now.verdict !== onTheDay.verdict || now.shown?.reading.id !== onTheDay.shown?.reading.id;
  const day = now.shown && dayOf(now.shown.board.date ?? now.shown.reading.observed);
  return day && isNews && day >= (claim.date ?? day) ? day : null;
}

const TALLIED: Record<Verdict, [one: string, several: string]> = {
  holds: ["holds", "hold"],
  caveat: ["has a caveat", "have a caveat"],
  fails: ["fails", "fail"],
  unknown: ["cannot be decided", "cannot be decided"],
};

/** "4 claims checked: 1 holds and 3 fail. Now 4 fail." */
export function tally(claims: readonly CheckedClaim[]): string {
  if (claims.length === 0) return "";
  const [then, now] = (["onTheDay", "now"] as const).map((when) => {
    const counts = Object.entries(TALLIED).map(([verdict, words]) => {
      const count = claims.filter(({ judgement }) => judgement[when].verdict === verdict).length;
      return count > 0 && counted(count, ...words);
    });
    return listOf(present(counts));
  });
  return spaced(`${counted(claims.length, "claim")} checked: ${then}.`, now !== then && `Now ${now}.`);
}

/** What the headline's claim has come to since, if that is another verdict. Plain text. */
export function sequel(lead: CheckedClaim): string {
  const { onTheDay, now } = lead.judgement;
  if (!laterDay(lead) || now.verdict === onTheDay.verdict) return "";
  return spaced(now.verdict === "fails" && onTheDay.verdict !== "unknown" && "Things have changed since.", now.reason);
}

/** What a newcomer needs to read the table. */
function terms(claims: readonly CheckedClaim[]): string {
  if (claims.every(({ claim }) => claim.kind === "size" || claim.kind === "votes")) return "";
  const boards = claims.flatMap(({ judgement }) => judgement.now.shown?.board ?? []);
  const sentences = spaced(
    "A leaderboard ranks rivals by how they fare head to head, and rates them in points, often called Elo.",
    boards.every((board) => board.scale === ELO_SCALE && hasKnownScale(board)) &&
      "Only gaps matter: a lead of 100 points means winning about 64 times in 100, with a tie as half a win.",
    claims.some(({ judgement: { onTheDay, now } }) => [...onTheDay.rows, ...now.rows].some(hasInterval)) &&
      "The margin of error (±, “give or take”, or a range in brackets) is how far chance could have moved a figure.",
  );
  return `*${sentences}*`;
}

/** What the leaderboard showed. A gap that it cannot show is still put into votes. */
function evidenceCell({ claim, judgement }: CheckedClaim): string {
  const { cell, shown } = judgement.onTheDay;
  if (claim.kind !== "gap" || cell?.includes(" in 100") || (shown && !hasKnownScale(shown.board))) return cell ?? "–";
  const hedge = claim.value > 0 && claim.hedge?.replace("-", " ");
  const share = `${inHundred(claim.value, shown?.board.scale)} ${contests(claim, shown?.board)} in 100`;
  return spaced(cell && `${cell}.`, "If true,", hedge, share);
}

type DatedCell = { text: string; day: Day | null };

function nowCell(checked: CheckedClaim): DatedCell {
  const [day, { onTheDay, now }] = [laterDay(checked), checked.judgement];
  if (!day) return { text: "–", day };
  if (now.label === onTheDay.label && now.cell === onTheDay.cell) return { text: "No change", day: null };
  return { text: `${labelled(now)} ${escapeText(now.cell ?? "")}`.trim(), day };
}

/** A day that all the rows share goes in the column's title, and otherwise each cell gives its own. */
function datedColumn(title: string, cells: readonly DatedCell[]): string[] {
  const days = unique(present(cells.map(({ day }) => day)));
  if (days.length === 1) return [`${title} (${spokenDay(days[0]!)})`, ...cells.map(({ text }) => text)];
  return [title, ...cells.map(({ text, day }) => (day ? `${text} (${spokenDay(day)})` : text))];
}

/** Every claim with its verdict on the day and now, and the words that they use. */
export function claimsTable(claims: readonly CheckedClaim[]): string {
  if (claims.length === 0) return "";
  const oneSubject = claims.every(({ who }) => who === claims[0]!.who) && claims[0]!.who;
  const named = claims.map(({ id, claim, statement }) =>
    link(escapeText(oneSubject ? statement : titleOf(claim)), `#claim-${id.toLowerCase()}`),
  );
  const then = claims.map(({ claim, judgement }) => ({ text: labelled(judgement.onTheDay), day: claim.date }));
  const figures = claims.map(evidenceCell).map(escapeText);
  const now = claims.map(nowCell);
  const columns = present([
    [oneSubject ? `${claims.length > 1 ? "Claims" : "Claim"} about ${escapeText(oneSubject)}` : "Claim", ...named],
    datedColumn("On the day", then),
    figures.some((cell) => cell !== "–") && ["The evidence", ...figures],
    now.some(({ day }) => day) && datedColumn("Now", now),
  ]);
  const rows = claims.map((_, index) => columns.map((column) => column[index + 1]!));
  const titles = columns.map(([title]) => ({ title: title! }));
  return joinParagraphs([table(titles, rows), terms(claims)]);
}
