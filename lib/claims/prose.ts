import { figuresIn } from "../text/numerals.ts";
import { classify } from "./classify.ts";
import type { FoundClaim } from "./found.ts";
import type { KnownNames } from "./known-names.ts";
import { type Mention, mentionsIn } from "./mention.ts";
import { internalSignIn, isExpected } from "./qualifiers/basis.ts";
import { directionOf } from "./qualifiers/direction.ts";
import { hedgeOf } from "./qualifiers/hedge.ts";
import { isPast } from "./qualifiers/past.ts";
import { categoriesIn, scopeOf } from "./qualifiers/scope.ts";
import { unexplainedIn } from "./qualifiers/unexplained.ts";
import { boardOf } from "./roles/board.ts";
import { castOf, isBystander } from "./roles/cast.ts";
import { rivalOf } from "./roles/rival.ts";
import { subjectOf } from "./roles/subject.ts";
import { readSentence } from "./sketch.ts";
import { asSize } from "./stated-value.ts";
import type { Token } from "./tokens.ts";
import { topicOf } from "./topic.ts";
import { holding } from "./words.ts";

const PRONOUN = holding("it|its|(?:this|our|new) (?:new |latest )?(?:release|version|model|update|engine)|^model");
const WITH_RIVAL = ["gap", "win-rate", "size"];

/** What a sentence takes from the text around it. */
export interface Setting {
  /** The sentence before was about ratings. */
  afterRatings: boolean;
  /** Who "it" would be. */
  antecedent: () => string | null;
  /** The paragraph's sign of an internal evaluation. */
  internal: string | null;
  /** The heading and the sentence before. */
  leadIn: string;
  page: number | null;
}

function measure({ kind, sentence, figure, token }: Mention, sign: number): Pick<FoundClaim, "value" | "interval"> {
  if (kind === "size") return { value: asSize(sentence, figure)!.value, interval: null };
  const { interval = null } = token;
  if (kind !== "gap" || sign > 0) return { value: figure.value, interval };
  return { value: 0 - figure.value, interval: interval && [0 - interval[1], 0 - interval[0]] };
}

/** The grammar's steps, in order: tokens and names, then each figure's kind, then its roles and qualifiers. */
export function claimsInSentence(sentence: string, known: KnownNames, setting: Setting): FoundClaim[] {
  const figures = figuresIn(sentence);
  if (figures.length === 0) return [];
  const tokens = readSentence(sentence, known, figures);
  const mentions = mentionsIn(sentence, tokens, topicOf(sentence, tokens, setting.afterRatings));
  classify(mentions);
  const claimed = mentions.filter(({ kind }) => kind !== null);
  const cast = claimed.length > 0 ? castOf(tokens) : [];
  let direction = 1;
  const claims = claimed.map((mention, position): Omit<FoundClaim, "unexplained"> => {
    const kind = mention.kind!;
    const limit = claimed[position + 1]?.index ?? tokens.length;
    if (kind === "gap") direction = directionOf(mention, direction);
    const named = subjectOf(mention, cast);
    const subject = named ?? (kind !== "votes" && PRONOUN.test(mention.before) ? setting.antecedent() : null);
    const { value, interval } = measure(mention, direction);
    const board = boardOf(mention);
    return {
      kind,
      value,
      subject,
      rival: WITH_RIVAL.includes(kind) ? rivalOf(mention, cast, subject, limit) : null,
      interval,
      board,
      quote: sentence,
      hedge: hedgeOf(mention),
      scope: scopeOf(mention, claimed[0]!.index, limit),
      internal: internalSignIn(sentence) ?? (board ? null : setting.internal),
      expected: kind === "win-rate" && isExpected(mention),
      past: isPast(mention),
      impliedSubject: subject !== named,
      page: setting.page,
    };
  });
  if (claims.length === 0) return [];
  const names = claims.flatMap(({ subject, rival, board }) => [subject, rival, board]);
  const isRead = (token: Token): boolean =>
    names.includes(token.text) ||
    claimed.some((mention) => mention.token === token) ||
    cast.some((name) => tokens[name.index] === token && isBystander(name, tokens)) ||
    claims.some(({ scope }) => scope?.toLowerCase().includes(token.text.toLowerCase()));
  const unexplained = [...unexplainedIn(sentence, tokens, isRead), ...categoriesIn(setting.leadIn)];
  return claims.map((claim) => ({ ...claim, unexplained }));
}
