import { EloAuditError } from "../../base/errors.ts";
import { didYouMean } from "../../base/nearest.ts";
import { BOARD_FUNCTIONS, VOTE_FUNCTIONS } from "./boards.ts";
import type { AuditFunction } from "./definition.ts";
import { ARITHMETIC_FUNCTIONS, PRINTING_FUNCTIONS } from "./numbers.ts";
import { RATING_FUNCTIONS } from "./ratings.ts";
import { SOURCE_FUNCTIONS } from "./sources.ts";

/** Everything that an expression can call, under the headings of docs/functions.md. */
export const FUNCTION_GROUPS: Record<string, AuditFunction[]> = {
  "Sources and quotes": SOURCE_FUNCTIONS,
  Boards: BOARD_FUNCTIONS,
  Votes: VOTE_FUNCTIONS,
  "Rating mathematics": RATING_FUNCTIONS,
  Arithmetic: ARITHMETIC_FUNCTIONS,
  Printing: PRINTING_FUNCTIONS,
};

const FUNCTIONS = new Map(Object.values(FUNCTION_GROUPS).flatMap((group) => group.map((each) => [each.name, each])));

export function functionNamed(name: string, argumentCount: number): AuditFunction {
  const found = FUNCTIONS.get(name);
  if (!found) {
    const hint = didYouMean(name, FUNCTIONS.keys());
    throw new EloAuditError(`there is no function named ${name}.${hint} docs/functions.md lists them.`);
  }
  const { signature, parameters, example } = found;
  const needed = parameters.filter(({ optional }) => !optional).length;
  if (argumentCount >= needed && (argumentCount <= parameters.length || signature.includes("…"))) return found;
  throw new EloAuditError(`wrong number of arguments for ${signature}. For example: ${example}`);
}
