import type { Intake } from "../intake.ts";
import { faultAt } from "../sheet.ts";
import { recordSheet } from "./records.ts";
import { faultIn, linesBetween, scanAll, type TextFile } from "./scan.ts";

const LONGEST_TAG = 4096;
const MOST_TAGS = 500;

/** A value runs to the quote before a bracket, because some programs leave the quotes inside it unescaped. */
const TAG = /^\[[ \t]*([\w+#=:-]+)[ \t]*"(.*?)"[ \t]*\]/;
const TAG_START = /^\[[ \t]*[\w+#=:-]+[ \t]*"/;
const GAME_IN_COMMENT = /[\r\n]\[(?:Event|White|Result) "/;

/** Left to the usual names, a tag such as WhiteTeam could be taken for the player. */
const COLUMNS = { a: "White", b: "Black", winner: "Result", count: "" };

/** Reads each game's tags. The moves are passed over unparsed, which is why no chess library is used. */
export async function read(file: TextFile, intake: Intake): Promise<void> {
  const where = (line: number): string => `${file.label}:${line}`;
  const games = recordSheet(intake, { where, standard: COLUMNS });
  const newline = file.head.includes("\n") ? "\n" : "\r";
  const marks = /[[{;\r\n]/g;
  const tags = new Map<string, string>();
  let [firstLine, resultLine] = [1, 1];
  let inMoves = false;

  function finishGame(): void {
    inMoves = false;
    if (tags.size === 0) return;
    const missing = ["White", "Black", "Result"].find((name) => !tags.has(name));
    if (missing) throw faultAt(where(firstLine), `this game has no ${missing} tag. Add it.`);
    // "?" is whoever is unknown, not one player.
    if (tags.get("White") === "?" || tags.get("Black") === "?") tags.set("Result", "*");
    games.take(Object.fromEntries(tags), resultLine);
    tags.clear();
  }

  function readTag(text: string, at: number): number {
    const nearby = text.slice(at, at + LONGEST_TAG);
    const [tag, name = "", value = ""] = TAG.exec(nearby) ?? [];
    if (!tag && inMoves && !TAG_START.test(nearby)) return at + 1;
    if (!tag)
      throw faultIn(file, `this tag cannot be read. Write it as [White "Name"], in at most ${LONGEST_TAG} characters.`);
    // A game may have no moves at all, and then only a repeated tag shows that the next has begun.
    if (inMoves || (/^(?:Event|White|Black|Result)$/.test(name) && tags.has(name))) finishGame();
    if (tags.size === 0) firstLine = file.line;
    if (tags.size === MOST_TAGS) throw faultIn(file, `a game has over the limit of ${MOST_TAGS} tags.`);
    if (name === "Result") resultLine = file.line;
    tags.set(name, value.includes("\\") ? value.replace(/\\(["\\])/g, "$1") : value);
    return at + tag.length;
  }

  function readComment(text: string, at: number): number {
    const close = text.indexOf("}", at);
    if (close < 0) return -1;
    const lines = linesBetween(text, at, close, newline);
    if (lines > 0 && GAME_IN_COMMENT.test(text.slice(at, close)))
      throw faultIn(file, "a comment opens with { and runs into the next game. Close it with }.");
    file.line += lines;
    return close + 1;
  }

  /** Returns where the item ends, or −1 if that is past the text. */
  function readItem(text: string, at: number): number {
    const character = text[at]!;
    if (character === newline) file.line++;
    if (character <= " " || character === "\ufeff") return at + 1;
    if (character === ";" || character === "%") return text.indexOf(newline, at);
    if (character === "{") return readComment(text, at);
    if (character === "[") return readTag(text, at);
    inMoves = true;
    marks.lastIndex = at;
    marks.test(text);
    return marks.lastIndex - 1;
  }

  await scanAll(file, (piece, last) => {
    const text = last ? piece + newline : piece;
    let at = 0;
    for (const whole = text.lastIndexOf(newline) + 1; at < whole; ) {
      const end = readItem(text, at);
      if (end < 0 && last) throw faultIn(file, "a comment opens with { and is never closed. Close it with }.");
      if (end < 0) break;
      at = end;
    }
    return at;
  });
  finishGame();
  games.close();
}
