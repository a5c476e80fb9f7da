import { EloAuditError } from "../base/errors.ts";
import { grouped } from "../base/format.ts";
import type { Row } from "../boards/board.ts";
import type { Profile } from "../profiles/profile.ts";
import type { PageText } from "../text/page.ts";
import { Dictionary } from "./dictionary.ts";
import type { FoundClaim } from "./found.ts";
import { engineClaims } from "./grammar/engine.ts";
import type { Place } from "./grammar/places.ts";
import { type Statement, statementsIn } from "./grammar/statements.ts";
import { paragraphsOf } from "./sketch/sentences.ts";
import { figureStating } from "./stated-value.ts";

/** About six hundred pages. */
const LONGEST_TEXT = 2_000_000;

/** "Rook is only 6th??" is surprise, and still a claim. */
const QUESTION = /(?<![?!])\?[^\w?!]{0,5}$|^\W*(?:is|are|does|did|can|will|how|why|what)\b.*\?\W{0,5}$/i;

export interface FindOptions {
  /** A board's row names. They find subjects that do not look like names, and without them no order is found. */
  names?: readonly string[] | undefined;
  /** For the names that prose gives to sites, boards and categories. */
  profiles?: readonly Profile[] | undefined;
}

const NOWHERE: Place = { terms: [], sure: false, scope: null, unexplained: [] };

/** A text's claims, in order. Each one's quote states its value, so it can stand in an audit. */
export function findStatements(text: PageText, dictionary: Dictionary): Statement[] {
  if (text.blocks.reduce((length, block) => length + block.text.length, 0) > LONGEST_TEXT) {
    const limit = `${grouped(LONGEST_TEXT)} characters`;
    throw new EloAuditError(`The text is over the limit of ${limit} for finding claims. Save the part that matters.`);
  }
  const statements = [...paragraphsOf(text, dictionary)].flatMap(([block, sentences]): Statement[] => {
    const results = engineClaims(block.text, block.page);
    const prose = sentences.filter(
      (each) => !QUESTION.test(each.text) && !(results.length > 0 && engineClaims(each.text, null).length > 0),
    );
    return [
      ...results.map((claim) => ({ claim, sentence: null, place: NOWHERE })),
      ...prose.flatMap((sentence) => statementsIn(sentence, dictionary)),
    ];
  });
  // "Tops the board at #1" is one claim, and so is a sentence that a page prints twice.
  const key = ({ claim: { kind, value, subject, rival, board, scope, quote }, place }: Statement): string =>
    JSON.stringify([
      kind,
      value,
      subject,
      rival,
      board,
      scope,
      quote,
      place.terms.filter(({ type }) => type === "part" || type === "setting"),
    ]);
  return [...new Map(statements.map((statement) => [key(statement), statement])).values()].filter(
    ({ claim: { quote, kind, value } }) => kind === "order" || figureStating(quote, kind, value!),
  );
}

/** The rating claims in a text, in order, as it spells them. */
export function findClaims(text: PageText, { names = [], profiles = [] }: FindOptions = {}): FoundClaim[] {
  const rows = names.map((name) => ({ name }) as Row);
  return findStatements(text, new Dictionary(rows, profiles)).map(({ claim }) => claim);
}
