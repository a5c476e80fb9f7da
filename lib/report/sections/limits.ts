import { listOf } from "../../base/format.ts";
import type { Board } from "../../boards/board.ts";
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

function undisclosed({ name, title }: SourceSummary, claims: readonly CheckedClaim[]): string | false {
  const disclosures = claims.find(({ source, claim }) => source === name && claim.kind !== "size")?.disclosures;
  const topics = Object.entries(TOPICS).filter(([topic]) => disclosures && !disclosures[topic as keyof Disclosures]);
  return topics.length > 0 && `Not found in the text of “${title}”: ${listOf(topics.map(([, words]) => words))}.`;
}

/** What a leaderboard may leave out, and how that is said of those that do. */
const LACKS: [(board: Board) => boolean, (titles: string) => string][] = [
  [({ rows }) => rows.every(({ low }) => low === null), (titles) => `No margins of error are given by ${titles}.`],
  [({ rows }) => rows.every(({ votes }) => votes === null), (titles) => `No vote counts are given by ${titles}.`],
  [
    ({ date }) => date === null,
    (titles) => `No date was found on the last copy of ${titles}, so it goes by the day it was read.`,
  ],
];

function lacking(sources: readonly SourceSummary[]): string[] {
  // What a typed excerpt or a fit lacks says nothing of what the site discloses.
  const read = sources.filter(({ board: on }) => on && !on.fit && on.reading.origin !== "transcribed");
  return LACKS.map(([lacks, sentence]) => {
    const titles = titlesOf(read.filter(({ board: on }) => lacks(on!.board)));
    return titles && sentence(titles);
  });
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
    ...sources.map((source) => undisclosed(source, claims)),
    ...lacking(sources),
    ...sources.flatMap(({ board }) => board?.fit?.warnings ?? []),
    partial && `Only part of ${partial} was to hand, so nothing here speaks for the rest of the list.`,
    secondHand.length > 0 &&
      `This report relies on second-hand copies of ${copied}, which could differ from the originals.`,
    sources.some(({ board }) => board) &&
      "A rating sums up the results behind one leaderboard on one date. It cannot be set against another leaderboard’s, and it does not say which is best for your own needs.",
  ];
  return section("What the evidence cannot tell", bullets(items.flatMap((item) => (item ? [escapeText(item)] : []))));
}
