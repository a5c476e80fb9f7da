import { listOf } from "../../base/format.ts";
import type { CheckedClaim } from "../../notebook/blocks/claim.ts";
import type { SourceSummary } from "../../notebook/source-summary.ts";
import type { Disclosures } from "../../text/disclosures.ts";
import { escapeText } from "../markdown-text.ts";
import { bullets, section } from "../wording.ts";

const TOPICS: Record<keyof Disclosures, string> = {
  interval: "a margin of error",
  votes: "the number of votes",
  voters: "who voted",
  ties: "how ties were counted",
  method: "how the ratings were computed",
};

function undisclosed({ name, title, board: on }: SourceSummary, claims: readonly CheckedClaim[]): string[] {
  const disclosures = claims.find(({ source, claim }) => source === name && claim.kind !== "size")?.disclosures;
  const topics = Object.entries(TOPICS).filter(([topic]) => disclosures && !disclosures[topic as keyof Disclosures]);
  // What a typed excerpt or a fit lacks says nothing of what the site discloses.
  const board = on && !on.fit && on.reading.origin !== "transcribed" ? on.board : null;
  const lacks = [
    board?.rows.every(({ low }) => low === null) && "prints no margins of error",
    board?.rows.every(({ votes }) => votes === null) && "gives no vote counts",
    board?.date === null && "states no date of its own that could be read",
  ].filter((lack) => typeof lack === "string");
  return [
    ...(topics.length > 0 ? [`Not found in the text of “${title}”: ${listOf(topics.map(([, words]) => words))}.`] : []),
    ...(lacks.length > 0 ? [`The leaderboard “${title}” ${listOf(lacks)}.`] : []),
  ];
}

function titlesOf(sources: readonly SourceSummary[]): string {
  return listOf(sources.map(({ title }) => `“${title}”`));
}

function undecided(claims: readonly CheckedClaim[], sources: readonly SourceSummary[]): string | null {
  const internal = claims.filter(
    ({ claim, judgement }) => claim.pool === "internal" && judgement.onTheDay.verdict === "unknown",
  );
  const makers = titlesOf(sources.filter(({ name }) => internal.some(({ source }) => source === name)));
  return (
    makers &&
    `The private test results in ${makers} may well be right, but nobody outside can see how they were produced.`
  );
}

/** What the sources leave out, and what no source could show. */
export function limitsSection(sources: readonly SourceSummary[], claims: readonly CheckedClaim[]): string {
  const partial = titlesOf(sources.filter(({ board }) => board?.board.partial));
  const secondHand = sources.filter(({ readings }) =>
    readings.some(({ reading }) => /^(imported|transcribed|git)$/.test(reading.origin)),
  );
  const copied = secondHand.length === sources.length && sources.length > 1 ? "the sources" : titlesOf(secondHand);
  const items = [
    undecided(claims, sources),
    ...sources.flatMap((source) => undisclosed(source, claims)),
    ...sources.flatMap(({ board }) => board?.fit?.warnings ?? []),
    partial && `Only part of ${partial} was to hand, so nothing here speaks for the rest of the list.`,
    secondHand.length > 0 &&
      `This report relies on second-hand copies of ${copied}, which could differ from the originals.`,
    sources.some(({ board }) => board) &&
      "A rating sums up the results behind one leaderboard on one date. It cannot be set against another leaderboard’s, and it does not say which is best for your own needs.",
  ];
  return section("What the evidence cannot tell", bullets(items.flatMap((item) => (item ? [escapeText(item)] : []))));
}
