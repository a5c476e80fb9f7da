import { keyOf } from "../../names/parts.ts";
import type { Dictionary, Term } from "../dictionary.ts";
import { isPiece } from "./short-names.ts";
import { joined, runAt, sketchOf, type Token } from "./tokens.ts";
import { anyOf, ending, POINTS, PREPOSITION, starting, VERB, whole } from "./words.ts";

const LONGEST_TERM = 4;

/** Benchmarks and lists that no profile needs to name for us to know them from a model. */
export const BENCHMARK =
  /bench|eval\b|\bindex\b|arena.?hard|\b(?:codeforces|mmlu|mmmu|gpqa|aime\d*|hle|gsm8k|gdpval|arc-agi|swe|aider|simpleqa|openrouter|hugging ?face)\b/i;
const BOARD_WORD = new RegExp(
  `${BENCHMARK.source}|arena|board|\\b(?:ladder|rankings?|fide|uscf|ccrl|cegt|fifa|lichess)\\b`,
  "i",
);
const IN_PERCENT = /\b(?:mmlu|mmmu|gpqa|aime\d*|hle|gsm8k|arc-agi|swe|aider|simpleqa|livebench|humaneval|terminal)\b/i;
const HOST = /openrouter|hugging ?face/i;
const IN_PASSING = ending(
  "(?:available|live|hosted|free|runs?|running|speed|weights|(?:used|popular|downloaded) model) on|via",
);
const HEAD = whole(anyOf("leaderboards? boards? rankings? arenas? ladder tables? charts? standings"));
const TURNED_OFF = ending("without|w / o|no|non|(?:disabl|remov|ignor)[a-z]+|(?:turn|switch)[a-z]* off|before");
/** "Chinese labs", "hard to say" */
const NO_CATEGORY = starting(
  anyOf("labs? startups? compan[a-z]+ firms? giants? makers? teams? flagships? entr(?:y|ies) to_(?!ORD|NUM)[a-z]+"),
);
const NATION = /^(?:chinese|japanese|korean|french|german|spanish|russian)$/;
const MADE_THERE = new RegExp(`${NO_CATEGORY.source}|^(?:open (?:[a-z]+ )?)?(?:models?|llms?|ai)\\b`);
const IS_OFF = starting("(?:is |(?:turned|switched) )*(?:off|disabled|removed)");

/** Marks what the dictionary knows: sites, their boards, categories and settings. A row's name is never cut into. */
export function withTerms(sentence: string, tokens: Token[], dictionary: Dictionary): Token[] {
  const marked: Token[] = [];
  for (let index = 0; index < tokens.length; index++) {
    let length = dictionary.mayStartTerm(tokens[index]!.text) ? LONGEST_TERM + 1 : 0;
    let term: Term | null = null;
    while (!term && --length > 0) {
      const run = tokens.slice(index, index + length);
      const isPhrase = run.length === length && run.every(({ text }) => /^[@\w]/.test(text));
      term = isPhrase ? dictionary.term(sentence.slice(run[0]!.start, run.at(-1)!.end)) : null;
    }
    // A benchmark, and no category.
    if (/^Arena Hard\b(?! Prompt)/.test(sentence.slice(tokens[index]!.start)))
      [length, term] = [2, { type: "other", text: "Arena Hard", key: "arenahard" }];
    // In lower case "arena" is any leaderboard, and "aa" nothing.
    const isOrdinary =
      term?.type === "site"
        ? /^(?:arena|aa)$/.test(term.text)
        : term?.category && runAt(tokens, index + length, NATION.test(term.key) ? MADE_THERE : NO_CATEGORY);
    if (!term || isOrdinary) {
      // In lower case, it cannot pass for a name either.
      const token = term?.category ? { ...tokens[index]!, text: tokens[index]!.text.toLowerCase() } : tokens[index]!;
      marked.push(
        token.symbol === "overall" ? { ...token, terms: [{ type: "overall", text: token.text, key: "" }] } : token,
      );
      continue;
    }
    if (term.type === "setting") {
      term.on = !TURNED_OFF.test(sketchOf(marked.slice(-3))) && !runAt(tokens, index + length, IS_OFF);
    }
    if (term.text === "Arena")
      term.generic = /(?:^| )(?:(?:the|its|their|our)(?: \S+)?|part)$/.test(sketchOf(marked.slice(-2)));
    const symbol = term.type === "part" || term.type === "setting" ? "part" : "BOARD";
    marked.push(joined(sentence, tokens.slice(index, index + length), { symbol, terms: [term] }));
    index += length - 1;
  }
  return marked;
}

const BOARD_BEFORE = ending(
  `(?<!(?:improv|gain|buil|bas|clos|advanc)[a-z]* )on|atop|according to|(?:ORD|NUM|${POINTS}|elo|rate|place|spot|votes) in|enter(?:s|ed|ing)|join(?:s|ed)|top of`,
);
const BOARD_AFTER = starting(
  `(?:'s )?(?:(?!${VERB} |${PREPOSITION} |top )[a-z]+ (?:to [a-z]+ )?){0,2}(?:leaderboards?|board|rankings|arena(?! (?:score|elo|rating))|benchmark|ladder|rating list)|table|list|chart`,
);
const LEAD_ON = ending(`(?:elo|${POINTS}|NUM) (?:lead|edge|advantage|up|down) on`);
const IN_CATEGORY = /^(?:in|for) NAME (?:on (?:NAME|BOARD)|(?:sub)?categor)/;

/** Whether the name at `index` is a board's or a benchmark's. */
function isBoard(tokens: Token[], index: number, dictionary: Dictionary): boolean {
  const { text, names } = tokens[index]!;
  if (dictionary.rowsMeant(text).length > 0 || isPiece(text)) return false;
  if (BOARD_WORD.test(text)) return true;
  // "Mosaic 2 is 41 points up on Mosaic 1"
  const family = (name: string): string => name.split(/[ -]/)[0]!;
  const isKin = (token: Token): boolean => token.symbol === "NAME" && family(token.text) === family(text);
  if (names === "maker" || dictionary.isFamily(text) || tokens.slice(0, index).some(isKin)) return false;
  const before = sketchOf(tokens.slice(Math.max(0, index - 3), index));
  const after = sketchOf(tokens.slice(index + 1, index + 7));
  if (LEAD_ON.test(before) && /\d/.test(text)) return false;
  if (BOARD_BEFORE.test(before) || (/^elo (?:is |of )?NUM/.test(after) && /(?:and|,|:|its)$/.test(before))) return true;
  const heads = /top(?:s|ped|ping)$/.test(before)
    ? !/^by/.test(after)
    : before.endsWith("leads") && /^(?:at|with) NUM/.test(after);
  return (heads || BOARD_AFTER.test(after)) && !(names === "model" && /\d/.test(text));
}

const isBare = ({ terms }: Token): boolean =>
  terms?.length === 1 && terms[0]!.type === "site" && terms[0]!.text === "Arena";

/** "Artificial Analysis's Speech Arena" and "the Vision leaderboard" are each one BOARD. */
function boardAt(sentence: string, tokens: Token[], index: number): Token[] {
  const run = [tokens[index]!];
  for (let next = index + 1; run[0]!.terms && next < tokens.length; next++) {
    const token = tokens[next]!;
    const last = run.at(-1)!;
    const owned = token.symbol === "'s" && last.symbol === "BOARD" && tokens[next + 1]?.terms;
    const adjacent = /^[\s/-]?(?:(?:the|new|own) )*$/.test(sentence.slice(last.end, token.start).replace(/^ /, ""));
    if (!owned && !(adjacent && (token.terms || HEAD.test(token.symbol)))) break;
    run.push(token);
  }
  const isBoard = run.some(({ symbol }) => symbol === "BOARD" || HEAD.test(symbol));
  return isBoard ? run : run.slice(0, 1);
}

/** Tells boards and categories that the dictionary lacks from rows, and joins each board's words into one token. */
export function withBoards(sentence: string, named: Token[], dictionary: Dictionary): Token[] {
  const tokens = named.map((token, index): Token => {
    if (token.symbol !== "NAME") return token;
    const { text, start, end } = token;
    // "the Vision Leaderboard"
    if (HEAD.test(text.toLowerCase()) && (named[index - 1]?.terms || /\bthe $/i.test(sentence.slice(0, start))))
      return { symbol: text.toLowerCase(), text, start, end };
    const before = sketchOf(named.slice(Math.max(0, index - 3), index));
    const isPlace = !IN_PASSING.test(before) && (!HOST.test(text) || /(?:^| )(?:on|in)$/.test(before));
    const isInPercent =
      IN_PERCENT.test(text) ||
      /PCT(?: (?:[a-z]+ ){0,4}on)?$/.test(sketchOf(named.slice(Math.max(0, index - 6), index))) ||
      runAt(named, index + 1, /^(?:\( |at )?PCT/) !== null;
    const aside = isPlace ? isInPercent && "percent" : "passing";
    const term = (type: Term["type"]): Term[] => [{ type, text, key: keyOf(text), ...(aside && { aside }) }];
    const next = named[index + 1];
    // "Design Arena"
    const ownsArena = next && isBare(next) && next.start === end + 1 && token.names === "other";
    if (
      token.names !== "model" &&
      !BOARD_WORD.test(text) &&
      IN_CATEGORY.test(sketchOf(named.slice(index - 1, index + 3)))
    )
      return { symbol: "part", text, start, end, terms: term("part") };
    return ownsArena || isBoard(named, index, dictionary)
      ? { symbol: "BOARD", text, start, end, terms: term("other") }
      : token;
  });
  const result: Token[] = [];
  for (let index = 0; index < tokens.length; ) {
    const run = boardAt(sentence, tokens, index);
    index += run.length;
    // After another name, "Arena" is only a word for a board.
    const terms = run.flatMap((token, at) =>
      at > 0 && isBare(token) && run[0]!.symbol === "BOARD" ? [] : (token.terms ?? []),
    );
    result.push(run.length > 1 ? joined(sentence, run, { symbol: "BOARD", terms }) : run[0]!);
  }
  return result;
}
