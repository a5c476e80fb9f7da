import { counted, listOf } from "../../base/format.ts";
import type { Judgement, Verdict } from "../../checks/verdict.ts";
import type { CheckedClaim } from "../../notebook/blocks/claim.ts";
import { editNote } from "../citations.ts";
import type { Ledger } from "../ledger.ts";
import { escapeText, fence, link } from "../markdown-text.ts";
import { blockquote, section, VERDICT_LABELS } from "../wording.ts";
import { verdictCharts } from "./verdict-charts.ts";

const STILL: Record<Verdict, string> = {
  holds: "still holds",
  caveat: "still a caveat",
  fails: "still fails",
  unknown: "still unknown",
};

/** The claim in a few words. Several claims often share one quote. */
export function claimTitle({ claim, shown, topic }: CheckedClaim): string {
  const { kind, value, subject, rival, hedge, scope } = claim;
  const hedged = (figure: string): string => (hedge ? `${hedge.replace("-", " ")} ${figure}` : figure);
  const [figure, size] = [hedged(shown), hedged(shown.replace("−", ""))];
  const against = rival ? ` against ${rival}` : "";
  const statement = {
    rating: `a rating of ${figure}`,
    gap: `a gap of ${figure} points${against}`,
    rank: `rank ${shown}${hedge === "over" ? " or better" : ""}`,
    "win-rate": `a win rate of ${figure}${against}`,
    order: `ahead of ${rival}`,
    votes: `${figure} votes`,
    size: `${size} ${value < 0 ? "smaller" : "larger"}${rival ? ` than ${rival}` : ""}`,
  }[kind];
  const asides = [topic, scope].filter(Boolean).join(", ");
  const title = `${subject ? `${subject}: ` : ""}${statement}${asides && ` (${asides})`}`;
  return subject ? title : title[0]!.toUpperCase() + title.slice(1);
}

/** The command that fetches the board which a verdict lacks, safe to paste into a shell. */
export function recoveryCommand({ url, day }: NonNullable<Judgement["wanted"]>): string {
  const address = /^[\w:/.%@+=,-]+$/.test(url) ? url : `'${url.replaceAll("'", "'\\''")}'`;
  return `elo-audit snapshot ${address} --at ${day}`;
}

function saying({ origin, source, claim, shown }: CheckedClaim, ledger: Ledger): string {
  const where = escapeText(`${ledger.titleOf(source)}, ${claim.date ?? "undated"}`);
  if (origin.type === "typed") return `${ledger.linked({ shown, origin })}, transcribed from a picture (${where}).`;
  const said = `${ledger.linked({ shown: `“${origin.words}”`, origin })} (${where})`;
  if (origin.status === "unread") return `${said} **Unread:** the quote has not been checked against the page.`;
  return origin.status === "edited" ? `${said} **Since edited.** ${editNote(origin)}` : said;
}

/** Only what the latest reading adds. A figure that was true on its day and has since moved did not "fail". */
function latestLine({ onTheDay, now }: Judgement): string | null {
  const same = now.verdict === onTheDay.verdict;
  if (same && now.shown?.reading.id === onTheDay.shown?.reading.id) return null;
  const lapsed = now.verdict === "fails" && (onTheDay.verdict === "holds" || onTheDay.verdict === "caveat");
  const state = same ? STILL[now.verdict] : lapsed ? "no longer true" : now.verdict;
  const news = now.reason === onTheDay.reason ? "" : now.reason.replace(onTheDay.checks[0]!.sentence, "").trim();
  return `**On the latest reading: ${state}.** ${escapeText(news)}`.trimEnd();
}

function card(checked: CheckedClaim, ledger: Ledger): string {
  const { onTheDay, wanted } = checked.judgement;
  return blockquote(
    `**${VERDICT_LABELS[onTheDay.verdict]}**\\\n**${escapeText(claimTitle(checked))}**`,
    saying(checked, ledger),
    `${escapeText(onTheDay.reason)} ${link("See the checks", `#claim-${checked.id.toLowerCase()}`)}.`,
    latestLine(checked.judgement),
    wanted && `A reading of the board from ${wanted.day} could decide it. To take one from the Wayback Machine:`,
    wanted && fence(recoveryCommand(wanted), "sh"),
  );
}

const TALLIED: Record<Verdict, [one: string, several: string]> = {
  holds: ["holds", "hold"],
  caveat: ["has a caveat", "have a caveat"],
  fails: ["fails", "fail"],
  unknown: ["cannot be decided", "cannot be decided"],
};

/** "4 claims checked: 1 holds and 3 fail." */
export function tally(claims: readonly CheckedClaim[]): string {
  const counts = Object.entries(TALLIED).flatMap(([verdict, words]) => {
    const count = claims.filter(({ judgement }) => judgement.onTheDay.verdict === verdict).length;
    return count > 0 ? [counted(count, ...words)] : [];
  });
  return claims.length > 0 ? `${counted(claims.length, "claim")} checked: ${listOf(counts)}.` : "";
}

export async function verdictsSection(claims: readonly CheckedClaim[], ledger: Ledger): Promise<string> {
  return section(
    "Verdicts",
    claims.length > 2 && tally(claims),
    ...claims.map((claim) => card(claim, ledger)),
    ...(await verdictCharts(claims, ledger)),
  );
}
