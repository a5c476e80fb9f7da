import { keyOf, partsOf, qualifiesName } from "../../names/parts.ts";
import { MAKERS } from "../../names/spellings.ts";
import type { Dictionary } from "../dictionary.ts";
import { joined, runAt, sketchOf, type Token } from "./tokens.ts";
import { anyOf, FILLER, GRAMMAR, OPENER, POINTS, starting, VERB, whole } from "./words.ts";

const UNIT = starting(
  `\\+|elo(?! (?:of|scores?|rating|is|:|NUM)(?: |$))|(?:rating )?${POINTS}|votes|battles|games|spots|places`,
);
const VERB_NEXT = starting(`(?!${POINTS}|votes|battles|samples|games|vs)${VERB}`);
const AFTER_ORDINARY_WORD = whole(anyOf("to of for the an? our its their this that these those it we you me us"));
const NAMING = whole(anyOf("called named codenamed code_named dubbed alias aka"));
/** Suffixes that are ordinary words as well, so that only a row's name makes them part of one. */
const ALSO_ORDINARY = whole(
  anyOf("it model ai search quality standard research early web api generation generate code edit base low"),
);

/** "Apache-licensed" */
const PARTICIPLE = /^\p{L}+-[a-z]+ed$/u;

/** "gpt-5", "blue_otter", "xAI": a name wherever it stands. */
const isCoined = ({ text }: Token): boolean => /^(?!https?:)\p{L}.*(?:[\d_]|\p{Lu})/u.test(text);
const isCapital = ({ text }: Token): boolean => /^\p{Lu}/u.test(text);

/** Finds the names in one sentence. */
class Names {
  readonly #sentence: string;
  readonly #tokens: Token[];
  readonly #dictionary: Dictionary;

  constructor(sentence: string, tokens: Token[], dictionary: Dictionary) {
    this.#sentence = sentence;
    this.#tokens = tokens;
    this.#dictionary = dictionary;
  }

  /** The name that starts at `first`, if one does. */
  at(first: number): Token[] {
    // A hashtag or a handle is no model.
    if (/^@/.test(this.#tokens[first]!.text) || this.#sentence[this.#tokens[first]!.start - 1] === "#") return [];
    let end = this.#longestRow(first) ?? first + Number(this.#opens(first));
    if (end === first) return [];
    // A row's name that runs on ("GPT-4" in "GPT-4 Turbo") is another name.
    for (let more = 1; more > 0; end += more)
      more = this.#digitsAt(end) || this.#bracketAt(first, end) || Number(this.#continues(first, end));
    return this.#tokens.slice(first, end);
  }

  #text(first: number, end: number): string {
    return this.#sentence.slice(this.#tokens[first]!.start, this.#tokens[end - 1]!.end);
  }

  #isNext(index: number): boolean {
    const [last, token] = [this.#tokens[index - 1], this.#tokens[index]];
    return Boolean(last && token) && /^[ \u00a0‑-]?$/.test(this.#sentence.slice(last!.end, token!.start));
  }

  /** Where the longest spelling of a row ends. This is how "nano banana" and "Qwen Image 2512" are found. */
  #longestRow(first: number): number | null {
    const token = this.#tokens[first]!;
    const qualifies = qualifiesName(token.symbol) && !ALSO_ORDINARY.test(token.symbol);
    const mayStart = isCapital(token) || isCoined(token) || qualifies || this.#dictionary.isFamily(token.text);
    if (!/^4o|^\d\.\d$/.test(token.text) && (!mayStart || token.symbol === "BOARD" || GRAMMAR.test(token.symbol)))
      return null;
    let longest: number | null = null;
    for (let end = first + 1; end <= first + 7 && (end === first + 1 || this.#isNext(end - 1)); end++) {
      const last = this.#tokens[end - 1]!;
      if (!/[\p{L}\p{N}]/u.test(last.text) || last.symbol === "BOARD" || last.symbol === "'s") break;
      if (last.figure && end > first + 1 && !this.#isVersion(end - 1, "", true)) break;
      const spelling = this.#text(first, end);
      const rows = this.#dictionary.rowsMeant(spelling);
      const isOrdinary = !isCapital(last) && ALSO_ORDINARY.test(last.symbol);
      const spelled = rows.some(({ row, exact, loose }) => {
        if (isOrdinary || /^\d{4}$/.test(last.text)) return keyOf(row.name).includes(last.text) && last.text !== "it";
        const isDistinct =
          (end > first + 1 && !loose) || spelling.split(/[ -]/).some((word) => this.#dictionary.isFamily(word));
        return exact || /\d/.test(spelling) || (isCapital(token) && isDistinct);
      });
      if (spelled && (end > first + 1 || !token.terms)) longest = end;
    }
    return longest;
  }

  #isNameWord(token: Token): boolean {
    if (token.figure || token.terms || token.symbol === "DATE" || PARTICIPLE.test(token.text)) return false;
    return !GRAMMAR.test(token.symbol) && !FILLER.test(token.symbol) && (isCapital(token) || isCoined(token));
  }

  /** "ember-flux" is a name only where nothing else could stand. */
  #isHandle(index: number): boolean {
    const { text, start } = this.#tokens[index]!;
    if (!/^(?!self|open|real|non|in|one|long|short)[a-z]+-(?!to-|by-|of-)[a-z-]+$/.test(text)) return false;
    if (index === 0) return runAt(this.#tokens, 1, VERB_NEXT) !== null;
    return (
      /(?:["“]|\b(?:(?:goes|went|belongs) to|than|behind|ahead of|beats?|trails) )$/.test(
        this.#sentence.slice(0, start),
      ) && /^(?:$|[,.;(]|at |by |is )/.test(sketchOf(this.#tokens.slice(index + 1, index + 3)))
    );
  }

  #opens(index: number): boolean {
    const token = this.#tokens[index]!;
    const [previous, next] = [this.#tokens[index - 1]?.symbol, this.#tokens[index + 1]];
    if (previous && NAMING.test(previous)) return /^\p{L}(?!.*ed$)/u.test(token.text) && !GRAMMAR.test(token.symbol);
    if (this.#dictionary.isFamily(token.text) && this.#isVersion(index + 1, token.text)) return true;
    // "$3/M", "I/O"
    if (token.text.length === 1 && this.#sentence[token.start - 1] === "/") return false;
    if (!this.#isNameWord(token)) return !token.terms && this.#isHandle(index);
    const opening = !previous || /^[:—|(-]$/.test(previous) || /["“]/.test(this.#sentence[token.start - 1]!);
    if (isCoined(token) || !(opening || this.#inHeadline(index))) return true;
    // "Sterling 2 is" holds a name, though it starts like an ordinary word.
    if (OPENER.test(token.symbol) || (!opening && /s$/.test(token.text)))
      return this.#isVersion(index + 1, token.text) && runAt(this.#tokens, index + 2, VERB_NEXT) !== null;
    return !AFTER_ORDINARY_WORD.test(next?.symbol ?? "");
  }

  /** Where Every Word Has a Capital, a capital says nothing. */
  #inHeadline(index: number): boolean {
    const { start } = this.#tokens[index]!;
    const phrase = this.#sentence.slice(0, start).split(/[:!]/).at(-1) + this.#sentence.slice(start).split(/[:!]/)[0]!;
    const isTitled = (token: Token): boolean =>
      /^\p{Lu}\p{Ll}{3,}(?:s|ed|ing)$/u.test(token.text) &&
      phrase.includes(` ${token.text}`) &&
      !this.#dictionary.isFamily(token.text);
    return (
      !/(?:^| )(?!with\b|from\b|over\b|into\b)[a-z]{4,}(?: |$)|\b(?:is|has|was)\b/.test(phrase) &&
      this.#tokens.some(isTitled)
    );
  }

  #isVersion(index: number, name: string, ofRow = false): boolean {
    const token = this.#tokens[index];
    if (!token || !/^\d/.test(token.text) || token.symbol === "DATE") return false;
    if (!token.figure) return true;
    if (token.symbol !== "NUM" || token.interval || runAt(this.#tokens, index + 1, UNIT)) return false;
    if (ofRow || /^[\d.]+B$|^0\d/i.test(token.text) || runAt(this.#tokens, index + 1, VERB_NEXT)) return true;
    // An address spells 4.5 as "4 5".
    if (/(?:^| )\d$/.test(name) && /^\d$/.test(token.text)) return true;
    // "Image Edit 2511" is dated, whether or not a row is.
    const isStamp =
      /^(?:2[4-9](?:0\d|1[0-2])|202\d[01]\d[0-3]\d)$/.test(token.text) ||
      (/exp$/i.test(name) && partsOf(token.text).stamp !== null);
    return isStamp || (token.figure.value < 100 && !/\d/.test(name));
  }

  /** Two tokens where a hyphen joins more digits to a name's own: "Opus 4-6", "Gemma 2-9B". */
  #digitsAt(index: number): number {
    const start = this.#tokens[index]?.start ?? 0;
    return start > 0 && /^\d[-‑]\d/.test(this.#sentence.slice(start - 1, start + 2)) ? 2 : 0;
  }

  /** The length of a bracket that only says which of a model's rows is meant: "(Thinking)", "(2025-03-26)". */
  #bracketAt(first: number, index: number): number {
    const run = this.#isNext(index) ? runAt(this.#tokens, index, /^\( (?:[^()]{1,40} )\)/) : null;
    if (!run) return 0;
    const inside = this.#text(index + 1, index + run.length - 1);
    const { words, versions, modes, suffixes, sizes, stamp } = partsOf(` ${inside}`);
    // "Gemini (1.5 Pro)"
    const name = this.#text(first, index);
    if (versions.length > 0 && words.length > 0 && !/\d/.test(name))
      return this.#dictionary.rowsMeant(`${name} ${inside}`).length > 0 ? run.length : 0;
    // "(1206)" may be a date or a rating. Only a row's name says that it is a date.
    const isRating = /^1\d{3}$/.test(inside) && !this.#datesRow(name, inside);
    const qualifies = words.every(qualifiesName) && words.length + modes.length + suffixes.length + sizes.length > 0;
    return versions.length === 0 && !isRating && (qualifies || (stamp && words.length === 0)) ? run.length : 0;
  }

  #datesRow(name: string, digits: string): boolean {
    return this.#dictionary.rowsMeant(`${name} ${digits}`).some(({ stamp, loose }) => stamp && !loose);
  }

  #continues(first: number, index: number): boolean {
    const token = this.#tokens[index];
    if (!token || !this.#isNext(index) || token.symbol === "BOARD") return false;
    const name = this.#text(first, index);
    const word = token.text.toLowerCase().replace(/^\[|\]$/g, "");
    const isModel = /\d/.test(name) || name.split(" ").some((each) => this.#dictionary.isFamily(each));
    if (/arena|board|bench|ladder/.test(word) && isModel) return false;
    if (/^(?:A|IT)$/.test(token.text) || this.#isVersion(index, name) || /^non-(?:thinking|reasoning)$/.test(word))
      return true;
    if (qualifiesName(word))
      return isCapital(token) ? !/^(?:model|ai|it)$/.test(word) : !ALSO_ORDINARY.test(word) && isModel;
    // "Acme Gemini 3" is a maker and then a model, and "Gemini 3 Tops" a model and then a verb.
    if (!isModel)
      return (
        this.#isNameWord(token) &&
        !this.#dictionary.isFamily(token.text) &&
        !(this.#inHeadline(index) && isCoined(token))
      );
    if (token.terms)
      return isCapital(token) && /^(?:image|video|vision|speech|tts)$/.test(word) && !this.#inHeadline(index);
    return this.#isNameWord(token) && (isCoined(token) || !this.#inHeadline(index));
  }
}

function kindOf(spelling: string, dictionary: Dictionary): NonNullable<Token["names"]> {
  if (
    dictionary.maker(spelling) &&
    !dictionary
      .rowsMeant(spelling)
      .some(({ row }) => keyOf(row.name).startsWith(keyOf(spelling)) && !MAKERS.has(keyOf(spelling)))
  )
    return "maker";
  const words = spelling.split(/[ -]/);
  // "Google AI Studio" is not the row called Studio.
  if (
    dictionary.maker(words[0]!) &&
    words.length > 1 &&
    !/\d/.test(spelling) &&
    !words.some((word) => dictionary.isFamily(word))
  )
    return "other";
  const looksIt =
    /[\d_]/.test(spelling) ||
    words.slice(1).some((word) => !ALSO_ORDINARY.test(word.toLowerCase()) && qualifiesName(word.toLowerCase()));
  return looksIt || words.some((word) => dictionary.isFamily(word)) || dictionary.rowsMeant(spelling).length > 0
    ? "model"
    : "other";
}

/** Joins the words of each name into one NAME token. */
export function withNames(sentence: string, tokens: Token[], dictionary: Dictionary): Token[] {
  const names = new Names(sentence, tokens, dictionary);
  const result: Token[] = [];
  for (let index = 0; index < tokens.length; ) {
    const run = names.at(index);
    const name = run.length > 0 ? joined(sentence, run, { symbol: "NAME" }) : null;
    // "DeepSeek's V3": a family's name may be its maker's too.
    const isOwner = name && tokens[index + run.length]?.symbol === "'s" && dictionary.maker(name.text);
    result.push(name ? { ...name, names: isOwner ? "maker" : kindOf(name.text, dictionary) } : tokens[index]!);
    index += run.length || 1;
  }
  return result;
}
