import { BOARD_WORD } from "./boards.ts";
import type { KnownNames } from "./known-names.ts";
import { sketchOf, type Token } from "./tokens.ts";
import { anyOf, FILLER, GRAMMAR, OPENER, POINTS, starting, VERB, whole } from "./words.ts";

const SUFFIX = whole(
  anyOf(
    "mini nano micro lite pro max ultra turbo flash plus preview thinking instruct beta alpha dev x?high exp \\(?[a-z]+\\]",
  ),
);
/** Boards list each mode of a model as a row of its own. */
const MODE = /^ \((?:x?high|medium|low|max|minimal|(?:non-)?(?:thinking|reasoning)|preview|beta|\d+p)\)/i;
const UNIT = starting(`elo(?! (?:of|scores?|rating|is|:|NUM)(?: |$))|(?:rating )?${POINTS}|votes|battles|games`);
const VERB_NEXT = starting(`(?!${POINTS}|votes|battles|samples|games|vs)${VERB}`);
const AFTER_ORDINARY_WORD = whole(anyOf("to of for the an? our its their this that these those it we you me us"));
const NAMING = whole(anyOf("called named codenamed code_named dubbed alias aka"));

/** "gpt-5", "blue_otter", "xAI": a name wherever it stands. */
const isCoined = ({ text }: Token): boolean => /^(?!https?:)\p{L}.*(?:[\d_]|\p{Lu})/u.test(text);

function isNameWord(token: Token): boolean {
  if (token.figure || token.symbol === "DATE" || GRAMMAR.test(token.symbol) || FILLER.test(token.symbol)) return false;
  return /^\p{Lu}/u.test(token.text) || isCoined(token);
}

/** "ember-flux" is a name only where nothing else could stand. */
function isHandle(sentence: string, tokens: Token[], index: number): boolean {
  const { text, start } = tokens[index]!;
  if (!/^(?!self|open|real|non|in|one|long|short)[a-z]+-(?!to-|by-|of-)[a-z-]+$/.test(text)) return false;
  const following = rest(tokens, index + 1);
  if (index === 0) return VERB_NEXT.test(following);
  return (
    /(?:["“]|\b(?:(?:goes|went|belongs) to|than|behind|ahead of|beats?|trails) )$/.test(sentence.slice(0, start)) &&
    /^(?:$|[,.;(]|at |by |is )/.test(following)
  );
}

function opensName(sentence: string, tokens: Token[], index: number): boolean {
  const token = tokens[index]!;
  const previous = tokens[index - 1]?.symbol;
  if (previous && NAMING.test(previous)) return /^\p{L}/u.test(token.text) && !GRAMMAR.test(token.symbol);
  const opening = !previous || /^[:—|(-]$/.test(previous) || /["“]/.test(sentence[token.start - 1]!);
  const next = tokens[index + 1];
  if (token.figure?.spelled && /^\p{Lu}/u.test(token.text) && /^v\d/.test(next?.text ?? "")) return true;
  if (!isNameWord(token)) return isHandle(sentence, tokens, index);
  if (!opening || isCoined(token)) return true;
  // "Sterling 2 is" holds a name, though it starts like an ordinary word.
  if (!OPENER.test(token.symbol)) return !AFTER_ORDINARY_WORD.test(next?.symbol ?? "");
  return isVersion(tokens, index + 1, token.text) && VERB_NEXT.test(rest(tokens, index + 2));
}

function rest(tokens: Token[], index: number): string {
  return sketchOf(tokens.slice(index, index + 5));
}

function isVersion(tokens: Token[], index: number, name: string): boolean {
  const token = tokens[index];
  if (!token || !/^\d/.test(token.text) || token.symbol === "DATE") return false;
  if (!token.figure) return true;
  const following = rest(tokens, index + 1);
  if (token.symbol !== "NUM" || token.interval || UNIT.test(following)) return false;
  if (/^[\d.]+B$|^0\d/i.test(token.text) || VERB_NEXT.test(following)) return true;
  return token.figure.value < 100 && !/\d/.test(name);
}

function continuesName(sentence: string, tokens: Token[], first: number, index: number): boolean {
  const token = tokens[index];
  if (!token || !/^[ -]$/.test(sentence.slice(tokens[index - 1]!.end, token.start))) return false;
  const name = sentence.slice(tokens[first]!.start, token.start);
  if (BOARD_WORD.test(token.text) && /\d/.test(name)) return false;
  return (
    /^(?:A|IT)$/.test(token.text) ||
    isNameWord(token) ||
    SUFFIX.test(token.text.replace("[", "")) ||
    isVersion(tokens, index, name)
  );
}

/** Joins the words of each name into one NAME token. */
export function withNames(sentence: string, tokens: Token[], known: KnownNames): Token[] {
  const joined: Token[] = [];
  for (let index = 0; index < tokens.length; ) {
    const first = index;
    index += known.lengthAt(sentence, tokens, first) || Number(opensName(sentence, tokens, first));
    if (index === first) {
      joined.push(tokens[index++]!);
      continue;
    }
    // A row's name that runs on ("GPT-4" in "GPT-4 Turbo") is another name, so known names are extended too.
    while (continuesName(sentence, tokens, first, index)) index++;
    const [start, last] = [tokens[first]!.start, tokens[index - 1]!.end];
    const end = last + (MODE.exec(sentence.slice(last, last + 24))?.[0].length ?? 0);
    while (tokens[index] && tokens[index]!.start < end) index++;
    joined.push({ symbol: "NAME", text: sentence.slice(start, end), start, end });
  }
  return joined;
}
