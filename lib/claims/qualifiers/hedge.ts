import type { Hedge } from "../../checks/claim.ts";
import type { Mention } from "../mention.ts";

const HEDGE_WORDS: [Hedge, RegExp][] = [
  [
    "up-to",
    /(?:\b(?:up to|as (?:much|many|high) as|at most|within|(?:less|fewer) than|under|below)(?: an?| about| roughly)? |[<≤] ?|\d ?[-–] ?)$/i,
  ],
  [
    "over",
    /(?:\b(?:over|more than|at least|above|upwards of|north of|in excess of|exceed\w*|surpass\w*|past|cross\w*|br(?:eaks?|oke))(?: an?| the| new)? |[>≥] ?)$/i,
  ],
  [
    "about",
    /(?:\b(?:about|around|roughly|approx(?:imately|\.)?|nearly|almost|some|circa|close to|(?:shy|short) of|estimated(?: at)?)(?: an?)? |[~≈] ?)$/i,
  ],
];

const OR_MORE = /^(?:\+(?![-/\d])|(?: \w+){0,2} or (?:more|higher|better|above)\b)/;

export function hedgeOf({ sentence, figure, kind, before }: Mention): Hedge | null {
  // For a rank, "over" means "or better".
  if (kind === "rank") return /(?:^| )top$/.test(before) ? "over" : null;
  if (OR_MORE.test(sentence.slice(figure.end))) return "over";
  if (kind === "gap" && /(?<!from )NUM to$/.test(before)) return "up-to";
  const lead = sentence.slice(Math.max(0, figure.start - 24), figure.start);
  const hedge = HEDGE_WORDS.find(([, wording]) => wording.test(lead))?.[0] ?? null;
  // "1391 over 12,408 votes" says across how many.
  if (kind === "votes" && /(?:NUM|PCT|elo|points|rate|measured|tested)$/.test(before) && hedge === "over") return null;
  // "moved up to 1490" says where to.
  if (kind === "rating" && /[a-z]+(?:ed|s) up to$/.test(before)) return null;
  return hedge;
}
