import { byEach, present } from "../../base/collections.ts";
import { type Day, dayOf } from "../../base/days.ts";
import { CLOSE } from "../../checks/outcomes.ts";
import { fence } from "../../report/markdown-text.ts";
import { claimBlock, type DraftedClaim } from "./claim-block.ts";
import { type DraftSource, UNTITLED } from "./leaderboards.ts";

// Every sentence here is made of live values, so that it stays true whatever a later reading shows.

const TOP_ROWS = 5;
const MOST_EVENTS = 5;

/** What a launch is remembered by, most first. */
const KINDS_BY_INTEREST = ["gap", "rank", "rating", "order", "win-rate", "votes", "size"];

const live = (expression: string): string => `\`= ${expression}\``;

const nameOf = ({ source }: DraftSource): string => source.replaceAll("-", "_");

const PODIUM = 3;

/** Lower is bigger news: what is false, what is true only of a variant or a setting, whatever else was decided, a quibble. */
function newsOrder({ claim, judgement: { onTheDay } }: DraftedClaim): number[] {
  const isHalfTrue = onTheDay.verdict === "caveat" && Boolean(claim.variant || claim.usual);
  const isQuibble = onTheDay.label === CLOSE.label;
  const isDecided = onTheDay.verdict !== "unknown" && !isQuibble;
  return [
    [onTheDay.verdict === "fails", isHalfTrue, isDecided, isQuibble, true].indexOf(true),
    Number(!(claim.named ?? claim.subject)),
    Number(Boolean(claim.category) || (claim.kind === "gap" && claim.value < 0)),
    claim.kind === "rank" && claim.value <= PODIUM ? -1 : KINDS_BY_INTEREST.indexOf(claim.kind),
  ];
}

/** The claim that the headline and the opening are about. Of equals, the post's first. */
export function leadingClaim(claims: readonly DraftedClaim[]): DraftedClaim | undefined {
  return claims.toSorted(byEach(newsOrder))[0];
}

export const headlineOf = ({ id }: DraftedClaim): string => live(`${id}.headline`);

/** "The Code Arena leaderboard", unless the title is more than a bare name. */
const spokenOf = (source: DraftSource): string =>
  /board|^the |’s |:| with(?:out)? /i.test(source.title)
    ? live(nameOf(source))
    : `The ${live(nameOf(source))} leaderboard`;

/** What was claimed, what the board showed, and what that means. Where the claim is in doubt, the post speaks for itself. */
export function openingOf(lead: DraftedClaim, sources: readonly DraftSource[]): string {
  const { id, claim, topic, found, judgement } = lead;
  const its = (field: string): string => live(`${id}.${field}`);
  const post = claim.date ? `On ${its("day")} a post` : "A post";
  const isUnknown = judgement.onTheDay.verdict === "unknown";
  if (isUnknown && (claim.doubt || claim.pool === "unstated"))
    return `${post} said: ${its("quote")}${/[.!?]$/.test(found.quote) ? "" : "."} ${its("reason")}`;
  const own = !isUnknown && sources.find(({ source }) => source === claim.pool);
  // A topic may have named the board already.
  const board = own && (topic === own.title ? "That leaderboard" : spokenOf(own));
  const answer = board ? `${board} ${its("showed")}.` : its("reason");
  return `${post} said that ${its("who")} ${its("said")}. ${answer} ${its("meaning")}`;
}

const STYLE_CONTROL = "*“Style control” is the site’s way of discounting the length and formatting of answers.*";

/** A heading and a block for each claim. A setting is explained after the first claim that is checked under it. */
export function claimSections(
  claims: readonly DraftedClaim[],
  sources: readonly DraftSource[],
  date: Day | null,
): string[] {
  const styled = claims.find(({ claim }) =>
    sources.some(({ source, title }) => source === claim.pool && /style control/i.test(title)),
  );
  return claims.flatMap((each) => [
    `## ${live(`${each.id}.title`)}`,
    claimBlock(each, date),
    ...(each === styled ? [STYLE_CONTROL] : []),
  ]);
}

/** It names no row, so that it still builds when a later reading has lost one. */
export function topSection(source: DraftSource): string {
  const { day, reading } = source.opened;
  const board = day ? `on(${nameOf(source)}, "${[day, dayOf(reading.observed)].sort()[1]}")` : nameOf(source);
  return `## ${source.title === UNTITLED ? "The top of the leaderboard" : `The top of ${live(nameOf(source))}`}\n\n${fence(`board: ${board}\nrows: ${TOP_ROWS}`, "table")}`;
}

/** The leading claim's figure then and now, and its board's story from the reading that the claim was held against. */
export function movementSection(
  { id, claim, compare, judgement }: DraftedClaim,
  sources: readonly DraftSource[],
): string {
  const source = [claim.pool, ...compare].map((name) => sources.find((each) => each.source === name)).find(Boolean);
  if (!source) return "";
  const { shown } = judgement.onTheDay;
  const from = dayOf((shown?.source === source.source ? shown.reading : source.opened.reading).observed);
  // A column of ranks under another setting has no ratings to tell a story by.
  const story = !source.extra && fence(`board: ${nameOf(source)}\nfrom: ${from}\nrows: ${MOST_EVENTS}`, "story");
  return present(["## How the leaderboard has moved", live(`${id}.movement`), story]).join("\n\n");
}
