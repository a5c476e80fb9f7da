import { faultAt, lineOf, type Receiver } from "../sheet.ts";
import { Records } from "./records.ts";
import { linesBetween, type Scanner, scanAll, type TextSource } from "./scan.ts";

const LONGEST_TAG = 4096;
const MOST_TAGS = 500;

/** A value runs to the quote before a bracket, because some programs leave the quotes inside it unescaped. */
const TAG = /\[[ \t]*([\w+#=:-]+)[ \t]*"(.*?)"[ \t]*\]/y;
const TAG_START = /\[[ \t]*[\w+#=:-]+[ \t]*"/y;
const GAME_IN_COMMENT = /[\r\n]\[(?:Event|White|Result) "/;

type Tags = Record<string, string>;

/** Reads each game's tags. The moves are passed over unparsed, which is why no chess library is used. */
class GameScanner implements Scanner {
  line = 1;
  readonly #label: string;
  readonly #games: Records;
  readonly #newline: string;
  #tags = new Map<string, string>();
  #firstLine = 1;
  #resultLine = 1;
  #inMoves = false;

  constructor({ label, head }: TextSource, games: Records) {
    this.#label = label;
    this.#games = games;
    this.#newline = head.includes("\n") ? "\n" : "\r";
  }

  scan(piece: string, last: boolean): number {
    const text = last ? piece + this.#newline : piece;
    const whole = text.lastIndexOf(this.#newline) + 1;
    const marks = /[[{;\r\n]/g;
    let at = 0;
    while (at < whole) {
      const end = this.#readItem(text, at, marks);
      if (end < 0 && last) throw this.#fault("a comment opens with { and is never closed. Close it with }.");
      if (end < 0) break;
      at = end;
    }
    if (last) this.#finishGame();
    return at;
  }

  /** Returns where the item ends, or −1 if that is past the text. */
  #readItem(text: string, at: number, marks: RegExp): number {
    const character = text[at]!;
    if (character === this.#newline) this.line++;
    if (character <= " " || character === "\ufeff") return at + 1;
    if (character === ";" || character === "%") return text.indexOf(this.#newline, at);
    if (character === "{") return this.#readComment(text, at);
    if (character === "[") return this.#readTag(text, at);
    this.#inMoves = true;
    marks.lastIndex = at;
    marks.test(text);
    return marks.lastIndex - 1;
  }

  #readComment(text: string, at: number): number {
    const close = text.indexOf("}", at);
    if (close < 0) return close;
    const lines = linesBetween(text, at, close, this.#newline);
    if (lines > 0 && GAME_IN_COMMENT.test(text.slice(at, close)))
      throw this.#fault("a comment opens with { and runs into the next game. Close it with }.");
    this.line += lines;
    return close + 1;
  }

  #readTag(text: string, at: number): number {
    const nearby = text.slice(at, at + LONGEST_TAG);
    TAG.lastIndex = TAG_START.lastIndex = 0;
    const [tag, name, value] = TAG.exec(nearby) ?? [];
    if (!tag && this.#inMoves && !TAG_START.test(nearby)) return at + 1;
    if (!tag)
      throw this.#fault(`this tag cannot be read. Write it as [White "Name"], in at most ${LONGEST_TAG} characters.`);
    // A game may have no moves at all, and then only a repeated tag shows that the next has begun.
    const repeats = /^(?:Event|White|Black|Result)$/.test(name!) && this.#tags.has(name!);
    if (this.#inMoves || repeats) this.#finishGame();
    if (this.#tags.size === 0) this.#firstLine = this.line;
    if (this.#tags.size === MOST_TAGS) throw this.#fault(`a game has over the limit of ${MOST_TAGS} tags.`);
    if (name === "Result") this.#resultLine = this.line;
    this.#tags.set(name!, value!.includes("\\") ? value!.replace(/\\(["\\])/g, "$1") : value!);
    return at + tag.length;
  }

  #finishGame(): void {
    this.#inMoves = false;
    if (this.#tags.size === 0) return;
    const missing = ["White", "Black", "Result"].find((name) => !this.#tags.has(name));
    if (missing) throw faultAt(`${this.#label}:${this.#firstLine}`, `this game has no ${missing} tag. Add it.`);
    const tags: Tags = Object.fromEntries(this.#tags);
    // "?" is whoever is unknown, not one player.
    if (tags.White === "?" || tags.Black === "?") tags.Result = "*";
    this.#games.add(tags, this.#resultLine);
    this.#tags.clear();
  }

  #fault(reason: string): Error {
    return faultAt(`${this.#label}:${this.line}`, reason);
  }
}

export async function read(source: TextSource, receiver: Receiver): Promise<void> {
  // Left to the usual names, a tag such as WhiteTeam could be taken for the player.
  const columns = { a: "White", b: "Black", winner: "Result", count: "" };
  const games = new Records(receiver, { where: lineOf(source.label), standard: columns });
  await scanAll(source, new GameScanner(source, games));
  games.close();
}
