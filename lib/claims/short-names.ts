import { GREATER_TIERS, LESSER_TIERS, type NameParts, partsOf, qualifiesName } from "../names/parts.ts";
import type { Dictionary } from "./dictionary.ts";
import { joined, runAt, sketchOf, type Token } from "./tokens.ts";
import { anyOf, ending, starting, VERB } from "./words.ts";

const isTier = (word: string): boolean => LESSER_TIERS.has(word) || GREATER_TIERS.has(word);

export function spell({ words, versions, sizes, modes, suffixes, stamp }: NameParts): string {
  const digits = (part: number): string => String(part).padStart(2, "0");
  const date = stamp && (stamp.day ? digits(stamp.month) + digits(stamp.day) : MONTHS[stamp.month - 1]);
  const [family, ...rest] = words;
  return [family, ...versions, ...rest, ...sizes, ...modes, ...suffixes, date].filter(Boolean).join(" ");
}

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

/** A sibling of `whole`: the same name with the version, size, tier or mode that `piece` gives. */
function sibling(whole: string, piece: string): string {
  const [base, given] = [partsOf(whole), partsOf(` ${piece}`)];
  const isOtherModel = given.versions.length + given.sizes.length + given.words.length > 0;
  return spell({
    words: given.words.length > 0 ? [...base.words.filter((word) => !isTier(word)), ...given.words] : base.words,
    versions: given.versions.length > 0 ? given.versions : base.versions,
    sizes: isOtherModel ? given.sizes : base.sizes,
    modes: given.modes,
    suffixes: given.suffixes,
    stamp: given.stamp ?? (isOtherModel ? null : base.stamp),
  });
}

const KIND = anyOf("variant version mode model sibling one edition checkpoint");
const NAMES_KIND = starting(`(?:(?!and )[a-z]+ )?${KIND}`);
const IN_LIST = ending("NAME(?: \\( [^()]{1,12} \\))? (?:,|/|, and|and|or)");
const ENDS_ITEM = starting("$|[,.;:()/—]|and|or|on|in|at|by");
const ACTS = starting(`[(:]|at|${VERB}`);
const PLAIN_MODE = /^(?:non-?(?:thinking|reasoning)|standard|regular|plain|base|vanilla|default)$/;

/** How many tokens from `index` on stand for a sibling of the model before them, and what they say of it. */
function pieceAt(sentence: string, tokens: Token[], index: number): [number, string] | null {
  const { text, figure, symbol, names } = tokens[index]!;
  const word = text.toLowerCase();
  const lead = sentence.slice(0, tokens[index]!.start);
  const isSize = /^(?:e?\d+(?:\.\d+)?b)(?:-a\d+b)?$/.test(word);
  const isPiece = names === "other" || (names === "model" && /^[\d.]|^(?:pro|flash|mini)\b/i.test(text));
  const isQualifier =
    (symbol !== "NAME" || isPiece) &&
    word
      .replace(/^\[|\]$/g, "")
      .split(/[ -]/)
      .every(qualifiesName) &&
    !/^(?:it|ai|model|chat|early|latest|small|large|fast|research|code|vision|web|search|api|generation|quality|low|agentic)$/.test(
      word,
    );
  const listed =
    IN_LIST.test(sketchOf(tokens.slice(Math.max(0, index - 6), index))) && runAt(tokens, index + 1, ENDS_ITEM);
  // "GPT 5.1, 5.2 and Opus"
  if (listed && symbol === "NUM" && /^\d\.\d$/.test(text) && figure) return [1, text];
  if (!isSize && !isQualifier && !PLAIN_MODE.test(word)) return null;
  const piece = PLAIN_MODE.test(word) ? "non-thinking" : text;
  // "the thinking variant", "its 12B sibling"
  const kind = /\b(?:the|its) (?:\w+ )?$/i.test(lead) ? runAt(tokens, index + 1, NAMES_KIND) : null;
  if (kind && tokens[index + 1 + kind.length]?.symbol !== "of") return [1 + kind.length, piece];
  // "Flash is #5", "the 12B sits at"
  const standsAlone = symbol === "NAME" || /^\[/.test(text) || (isSize && (listed || /\bthe (?:\w+ )?$/i.test(lead)));
  return standsAlone && (listed || runAt(tokens, index + 1, ENDS_ITEM) || runAt(tokens, index + 1, ACTS))
    ? [1, piece]
    : null;
}

const within = (some: string[], all: string[]): boolean => some.every((each) => all.includes(each));

/** Whether `short` is `long` with something left out, and not another model: "Maverick" for "Llama 4 Maverick". */
function abbreviates(short: string, long: string): boolean {
  const [a, b] = [partsOf(short), partsOf(long)];
  const keepsTier =
    a.versions.length === 0 || b.words.every((word) => !LESSER_TIERS.has(word) || a.words.includes(word));
  return (
    spell(a) !== spell(b) &&
    keepsTier &&
    (a.stamp === null || b.stamp !== null) &&
    (["words", "versions", "sizes", "modes", "suffixes"] as const).every((part) => within(a[part], b[part])) &&
    (a.versions.length === 0 || within(b.modes, a.modes))
  );
}

/**
 * Gives its whole spelling to each name that leans on an earlier one. `earlier` are the models that the text has named
 * so far, nearest first.
 */
export function withWholeNames(sentence: string, tokens: Token[], earlier: string[], dictionary: Dictionary): Token[] {
  const models = [...earlier];
  const result: Token[] = [];
  for (let index = 0; index < tokens.length; index++) {
    let token = tokens[index]!;
    const piece = models.length > 0 && dictionary.hasRows ? pieceAt(sentence, tokens, index) : null;
    const isPlain = token.names === "model" && dictionary.rowsMeant(token.text).some(({ exact }) => exact);
    if (piece) {
      const spellings = models.slice(0, 4).map((model) => sibling(model, piece[1]));
      const spelling = spellings.find((each) => dictionary.rowsMeant(each).length > 0) ?? spellings[0]!;
      token = joined(sentence, tokens.slice(index, index + piece[0]), { symbol: "NAME", names: "model", spelling });
      index += piece[0] - 1;
    } else if (token.names === "model" && dictionary.hasRows && !isPlain) {
      // A name in the same sentence is more likely a rival than the same model again.
      const spelling = earlier.find((model) => abbreviates(token.text, model));
      const namedHere = result.some((other) => spelling !== undefined && (other.spelling ?? other.text) === spelling);
      if (spelling && !namedHere) token = { ...token, spelling };
    }
    if (token.names === "model") models.unshift(token.spelling ?? token.text);
    result.push(token);
  }
  return result;
}
