import { sketchOf, type Token } from "./tokens.ts";
import { ending, POINTS, PREPOSITION, starting, VERB } from "./words.ts";

export const BOARD_WORD =
  /arena|board|\bladder\b|-to-|bench|\beval|[a-z-]eval\b|\bindex\b|rankings?\b|\b(?:lmsys|fide|uscf|ccrl|cegt|fifa|lichess|codeforces|artificial analysis)\b/i;
const BOARD_BEFORE = ending(
  `(?<!(?:improv|gain|buil|bas|clos|advanc)[a-z]* )on|atop|according to|(?:ORD|NUM|${POINTS}|elo|rate|place|spot|votes) in|enter(?:s|ed|ing)|join(?:s|ed)|top of`,
);
const BOARD_AFTER = starting(
  `(?:'s )?(?:(?!${VERB} |${PREPOSITION} |top )[a-z]+ (?:to [a-z]+ )?){0,2}(?:leaderboards?|board|rankings|arena(?! (?:score|elo|rating))|benchmark|ladder|category|rating list)|table|list|chart`,
);
const LEAD_ON = ending(`(?:elo|${POINTS}|NUM) (?:lead|edge|advantage|up|down) on`);
const TOPS = ending("top(?:s|ped|ping)");

/** Whether the name at `index` is a leaderboard's, not a row's. */
export function isBoard(tokens: Token[], index: number): boolean {
  const { text } = tokens[index]!;
  if (BOARD_WORD.test(text)) return true;
  // "Mosaic 2 is 41 points up on Mosaic 1"
  const family = (name: string): string => name.split(/[ -]/)[0]!;
  if (tokens.slice(0, index).some((token) => token.symbol === "NAME" && family(token.text) === family(text)))
    return false;
  const before = sketchOf(tokens.slice(Math.max(0, index - 3), index));
  const after = sketchOf(tokens.slice(index + 1, index + 7));
  if (LEAD_ON.test(before) && /\d/.test(text)) return false;
  if (BOARD_BEFORE.test(before) || (/^elo NUM/.test(after) && /(?:and|,|:)$/.test(before))) return true;
  const heads = TOPS.test(before) ? !/^by/.test(after) : before.endsWith("leads") && /^(?:at|with) NUM/.test(after);
  if (heads && !/\d/.test(text)) return true;
  return BOARD_AFTER.test(after);
}

/** The "Hard Prompts" of "#2 in Hard Prompts on Duelboard". */
export function isCategory(tokens: Token[], index: number): boolean {
  const around = sketchOf(tokens.slice(Math.max(0, index - 1), index + 3));
  return /^in NAME (?:on NAME|category)/.test(around) && !BOARD_WORD.test(tokens[index]!.text);
}
