import type { Board } from "../../boards/board.ts";
import { isOverall } from "../../boards/mapping/names.ts";

/** A board that the author gave. */
export interface DraftBoard {
  /** Its name under `sources`. */
  source: string;
  board: Board;
  /** What it goes by: its address, its site's name, its page's title and its own name. */
  label: string;
  /** The words that a text must use to mean this board, and not its site's main one. */
  part: string[];
  /** For a file that neither its board nor the author dates: the day that it is stored under. */
  guessedDay: string | null;
}

const GENERIC = new Set(
  "the in on for to of s category leaderboard leaderboards board rankings ranking ratings list overall".split(" "),
);
const CATEGORIES = new Set("text image video vision speech music code webdev search edit document".split(" "));
const MAIN = /^(?:text|language)$/i;
const SIDE_BOARD = /^(?:vision|code|coding|webdev|search|document|maths?|hard|creative|expert|blitz|rapid|bullet)$/;
const SYNONYMS: [RegExp, string][] = [
  [/\b(?:lm ?arena|(?:lmsys )?chatbot arena|lmsys)\b/g, "arena"],
  [/\bediting\b/g, "edit"],
  [/\bimages\b/g, "image"],
];

function wordsOf(label: string): string[] {
  const plain = label.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ");
  const words = SYNONYMS.reduce((text, [spelling, word]) => text.replace(spelling, word), plain).split(" ");
  return words.filter((word) => word && !GENERIC.has(word));
}

/** What sets a board apart from its site's main one, which lists the same rows with other figures. */
export function partOf(url: string, name: string, oneOfSeveral: boolean): string[] {
  const [first = "", ...rest] = name.split("/");
  const own = oneOfSeveral && !isOverall(first) && !MAIN.test(first) ? [first, ...rest] : rest;
  const sideBoards = wordsOf(`${new URL(url).pathname} ${name}`).filter((word) => SIDE_BOARD.test(word));
  return [...own.flatMap(wordsOf), ...sideBoards];
}

/** A text-to-image board is an image board, and no text board. */
function categoriesOf(label: string): string {
  const outputs = wordsOf(label.replace(/[a-z]+[-_ ]to[-_ ]/gi, ""));
  return [...new Set(outputs.filter((word) => CATEGORIES.has(word)))].sort().join();
}

/** Whether these words add nothing to what the board goes by: "in text-to-image", on the text-to-image board. */
export function describes(words: string, { label }: DraftBoard): boolean {
  const own = new Set(wordsOf(label));
  const categories = categoriesOf(words);
  return wordsOf(words).every((word) => own.has(word)) && (!categories || categories === categoriesOf(label));
}

/** The one board that a text's name for it can mean. "Code Arena" is not Arena's text board. */
export function boardCalled(name: string, boards: readonly DraftBoard[]): DraftBoard | null {
  // Once a site is named, as in "Artificial Analysis Image Arena", "Arena" is only a word for a board.
  const namesSite = wordsOf(name).some((word) => word !== "arena" && !CATEGORIES.has(word));
  const telling = namesSite ? name.replace(/ arena\b/i, "") : name;
  const fitting = boards.filter(
    (given) => describes(telling, given) && given.part.every((word) => wordsOf(name).includes(word)),
  );
  return wordsOf(name).length > 0 && fitting.length === 1 ? fitting[0]! : null;
}
