import { EloAuditError } from "../base/errors.ts";
import { grouped } from "../base/format.ts";
import type { PageText, TextBlock } from "../text/page.ts";
import { sentencesIn } from "../text/sentences.ts";
import { engineClaims } from "./engine.ts";
import type { FoundClaim } from "./found.ts";
import { KnownNames } from "./known-names.ts";
import { claimsInSentence } from "./prose.ts";
import { internalSignIn } from "./qualifiers/basis.ts";
import { castOf } from "./roles/cast.ts";
import { readSentence } from "./sketch.ts";
import { figureStating } from "./stated-value.ts";
import { isAboutRatings } from "./topic.ts";

/** About six hundred pages. */
const LONGEST_TEXT = 2_000_000;

const QUESTION = /\?\W{0,5}$/;
const THIS_RELEASE = /\bthis (?:new )?(?:release|version)/i;

export interface FindOptions {
  /** A board's row names, which help to find subjects that do not look like names. */
  names?: readonly string[] | undefined;
}

/** Who "it" is: the subject of the sentence before. "This release" is what the title names. */
function antecedent(sentence: string, previous: string, title: string, known: KnownNames): string | null {
  if (THIS_RELEASE.test(sentence)) return castOf(readSentence(title.slice(0, 200), known))[0]?.text ?? null;
  return castOf(readSentence(previous, known)).find(({ part }) => part === "subject")?.text ?? null;
}

function claimsInBlock(
  { text, kind, page }: TextBlock,
  heading: string,
  title: string,
  known: KnownNames,
): FoundClaim[] {
  const results = engineClaims(text, page);
  if (kind === "code") return results;
  const internal = internalSignIn(text);
  const prose = sentencesIn(text).flatMap((sentence, index, sentences) => {
    if (QUESTION.test(sentence) || (results.length > 0 && engineClaims(sentence, page).length > 0)) return [];
    const previous = sentences[index - 1] ?? "";
    return claimsInSentence(sentence, known, {
      afterRatings: isAboutRatings(previous),
      antecedent: () => antecedent(sentence, previous, title, known),
      internal,
      leadIn: `${heading} ${previous}`,
      page,
    });
  });
  return [...results, ...prose];
}

/** "Tops the board at #1" is one claim, and so is a sentence that a page prints twice. */
function withoutRepeats(claims: FoundClaim[]): FoundClaim[] {
  const key = ({ kind, value, subject, rival, board, scope, quote }: FoundClaim): string =>
    JSON.stringify([kind, value, subject, rival, board, scope, quote]);
  return [...new Map(claims.map((claim) => [key(claim), claim])).values()];
}

/** The rating claims in a text, in order. Each one's quote states its value, so it can stand in an audit. */
export function findClaims({ blocks, title }: PageText, { names = [] }: FindOptions = {}): FoundClaim[] {
  if (blocks.reduce((length, { text }) => length + text.length, 0) > LONGEST_TEXT) {
    const limit = `${grouped(LONGEST_TEXT)} characters`;
    throw new EloAuditError(`The text is over the limit of ${limit} for finding claims. Save the part that matters.`);
  }
  const known = new KnownNames(names);
  let heading = "";
  const claims = blocks.flatMap((block) => {
    const found = claimsInBlock(block, block.kind === "heading" ? "" : heading, title ?? "", known);
    // A line that ends in a colon heads the list after it.
    if (block.kind === "heading" || block.text.endsWith(":")) heading = block.text.slice(-200);
    return found;
  });
  return withoutRepeats(claims).filter(({ quote, kind, value }) => figureStating(quote, kind, value));
}
