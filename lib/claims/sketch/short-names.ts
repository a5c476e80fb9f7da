import { LESSER_TIERS, partsOf, qualifiesName } from "../../names/parts.ts";
import { abbreviates, isTier, sibling, within } from "../../names/siblings.ts";
import type { Dictionary } from "../dictionary.ts";
import { firstOf } from "./rules.ts";
import { joined, runAt, sketchOf, type Token } from "./tokens.ts";
import { anyOf, ending, FINITE, starting, VERB } from "./words.ts";

/** One token of a sentence, with all that a rule may look at. */
interface Slot {
  token: Token;
  tokens: Token[];
  index: number;
  /** The sentence's text up to it. */
  lead: string;
  /** The models named so far, nearest first, and how many of them this sentence named. */
  models: string[];
  inSentence: number;
  dictionary: Dictionary;
}

/** A name that takes up `length` tokens. */
interface WholeName {
  spelling: string;
  length: number;
}

const KIND = anyOf("variant version mode model sibling one edition checkpoint");
const NAMES_KIND = starting(`(?:(?!and )[a-z]+ )?${KIND}`);
const IN_LIST = ending("NAME(?: \\( [^()]{1,12} \\))? (?:,|/|, and|and|or)");
const ENDS_ITEM = starting("$|[,.;:()/—]|and|or|on|in|at|by");
const ENDS_CLAUSE = starting("$|[,.;)—]");
const ACTS = starting(`[(:]|at|${VERB}`);
const IS = starting(FINITE);
const DATES_NAME = starting("DATE(?: NUM)?(?: 's)?(?: (?:update|version|release|build|snapshot|checkpoint) of)? NAME");
const DATED_BUILD = starting(
  `DATE(?: NUM)? (?:update|version|release|build|snapshot|checkpoint|one|experimental|preview)(?= (?:at|\\(|${FINITE}))`,
);
const WITH_THINKING = starting(
  `NAME (?:with|without|in) (?:extended )?(?:thinking|reasoning)(?: on| enabled| mode)?(?= ${FINITE})`,
);
const RELATIVE = starting(`(?:(?:[a-z]+ ){1,2}(?:of|to)|quantized) NAME(?= ${FINITE})`);
const AN_ELDER = /(?:^| )(?:original|old|older|previous|earlier|prior|regular|plain|ORD|DATE|DATE 's)$/;
const SIZE = /^e?\d+(?:\.\d+)?b(?:-a\d+b)?$/i;
const PLAIN_MODE = /^(?:non-?(?:thinking|reasoning)|standard|regular|plain|base|vanilla|default)$/i;
const ALSO_ORDINARY =
  /^(?:it|ai|model|chat|early|latest|small|large|fast|research|code|vision|web|search|api|generation|quality|low|agentic)$/;

/** A name with no family in it: "Flash", "Exp-1114". */
export function isPiece(name: string): boolean {
  const { words, versions } = partsOf(name);
  return words.every(isTier) && versions.length === 0 && !ALSO_ORDINARY.test(name.toLowerCase());
}

function isQualifier({ symbol, text }: Token): boolean {
  const word = text.toLowerCase();
  if (PLAIN_MODE.test(word)) return true;
  return symbol === "NAME" ? isPiece(text) : qualifiesName(word.replace(/^\[|\]$/g, "")) && !ALSO_ORDINARY.test(word);
}

const follows = ({ tokens, index }: Slot, pattern: RegExp): Token[] | null => runAt(tokens, index + 1, pattern);
const sketchBefore = ({ tokens, index }: Slot): string => sketchOf(tokens.slice(Math.max(0, index - 6), index));
const isListed = (slot: Slot): boolean => IN_LIST.test(sketchBefore(slot)) && follows(slot, ENDS_ITEM) !== null;

/** The model that "the 70B" or "Lite" stands for: a sibling of the sentence's last, else one named so, else any's sibling. */
function fromPiece({ models: all, inSentence, dictionary }: Slot, written: string, length = 1): WholeName | null {
  // "R1" has no family to lend, but its row has.
  const withFamily = (model: string): string =>
    (/^\p{L}\d/u.test(model) && dictionary.rowsMeant(model)[0]?.row.name) || model;
  const [piece, models] = [PLAIN_MODE.test(written) ? "non-thinking" : written, all.slice(0, 6).map(withFamily)];
  if (models.length === 0 || !dictionary.hasRows) return null;
  const { sizes, words } = partsOf(` ${piece}`);
  const hasSibling = (model: string): boolean =>
    dictionary.rowsMeant(sibling(model, piece)).some(({ row }) => within(sizes, partsOf(row.name).sizes));
  if (inSentence > 0 && hasSibling(models[0]!)) return { spelling: sibling(models[0]!, piece), length };
  const named = models.find((model) => words.length > 0 && abbreviates(piece, model));
  const kin = models.find(hasSibling);
  // "Flash Thinking" may be a row's name, though no model so far has such a sibling.
  const isWhole = !kin && words.length > 0 && piece.includes(" ") && dictionary.rowsMeant(piece).length > 0;
  const sized = models.find((model) => sizes.length > 0 && partsOf(model).sizes.length > 0);
  return { spelling: named ?? (isWhole ? piece : sibling(kin ?? sized ?? models[0]!, piece)), length };
}

/** Ways in which words lean on an earlier name. The first that fits decides. */
export const SHORT_NAMES: Record<string, (slot: Slot) => WholeName | null | false> = {
  "the latter": ({ token, models: [last] }) =>
    token.symbol === "latter" && last !== undefined && { spelling: last, length: 1 },
  // "1206", after "Gemini-Exp-1206"
  "a date alone"(slot) {
    const { token, models, dictionary } = slot;
    if (!/^\d{4}$/.test(token.text)) return null;
    const spelling = models.find((model) => model.includes(token.text));
    if (spelling !== undefined) return !dictionary.rates(spelling, Number(token.text)) && { spelling, length: 1 };
    const dated = (follows(slot, IS) || slot.lead.endsWith("(")) && fromPiece(slot, token.text);
    return dated && dictionary.rowsMeant(dated.spelling).some(({ row }) => row.name.includes(token.text)) && dated;
  },
  // "the May GPT-4o", "the Nov 20 update of ChatGPT-4o"
  "a date before a name"({ token, tokens, index, lead, dictionary }) {
    const run =
      token.symbol === "DATE" && !/\b(?:in|on|since|from|of|by) $/i.test(lead) && runAt(tokens, index, DATES_NAME);
    if (!run) return null;
    const spelling = `${run.at(-1)!.text} (${token.text}${run[1]!.figure ? ` ${run[1]!.text}` : ""})`;
    return dictionary.rowsMeant(spelling).some(({ stamp }) => stamp) && { spelling, length: run.length };
  },
  "a name with thinking"({ token, tokens, index }) {
    const run = token.names === "model" && runAt(tokens, index, WITH_THINKING);
    return (
      run && { spelling: `${token.text} ${run[1]!.symbol === "without" ? "non-" : ""}thinking`, length: run.length }
    );
  },
  // No row is spelled so, and it is not the row that it is named after.
  "a relative of a model"({ token, tokens, index }) {
    const run =
      /^(?:successor|predecessor|distilled|fine ?tune|quantized)$/.test(token.symbol) && runAt(tokens, index, RELATIVE);
    return run && { spelling: run.map(({ text }) => text).join(" "), length: run.length };
  },
  // "xAI's Text to Speech"
  "plain words after a maker"({ token, tokens, index, dictionary }) {
    const run = token.names === "maker" && runAt(tokens, index, /^NAME 's part/);
    if (!run) return null;
    const spelling = `${token.text} ${run[2]!.text}`;
    return dictionary.rowsMeant(spelling).some(({ exact }) => exact) && { spelling, length: run.length };
  },
  // "GPT 5.1, 5.2 and Opus", "35 below 4.5"
  "a version alone"(slot) {
    const { symbol, text } = slot.token;
    const isRival = (): boolean =>
      /\b(?:below|above|behind|than|over|of) $/.test(slot.lead) && !!follows(slot, ENDS_CLAUSE);
    return symbol === "NUM" && /^\d\.\d$/.test(text) && (isListed(slot) || isRival()) && fromPiece(slot, text);
  },
  // "above 4.6 Thinking", "2.5 Pro leads"
  "a version and a tier"(slot) {
    const [{ text, end }, next] = [slot.token, slot.tokens[slot.index + 1]];
    if (!/^\d(?:\.\d)?$/.test(text) || next?.start !== end + 1) return null;
    return (
      next.text.toLowerCase().split(" ").every(qualifiesName) &&
      /^\p{Lu}/u.test(next.text) &&
      fromPiece(slot, `${text} ${next.text}`, 2)
    );
  },
  "a version with a v": (slot) =>
    /^v\d(?:\.\d)?(?:-\d{4})?$/i.test(slot.token.text) && fromPiece(slot, slot.token.text),
  // "the November 20 update scores"
  "a dated build"(slot) {
    const run = slot.token.symbol === "DATE" && runAt(slot.tokens, slot.index, DATED_BUILD);
    const date = run ? run.slice(0, -1).map(({ text }) => text) : [];
    return run && fromPiece(slot, date.join(" "), run.length);
  },
  // "the thinking variant", "its 12B sibling"
  "a kind of it"(slot) {
    const { token, tokens, index, lead } = slot;
    if (!SIZE.test(token.text) && !/^[1248]k$/i.test(token.text) && !isQualifier(token)) return null;
    const kind = /(?:\bthe|\bits|['’]s) (?:(?!\w+est |top )\w+ )?$/i.test(lead) && follows(slot, NAMES_KIND);
    if (!kind || /^(?:of|NAME)$/.test(tokens[index + 1 + kind.length]?.symbol ?? "")) return null;
    return fromPiece(slot, token.text, 1 + kind.length);
  },
  // "the 12B sits at"
  "a size alone": (slot) =>
    SIZE.test(slot.token.text) &&
    (isListed(slot) || /[,:] (?:and )?$|\bthe (?:\w+ )?$/i.test(slot.lead)) &&
    fromPiece(slot, slot.token.text),
  // "Flash is #5", "trails the mini by", "(flex is #4)"
  "a tier alone"(slot) {
    const { token, lead } = slot;
    if (!isQualifier(token)) return null;
    const word = token.text.toLowerCase();
    const standsAlone =
      token.symbol === "NAME" ||
      word.startsWith("[") ||
      (/\bthe $/i.test(lead) ? LESSER_TIERS.has(word) : isTier(word) && /(?:\(|, )$/.test(lead) && !!follows(slot, IS));
    const isWholePhrase =
      /\d/.test(word) || !!follows(slot, ENDS_ITEM) || !!follows(slot, ACTS) || !!follows(slot, NAMES_KIND);
    return standsAlone && isWholePhrase && fromPiece(slot, token.text);
  },
  // "Maverick", after "Llama 4 Maverick"
  "part of a name"(slot) {
    const { token, models, inSentence, dictionary } = slot;
    if (token.names !== "model" || !dictionary.hasRows || AN_ELDER.test(sketchBefore(slot))) return null;
    if (dictionary.rowsMeant(token.text).some(({ exact }) => exact)) return null;
    // "Rook 5 Mini beats Rook 5": with a version, a name in the same sentence is another model.
    const others = /\d/.test(token.text) ? models.slice(0, inSentence) : [];
    const spelling = models.slice(others.length).find((model) => abbreviates(token.text, model));
    return spelling !== undefined && !others.includes(spelling) && { spelling, length: 1 };
  },
};

/**
 * Gives its whole spelling to each name that leans on an earlier one. `earlier` are the models that the text has named
 * so far, nearest first.
 */
export function withWholeNames(sentence: string, tokens: Token[], earlier: string[], dictionary: Dictionary): Token[] {
  const models = [...earlier];
  const result: Token[] = [];
  for (let index = 0; index < tokens.length; index++) {
    let token = tokens[index]!;
    const next = tokens[index + 1];
    // In "the 744B Rook 5" the size is only an adjective.
    if (/^[\d.]+B$/.test(token.text) && next?.names === "model" && !isPiece(next.text)) continue;
    const [lead, inSentence] = [sentence.slice(0, token.start), models.length - earlier.length];
    const slot = { token, tokens, index, lead, models, inSentence, dictionary };
    const name = firstOf(SHORT_NAMES, slot);
    if (name) {
      const run = tokens.slice(index, index + name.length);
      token = joined(sentence, run, { symbol: "NAME", names: "model", spelling: name.spelling });
      index += name.length - 1;
    }
    // "DeepSeek's V3"
    const isFamily = token.names === "maker" && next?.symbol === "'s" && dictionary.isFamily(token.text);
    if (token.names === "model" || isFamily) models.unshift(token.spelling ?? token.text);
    result.push(token);
  }
  return result;
}
