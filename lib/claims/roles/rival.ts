import type { Mention } from "../mention.ts";
import { AGAINST, BEATS, holding, TRAILS, words } from "../words.ts";
import type { Name } from "./cast.ts";

const COMPARES = holding(AGAINST);
const COMPARES_WITH_IT = holding("(?:than|over|against|of|behind) (?:it|him|her|them)");
const PASSES_ON_THE_WAY = new RegExp(
  `^[^,]*(?:,| and| to) ${words(2)}(?:${BEATS}|${TRAILS}|ahead of|behind|above|below|past) NAME`,
);

/** The other side of a gap, a win rate or a size. `limit` is the place where the sentence's next claim starts. */
export function rivalOf(
  { kind, index, before, after }: Mention,
  cast: Name[],
  subject: string | null,
  limit: number,
): string | null {
  const others = cast.filter(({ text }) => text !== subject);
  const rivals = others.filter(({ part }) => part === "rival");
  const earlier = rivals.findLast((name) => name.index < index);
  const later = rivals.find((name) => name.index > index);
  const clause = after.split(/ ?[,;(—] | and | (?:NUM|PCT) /)[0]!;
  const compares = COMPARES.test(clause);
  // "beats Rook by 30 Elo, ahead of Saga too" is about Rook.
  const beaten = others.find((name) => name.index === index - 2 && (name.part === "rival" || before.endsWith("by")));
  if (beaten && /(?:by|in|with)$/.test(before)) return beaten.text;
  // "gains 14 points, overtaking Saga" does not say by how much.
  if (kind === "gap" && !compares && PASSES_ON_THE_WAY.test(after)) return earlier?.text ?? null;
  if (later && (later.index < limit || /ORD (?:placed?|ranked) NAME/.test(clause))) return later.text;
  if (COMPARES_WITH_IT.test(clause)) return others.findLast((name) => name.index < index)?.text ?? null;
  // "than the previous release" is a rival with no name.
  return compares ? null : ((earlier ?? later)?.text ?? null);
}
