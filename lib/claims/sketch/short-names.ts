import { GREATER_TIERS, LESSER_TIERS, type NameParts, partsOf, qualifiesName } from "../../names/parts.ts";
import type { Dictionary } from "../dictionary.ts";
import { joined, runAt, sketchOf, type Token } from "./tokens.ts";
import { anyOf, ending, FINITE, starting, VERB } from "./words.ts";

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
  const written = `${whole} ${piece}`;
  if (!isOtherModel && base.modes.length + base.suffixes.length === 0 && !base.stamp) return written;
  const spelling = spell({
    words:
      given.words.length > 0
        ? [...base.words.filter((word) => !isTier(word)), ...given.words]
        : /^v\d/i.test(piece)
          ? base.words.slice(0, 1)
          : base.words,
    versions: given.versions.length > 0 ? given.versions : base.versions,
    sizes: isOtherModel ? given.sizes : base.sizes,
    modes: given.modes,
    suffixes: given.suffixes,
    stamp: given.stamp ?? (isOtherModel ? null : base.stamp),
  });
  // Readers see it, so each word keeps the capitals that the text gave it.
  return spelling.replace(/\S+/g, (part) => {
    const word = /^v\d/i.test(piece) && part === given.versions[0] ? `v${part}` : part;
    const at = written.toLowerCase().indexOf(word);
    return at < 0 ? word.replace("nothinking", "non-thinking") : written.slice(at, at + word.length);
  });
}

const KIND = anyOf("variant version mode model sibling one edition checkpoint");
const NAMES_KIND = starting(`(?:(?!and )[a-z]+ )?${KIND}`);
const IN_LIST = ending("NAME(?: \\( [^()]{1,12} \\))? (?:,|/|, and|and|or)");
const ENDS_ITEM = starting("$|[,.;:()/—]|and|or|on|in|at|by");
const ACTS = starting(`[(:]|at|${VERB}`);
const ENDS_CLAUSE = starting("$|[,.;)—]");
const DATED_BUILD = starting(
  `DATE(?: NUM)? (?:update|version|release|build|snapshot|checkpoint|one)(?= (?:at|${FINITE}))`,
);
const IS = starting(FINITE);
const PLAIN_MODE = /^(?:non-?(?:thinking|reasoning)|standard|regular|plain|base|vanilla|default)$/;

const ALSO_ORDINARY =
  /^(?:it|ai|model|chat|early|latest|small|large|fast|research|code|vision|web|search|api|generation|quality|low|agentic)$/;

/** A name with no family in it: "Flash", "Exp-1114". */
export function isPiece(name: string): boolean {
  const { words, versions } = partsOf(name);
  return words.every(isTier) && versions.length === 0 && !ALSO_ORDINARY.test(name.toLowerCase());
}

/** How many tokens from `index` on stand for a sibling of the model before them, and what they say of it. */
function pieceAt(sentence: string, tokens: Token[], index: number): [number, string] | null {
  const { text, figure, symbol } = tokens[index]!;
  const word = text.toLowerCase();
  const lead = sentence.slice(0, tokens[index]!.start);
  const isSize = /^(?:e?\d+(?:\.\d+)?b)(?:-a\d+b)?$|^[1248]k$/.test(word);
  const isQualifier =
    symbol === "NAME" ? isPiece(text) : qualifiesName(word.replace(/^\[|\]$/g, "")) && !ALSO_ORDINARY.test(word);
  const listed =
    IN_LIST.test(sketchOf(tokens.slice(Math.max(0, index - 6), index))) && runAt(tokens, index + 1, ENDS_ITEM);
  // "GPT 5.1, 5.2 and Opus"
  const isRival = /\b(?:below|above|behind|than|over|of) $/.test(lead) && runAt(tokens, index + 1, ENDS_CLAUSE);
  if ((listed || isRival) && symbol === "NUM" && /^\d\.\d$/.test(text) && figure) return [1, text];
  // "above 4.6 Thinking", "2.5 Pro leads"
  const next = tokens[index + 1];
  const isBare =
    /^\d(?:\.\d)?$/.test(text) &&
    next?.start === tokens[index]!.end + 1 &&
    (/^\p{Lu}/u.test(next.text) || sentence[next.start - 1] === "-") &&
    next.text.toLowerCase().split(" ").every(qualifiesName);
  if (isBare) return [2, `${text} ${next.text}`];
  // "the November 20 update scores"
  const dated = runAt(tokens, index, DATED_BUILD);
  if (dated)
    return [
      dated.length,
      dated
        .slice(0, -1)
        .map((each) => each.text)
        .join(" "),
    ];
  if (/^v\d(?:\.\d)?(?:-\d{4})?$/.test(word)) return [1, text];
  if (!isSize && !isQualifier && !PLAIN_MODE.test(word)) return null;
  const piece = PLAIN_MODE.test(word) ? "non-thinking" : text;
  // "the thinking variant", "its 12B sibling"
  const kind = /(?:\bthe|\bits|['’]s) (?:(?!\w+est |top )\w+ )?$/i.test(lead)
    ? runAt(tokens, index + 1, NAMES_KIND)
    : null;
  if (kind && !/^(?:of|NAME)$/.test(tokens[index + 1 + kind.length]?.symbol ?? "")) return [1 + kind.length, piece];
  // "Flash is #5", "the 12B sits at"
  const standsAlone =
    symbol === "NAME" ||
    /^\[/.test(text) ||
    (isTier(word) &&
      (/\bthe $/i.test(lead) ? LESSER_TIERS.has(word) : /(?:\(|, )$/.test(lead) && runAt(tokens, index + 1, IS))) ||
    (isSize && !word.endsWith("k") && (listed || /[,:] (?:and )?$/.test(lead) || /\bthe (?:\w+ )?$/i.test(lead)));
  return standsAlone &&
    (listed || /\d/.test(text) || runAt(tokens, index + 1, ENDS_ITEM) || runAt(tokens, index + 1, ACTS))
    ? [1, piece]
    : null;
}

const DATES_NAME = starting("DATE(?: NUM)?(?: 's)?(?: (?:update|version|release|build|snapshot|checkpoint) of)? NAME");

/** "The May GPT-4o", "the Nov 20 update of ChatGPT-4o": the date chooses among a name's rows. */
function datedAt(
  sentence: string,
  tokens: Token[],
  index: number,
  dictionary: Dictionary,
): { name: Token; length: number } | null {
  const run =
    tokens[index]!.symbol === "DATE" &&
    !/\b(?:in|on|since|from|of|by) $/i.test(sentence.slice(0, tokens[index]!.start)) &&
    runAt(tokens, index, DATES_NAME);
  if (!run) return null;
  const spelling = `${run.at(-1)!.text} (${run[0]!.text}${run[1]!.figure ? ` ${run[1]!.text}` : ""})`;
  const isDated = dictionary.rowsMeant(spelling).some(({ stamp }) => stamp);
  return isDated
    ? { name: joined(sentence, run, { symbol: "NAME", names: "model", spelling }), length: run.length }
    : null;
}

/** "xAI's Text to Speech": a row that is plain words after its maker's name. */
function ownedAt(sentence: string, tokens: Token[], index: number, dictionary: Dictionary): ReturnType<typeof datedAt> {
  const run = tokens[index]!.names === "maker" && runAt(tokens, index, /^NAME 's part/);
  const spelling = run ? `${run[0]!.text} ${run[2]!.text}` : "";
  if (!run || !dictionary.rowsMeant(spelling).some(({ exact }) => exact)) return null;
  return { name: joined(sentence, run, { symbol: "NAME", names: "model", spelling }), length: run.length };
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

/** The model that "the 70B" or "Lite" stands for: a sibling of the sentence's last, else one named so, else any's sibling. */
function spellingOfPiece(piece: string, models: string[], inSentence: number, dictionary: Dictionary): string {
  const { sizes, words } = partsOf(` ${piece}`);
  const named = models.find((model) => words.length > 0 && abbreviates(piece, model));
  const isListed = (model: string): boolean =>
    dictionary.rowsMeant(sibling(model, piece)).some(({ row }) => within(sizes, partsOf(row.name).sizes));
  const isSized = (model: string): boolean => sizes.length > 0 && partsOf(model).sizes.length > 0;
  if (inSentence > 0 && isListed(models[0]!)) return sibling(models[0]!, piece);
  // "Flash Thinking" may be a row's name, though no model so far has such a sibling.
  if (!named && words.length > 0 && !models.some(isListed) && dictionary.rowsMeant(piece).length > 0) return piece;
  return named ?? sibling(models.find(isListed) ?? models.find(isSized) ?? models[0]!, piece);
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
    // In "the 744B Rook 5" the size is only an adjective.
    if (/^[\d.]+B$/.test(token.text) && tokens[index + 1]?.names === "model" && !isPiece(tokens[index + 1]!.text))
      continue;
    const owner = tokens[index - 1]?.symbol === "'s" ? tokens[index - 2] : undefined;
    if (owner?.names === "maker" && dictionary.isFamily(owner.text)) models.unshift(owner.text);
    const piece = models.length > 0 && dictionary.hasRows ? pieceAt(sentence, tokens, index) : null;
    const isPlain = token.names === "model" && dictionary.rowsMeant(token.text).some(({ exact }) => exact);
    const dated = datedAt(sentence, tokens, index, dictionary) ?? ownedAt(sentence, tokens, index, dictionary);
    // "the latter", or "1206" after "Gemini-Exp-1206"
    const echoed =
      token.symbol === "latter"
        ? models[0]
        : /^\d{4}$/.test(token.text) && models.find((model) => model.includes(token.text));
    if (echoed && !dictionary.rates(echoed, Number(token.text))) {
      token = joined(sentence, [token], { symbol: "NAME", names: "model", spelling: echoed });
    } else if (dated) {
      token = dated.name;
      index += dated.length - 1;
    } else if (piece) {
      const spelling = spellingOfPiece(piece[1], models.slice(0, 6), models.length - earlier.length, dictionary);
      token = joined(sentence, tokens.slice(index, index + piece[0]), { symbol: "NAME", names: "model", spelling });
      index += piece[0] - 1;
    } else if (
      token.names === "model" &&
      dictionary.hasRows &&
      !isPlain &&
      !/^(?:original|old|older|previous|earlier|prior|regular|plain|DATE|DATE 's)$/.test(
        sketchOf(tokens.slice(Math.max(0, index - 2), index)).replace(/^(?!DATE )\S+ /, ""),
      )
    ) {
      // "Rook 5 Mini beats Rook 5": with a version, a name in the same sentence is another model.
      const spelling = (/\d/.test(token.text) ? earlier : models).find((model) => abbreviates(token.text, model));
      const isTaken = /\d/.test(token.text) && result.some((other) => (other.spelling ?? other.text) === spelling);
      if (spelling && !isTaken) token = { ...token, spelling };
    }
    if (token.names === "model") models.unshift(token.spelling ?? token.text);
    result.push(token);
  }
  return result;
}
