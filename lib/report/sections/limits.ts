import { present } from "../../base/collections.ts";
import { listOf } from "../../base/format.ts";
import type { Board } from "../../boards/board.ts";
import type { CheckedClaim } from "../../notebook/blocks/claim.ts";
import type { Notebook } from "../../notebook/notebook.ts";
import type { SourceSummary } from "../../notebook/source-summary.ts";
import { IMPORTED_ORIGINS } from "../../snapshots/reading.ts";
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

const isSecondHand = ({ readings }: SourceSummary): boolean =>
  readings.some(({ reading }) => IMPORTED_ORIGINS.includes(reading.origin));

/** What the sources leave out, and what no source could show. */
export function limitsSection({ summaries: sources, claims }: Notebook): string {
  const titlesOf = (test: (source: SourceSummary) => unknown): string =>
    listOf(sources.filter(test).map(({ title }) => `“${title}”`));
  // What a typed excerpt or a fit lacks says nothing of what the site discloses.
  const lacking = (lacks: (board: Board) => boolean): string =>
    titlesOf(({ board: on }) => on && !on.fit && on.reading.origin !== "transcribed" && lacks(on.board));
  const internal = claims.filter(
    ({ claim, judgement }) => claim.pool === "internal" && judgement.onTheDay.verdict === "unknown",
  );
  const makers = titlesOf(({ name }) => internal.some(({ source }) => source === name));
  const noMargins = lacking(({ rows }) => rows.every(({ low }) => low === null));
  const noVotes = lacking(({ rows }) => rows.every(({ votes }) => votes === null));
  const undated = lacking(({ date }) => date === null);
  const partial = titlesOf(({ board }) => board?.board.partial);
  const copied = sources.length > 1 && sources.every(isSecondHand) ? "the sources" : titlesOf(isSecondHand);
  const items = present([
    makers &&
      `The private test results in ${makers} may well be right, but nobody outside can see how they were produced.`,
    ...sources.map((source) => undisclosed(source, claims)),
    noMargins && `No margins of error are given by ${noMargins}.`,
    noVotes && `No vote counts are given by ${noVotes}.`,
    undated && `No date was found on the last copy of ${undated}, so it goes by the day it was read.`,
    ...sources.flatMap(({ board }) => board?.fit?.warnings ?? []),
    partial && `Only part of ${partial} was to hand, so nothing here speaks for the rest of the list.`,
    copied && `This report relies on second-hand copies of ${copied}, which could differ from the originals.`,
    sources.some(({ board }) => board) &&
      "A rating sums up the results behind one leaderboard on one date. It cannot be set against another leaderboard’s, and it does not say which is best for your own needs.",
  ]);
  return section("What the evidence cannot tell", bullets(items.map(escapeText)));
}
