import { figuresIn } from "../../text/numerals.ts";
import type { FoundClaim } from "../found.ts";
import { intervalAfter } from "../sketch/intervals.ts";

const SIGNATURE = /\b(?:LOS|LLR|SPRT|nElo|Ptnml|DrawRatio|Elo difference:)|\bElo +\| +[-+]?\d/i;
const PAIRING_OR_RESULT =
  /\b(?:Score|Results) of (?<subject>[^\n:]{1,60}?) vs\.? (?<rival>[^\n:(]{1,60}?) ?[:(]|(?<!normali[sz]ed )\bElo(?: diff(?:erence)?)? {0,8}[:|=] {0,8}[-+]?[\d.]{1,9} {0,3}(?:\+\/?-|±) {0,3}[\d.]{0,8}\d/gi;

/** Results as cutechess, fastchess, OpenBench and Fishtest print them. The first engine named is the subject. */
export function engineClaims(text: string, page: number | null): FoundClaim[] {
  if (!SIGNATURE.test(text)) return [];
  const claims = new Map<string, FoundClaim>();
  let pairing: Record<string, string> = {};
  for (const { 0: printed, groups } of text.matchAll(PAIRING_OR_RESULT)) {
    if (groups!.subject) pairing = groups!;
    const quote = printed.replace(/ +/g, " ");
    const figure = groups!.subject ? undefined : figuresIn(quote)[0];
    if (!figure) continue;
    claims.set(quote, {
      kind: "gap",
      value: figure.value,
      subject: pairing.subject ?? null,
      rival: pairing.rival ?? null,
      interval: intervalAfter(quote, figure)?.bounds ?? null,
      board: null,
      quote,
      hedge: null,
      scope: null,
      internal: "engine test output",
      expected: false,
      past: false,
      impliedSubject: false,
      unexplained: [],
      page,
    });
  }
  return [...claims.values()];
}
