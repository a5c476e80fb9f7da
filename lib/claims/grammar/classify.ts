import type { ClaimKind } from "../../checks/claim.ts";
import type { Cue, Cues } from "./cues/cue.ts";
import { gap } from "./cues/gap.ts";
import { rank } from "./cues/rank.ts";
import { rating } from "./cues/rating.ts";
import { size } from "./cues/size.ts";
import { votes } from "./cues/votes.ts";
import { winRate } from "./cues/win-rate.ts";
import { isExcluded } from "./exclusions.ts";
import { continues, leadsUpTo } from "./links.ts";
import type { Mention } from "./mention.ts";
import { isAtLeast } from "./topic.ts";

/** The first kind with a cue that fits decides. */
const KINDS: [ClaimKind, Cues][] = [
  ["votes", votes],
  ["gap", gap],
  ["rating", rating],
  ["win-rate", winRate],
  ["size", size],
  ["rank", rank],
];

function fits(cue: Cue, usual: RegExp, mention: Mention): boolean {
  return (
    (cue.is ?? usual).test(mention.token.symbol) &&
    isAtLeast(mention.topic, cue.topic) &&
    (cue.after?.test(mention.after) ?? true) &&
    (cue.before?.test(mention.before) ?? true) &&
    (cue.when?.(mention) ?? true)
  );
}

function applyCues(mentions: Mention[]): void {
  for (const mention of mentions)
    mention.kind ??=
      KINDS.find(([, { is, cues }]) => Object.values(cues).some((cue) => fits(cue, is, mention)))?.[0] ?? null;
}

/** A figure with no cue of its own takes the kind of the one that it is listed with. */
function applyLinks(mentions: Mention[]): void {
  const figures = mentions.filter(({ token }) => /^[A-Z]/.test(token.symbol));
  figures.forEach((later, index) => {
    const earlier = figures[index - 1];
    if (earlier?.kind && !later.kind && continues(earlier, later)) later.kind = earlier.kind;
    if (earlier && !earlier.kind && later.kind && leadsUpTo(earlier, later)) earlier.kind = later.kind;
  });
}

/** Gives each of a sentence's mentions its kind, or leaves it null. */
export function classify(mentions: Mention[]): void {
  const open = mentions.filter((mention) => !isExcluded(mention));
  applyCues(open);
  if (open.every(({ kind }) => kind === null || kind === "size")) return;
  // One claim is company enough for the sentence's other figures.
  for (const mention of open) if (mention.topic !== "ratings") mention.topic = "likely";
  applyCues(open);
  applyLinks(open);
}
