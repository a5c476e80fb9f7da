import { EloAuditError } from "../../base/errors.ts";
import { didYouMean } from "../../base/nearest.ts";
import { ARITHMETIC_FUNCTIONS } from "./arithmetic.ts";
import { BOARD_FUNCTIONS, VOTE_FUNCTIONS } from "./boards.ts";
import { COMPARING_FUNCTIONS } from "./comparing.ts";
import type { AuditFunction } from "./definition.ts";
import { PRINTING_FUNCTIONS } from "./printing.ts";
import { RATING_SYSTEM_FUNCTIONS } from "./rating-systems.ts";
import { RATING_FUNCTIONS } from "./ratings.ts";
import { SOURCE_FUNCTIONS } from "./sources.ts";

/** Everything that an expression can call, under the headings of docs/functions.md. */
export const FUNCTION_GROUPS: Record<string, AuditFunction[]> = {
  "Sources and quotes": SOURCE_FUNCTIONS,
  Boards: [...BOARD_FUNCTIONS, ...COMPARING_FUNCTIONS],
  Votes: VOTE_FUNCTIONS,
  "Rating mathematics": [...RATING_FUNCTIONS, ...RATING_SYSTEM_FUNCTIONS],
  Arithmetic: ARITHMETIC_FUNCTIONS,
  Printing: PRINTING_FUNCTIONS,
};

const FUNCTIONS = new Map(Object.values(FUNCTION_GROUPS).flatMap((group) => group.map((each) => [each.name, each])));

export function signatureOf({ name, parameters }: AuditFunction): string {
  const written = parameters.map(({ name, optional, fallback, repeats }) => {
    if (repeats) return `${name}…`;
    return fallback === undefined ? name + (optional ? "?" : "") : `${name} = ${JSON.stringify(fallback)}`;
  });
  return `${name}(${written.join(", ")})`;
}

export function functionNamed(name: string, argumentCount: number): AuditFunction {
  const found = FUNCTIONS.get(name);
  if (!found) {
    const hint = didYouMean(name, FUNCTIONS.keys());
    throw new EloAuditError(`there is no function named ${name}.${hint} docs/functions.md lists them.`);
  }
  const needed = found.parameters.filter(({ optional }) => !optional).length;
  const most = found.parameters.at(-1)?.repeats ? Infinity : found.parameters.length;
  if (argumentCount >= needed && argumentCount <= most) return found;
  throw new EloAuditError(`wrong number of arguments for ${signatureOf(found)}. For example: ${found.example}`);
}
