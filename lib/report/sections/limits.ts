import { listOf } from "../../base/format.ts";
import type { CheckedClaim } from "../../notebook/blocks/claim.ts";
import type { SourceSummary } from "../../notebook/source-summary.ts";
import type { Disclosures } from "../../text/disclosures.ts";
import { escapeText } from "../markdown-text.ts";
import { bullets, section } from "../wording.ts";
import { claimTitle } from "./verdicts.ts";

const TOPICS: Record<keyof Disclosures, string> = {
  interval: "an interval",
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
    board?.rows.every(({ low }) => low === null) && "prints no intervals",
    board?.rows.every(({ votes }) => votes === null) && "gives no vote counts",
    board?.date === null && "states no date of its own that could be read",
  ].filter((lack) => typeof lack === "string");
  return [
    ...(topics.length > 0 ? [`Not found in the text of “${title}”: ${listOf(topics.map(([, words]) => words))}.`] : []),
    ...(lacks.length > 0 ? [`The board “${title}” ${listOf(lacks)}.`] : []),
  ];
}

export function undisclosedSection(sources: readonly SourceSummary[], claims: readonly CheckedClaim[]): string {
  const items = sources.flatMap((source) => undisclosed(source, claims));
  return section("What the sources do not disclose", bullets(items.map(escapeText)));
}

function titlesOf(sources: readonly SourceSummary[]): string {
  return listOf(sources.map(({ title }) => `“${title}”`));
}

function undecided(claims: readonly CheckedClaim[], sources: readonly SourceSummary[]): string[] {
  const unknown = claims.filter(({ judgement }) => judgement.onTheDay.verdict === "unknown");
  const internal = unknown.filter(({ claim }) => claim.pool === "internal");
  const others = unknown.filter((checked) => !internal.includes(checked));
  const makers = titlesOf(sources.filter(({ name }) => internal.some(({ source }) => source === name)));
  const asked =
    others.length > 1 ? "these claims were true when they were made" : "this claim was true when it was made";
  return [
    ...(internal.length > 0
      ? [
          `Whether the internal results in ${makers} are right. They may well be, but only the claimant has seen how they were produced.`,
        ]
      : []),
    ...(others.length > 0 ? [`Whether ${asked}. ${others.map(claimTitle).join("; ")}.`] : []),
  ];
}

export function cannotSaySection(sources: readonly SourceSummary[], claims: readonly CheckedClaim[]): string {
  const partial = titlesOf(sources.filter(({ board }) => board?.board.partial));
  const secondHand = sources.filter(({ readings }) =>
    readings.some(({ reading }) => /^(imported|transcribed|git)$/.test(reading.origin)),
  );
  const copied = secondHand.length === sources.length && sources.length > 1 ? "the sources" : titlesOf(secondHand);
  const items = [
    ...undecided(claims, sources),
    ...sources.flatMap(({ board }) => board?.fit?.warnings ?? []),
    partial && `Anything about the other rows of ${partial}. It has only some of them.`,
    secondHand.length > 0 && `That its copies of ${copied} match what the sites showed. Some or all are second-hand.`,
    sources.some(({ board }) => board) &&
      "What a rating means outside its own pool, or for your use. It measures the voters or games behind one board, on one date.",
  ];
  return section(
    "What this audit cannot say",
    bullets(items.filter((item): item is string => Boolean(item)).map(escapeText)),
  );
}
