import { type Day, dayOf, spokenDay } from "../../base/days.ts";
import { counted, listOf } from "../../base/format.ts";
import { hasKnownScale } from "../../boards/board.ts";
import { titleOf } from "../../checks/summary.ts";
import type { Judgement, Verdict, VerdictOnDay } from "../../checks/verdict.ts";
import { contests, inHundred } from "../../checks/wording.ts";
import type { CheckedClaim } from "../../notebook/blocks/claim.ts";
import { hasInterval } from "../../ratings/gap.ts";
import { ELO_SCALE } from "../../ratings/score.ts";
import { editNote } from "../citations.ts";
import type { Ledger } from "../ledger.ts";
import { escapeText, link, table } from "../markdown-text.ts";
import { anchor, blockquote, joinParagraphs, shellWord, VERDICT_SIGNS } from "../wording.ts";
import { claimChart } from "./claim-chart.ts";

const MOST_HEADLINES = 3;
const LONGEST_REPEATED = 80;

/** The command that fetches the board which a verdict lacks. */
export function recoveryCommand({ url, day }: NonNullable<Judgement["wanted"]>): string {
  return `elo-audit snapshot ${shellWord(url)} --at ${day}`;
}

const labelled = ({ verdict, label }: VerdictOnDay): string => `**${VERDICT_SIGNS[verdict]} ${escapeText(label)}**`;

/** The day of the latest leaderboard, if that tells more than the one that the claim was held against. */
export function laterDay({ claim, judgement: { onTheDay, now } }: CheckedClaim): Day | null {
  const isNews = now.verdict !== onTheDay.verdict || now.shown?.reading.id !== onTheDay.shown?.reading.id;
  const day = now.shown && dayOf(now.shown.board.date ?? now.shown.reading.observed);
  return day && isNews && day >= (claim.date ?? day) ? day : null;
}

/** What the audit found, in a sentence a claim. */
export function headlines(claims: readonly CheckedClaim[]): string {
  const all = [...new Set(claims.map(({ headline }) => headline))];
  return all.length > MOST_HEADLINES ? tally(claims) : all.join(" ");
}

const TALLIED: Record<Verdict, [one: string, several: string]> = {
  holds: ["holds", "hold"],
  caveat: ["has a caveat", "have a caveat"],
  fails: ["fails", "fail"],
  unknown: ["cannot be decided", "cannot be decided"],
};

/** "4 claims checked: 1 holds and 3 fail. Now 4 fail." */
export function tally(claims: readonly CheckedClaim[]): string {
  const [then, now] = (["onTheDay", "now"] as const).map((when) => {
    const counts = Object.entries(TALLIED).flatMap(([verdict, words]) => {
      const count = claims.filter(({ judgement }) => judgement[when].verdict === verdict).length;
      return count > 0 ? [counted(count, ...words)] : [];
    });
    return listOf(counts);
  });
  return claims.length > 0
    ? `${counted(claims.length, "claim")} checked: ${then}.${now === then ? "" : ` Now ${now}.`}`
    : "";
}

/** What the headline's claim has come to since, if that is another verdict. Plain text. */
export function sequel(lead: CheckedClaim | undefined): string {
  if (!lead || !laterDay(lead)) return "";
  const { onTheDay, now } = lead.judgement;
  if (now.verdict === onTheDay.verdict) return "";
  return `${now.verdict === "fails" && onTheDay.verdict !== "unknown" ? "Things have changed since. " : ""}${now.reason}`;
}

/** A day that all the rows share goes in the column's title, and otherwise each cell gives its own. */
function datedColumn(title: string, cells: readonly { text: string; day: Day | null }[]): string[] {
  const days = new Set(cells.flatMap(({ day }) => day ?? []));
  const dated = (text: string, day?: Day | null): string => (day ? `${text} (${spokenDay(day)})` : text);
  if (days.size === 1) return [dated(title, [...days][0]), ...cells.map(({ text }) => text)];
  return [title, ...cells.map(({ text, day }) => dated(text, day))];
}

/** What a newcomer needs to read the table. */
function terms(claims: readonly CheckedClaim[]): string {
  if (claims.every(({ claim }) => claim.kind === "size" || claim.kind === "votes")) return "";
  const boards = claims.flatMap(({ judgement }) => judgement.now.shown?.board ?? []);
  const usualScale = boards.every((board) => board.scale === ELO_SCALE && hasKnownScale(board));
  const sentences = [
    "A leaderboard ranks rivals by how they fare head to head, and rates them in points, often called Elo.",
    usualScale &&
      "Only gaps matter: a lead of 100 points means winning about 64 times in 100, with a tie as half a win.",
    claims.some(({ judgement: { onTheDay, now } }) => [...onTheDay.rows, ...now.rows].some(hasInterval)) &&
      "The margin of error (±, “give or take”, or a range in brackets) is how far chance could have moved a figure.",
  ];
  return `*${sentences.filter(Boolean).join(" ")}*`;
}

/** What the leaderboard showed. A gap that it cannot show is still put into votes. */
function evidenceCell({ claim, judgement }: CheckedClaim): string {
  const { cell, shown } = judgement.onTheDay;
  if (claim.kind !== "gap" || cell?.includes(" in 100") || (shown && !hasKnownScale(shown.board))) return cell ?? "–";
  const hedge = claim.hedge && claim.value > 0 ? `${claim.hedge.replace("-", " ")} ` : "";
  const meaning = `If true, ${hedge}${inHundred(claim.value, shown?.board.scale)} ${contests(claim, shown?.board)} in 100`;
  return cell ? `${cell}. ${meaning}` : meaning;
}

/** Every claim with its verdict on the day and now, and the words that they use. */
export function claimsTable(claims: readonly CheckedClaim[]): string {
  if (claims.length === 0) return "";
  const oneSubject = new Set(claims.map(({ who }) => who)).size === 1 ? claims[0]!.who : null;
  const named = claims.map((checked) => {
    return link(
      escapeText(oneSubject ? checked.statement : titleOf(checked.claim)),
      `#claim-${checked.id.toLowerCase()}`,
    );
  });
  const then = claims.map(({ claim, judgement }) => ({ text: labelled(judgement.onTheDay), day: claim.date }));
  const figures = claims.map((checked) => escapeText(evidenceCell(checked)));
  const now = claims.map((checked) => {
    const [day, { onTheDay, now }] = [laterDay(checked), checked.judgement];
    if (!day) return { text: "–", day };
    if (now.label === onTheDay.label && now.cell === onTheDay.cell) return { text: "No change", day: null };
    return { text: `${labelled(now)} ${escapeText(now.cell ?? "")}`.trim(), day };
  });
  const columns = [
    [oneSubject ? `${claims.length > 1 ? "Claims" : "Claim"} about ${escapeText(oneSubject)}` : "Claim", ...named],
    datedColumn("On the day", then),
    ...(figures.some((cell) => cell !== "–") ? [["The evidence", ...figures]] : []),
    ...(now.some(({ day }) => day) ? [datedColumn("Now", now)] : []),
  ];
  const rows = claims.map((_, index) => columns.map((column) => column[index + 1]!));
  const titles = columns.map(([title]) => ({ title: title! }));
  return joinParagraphs([table(titles, rows), terms(claims)]);
}

function saying({ origin, source, shown }: CheckedClaim, ledger: Ledger): string {
  const where = escapeText(ledger.titleOf(source));
  if (origin.type === "typed")
    return `${ledger.linked({ shown, origin })}, typed in by the author from ${escapeText(origin.seen!.where)} (${where}).`;
  // Several claims often share one long quote.
  const again = origin.words.length > LONGEST_REPEATED && !ledger.isFirst(`quote ${ledger.idOf(origin)}`);
  const said = `${ledger.linked({ shown: again ? "From the passage quoted above" : `“${origin.words}”`, origin })} (${where})`;
  if (origin.status === "unread") return `${said}. **Unchecked:** the page has not been read.`;
  return origin.status === "edited" ? `${said}. **Since edited.** ${editNote(origin)}` : said;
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
  const { id, claim, meaning, judgement } = checked;
  const { verdict, reason, checks } = judgement.onTheDay;
  const day = claim.date ? ` · ${verdict === "unknown" ? "Claimed on " : ""}${spokenDay(claim.date)}` : "";
  const title = underHeading ? "" : `\\\n**${escapeText(titleOf(checked.claim))}**`;
  const asides = [meaning, checks.find(({ name }) => name === "other-categories")?.sentence];
  const paragraphs = [reason, ...asides.filter((aside) => aside && ledger.isFirst(aside))].map((words) =>
    escapeText(words!),
  );
  const card = blockquote(
    anchor(`claim-${id.toLowerCase()}`) + labelled(judgement.onTheDay) + day + title,
    saying(checked, ledger),
    `${joinParagraphs(paragraphs)} ${link("How this was checked", `#checks-${id.toLowerCase()}`)}.`,
  );
  return joinParagraphs([card, await claimChart(checked, ledger), latestCard(checked)]);
}
