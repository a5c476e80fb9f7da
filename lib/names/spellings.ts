import { oncePer, unique } from "../base/collections.ts";
import { DAY_MS } from "../base/days.ts";
import { listOf } from "../base/format.ts";
import { nearestNames } from "../base/nearest.ts";
import type { Board, Row } from "../boards/board.ts";
import {
  folded,
  GREATER_TIERS,
  keyOf,
  LESSER_TIERS,
  type NameParts,
  namesWithin,
  partsOf,
  qualifiesName,
  type Stamp,
} from "./parts.ts";

/** A row that a spelling may mean. */
export interface SpelledRow {
  row: Row;
  /** The row has nothing in its name that the spelling leaves out. */
  exact: boolean;
  /** How the row is run, where the spelling does not say so: "thinking". */
  variant: string | null;
  /** The spelling may as well mean a model that is not listed: "Gemini 3" for `gemini-3-pro`. */
  loose: boolean;
  /** The spelling fits several models, and not only several rows of one: "Gemini". */
  vague?: boolean;
  stamp: Stamp | null;
}

/** What a spelling leaves out of a row's name, least first. Only the rows of the nearest kind are meant. */
const LEAVES_OUT = { suffixes: 0, words: 1, version: 2 };

interface Likeness extends Omit<SpelledRow, "row"> {
  leavesOut: number;
  /** Parts of the spelling that the row lacks, and parts of the row that the spelling lacks. */
  added: number;
  omitted: number;
  /** The words and sizes that the spelling lacks. */
  rest: string;
}

type Listed = Pick<Board, "rows" | "aliases"> & Partial<Pick<Board, "date">>;

/** Makers whose names stand before their models', on boards that give no maker too. */
export const MAKERS: ReadonlySet<string> = new Set(
  `openai google deepmind anthropic meta xai microsoft nvidia amazon alibaba baidu tencent bytedance zhipu zai moonshot
  moonshotai cohere xiaomi meituan stepfun kuaishou bfl ibm apple stability elevenlabs inworld cartesia luma`.split(
    /\s+/,
  ),
);

/** A dated row this young is the news, so a bare name means it and not its elders. */
export const FRESH_DAYS = 45;

/** In rating points. */
const OBSOLETE = 200;

const without = (list: string[], others: string[]): string[] => list.filter((item) => !others.includes(item));

/** Joins neighbours that the other name writes as one word: "Happy Horse" against `HappyHorse`. */
function spacedLike(words: string[], others: string[]): string[] {
  const at = words.findIndex((word, index) => others.includes(word + words[index + 1]));
  return at < 0 ? words : spacedLike(words.toSpliced(at, 2, words[at]! + words[at + 1]), others);
}

function agree(a: Stamp, b: Stamp): boolean {
  return (["year", "month", "day"] as const).every((part) => !a[part] || !b[part] || a[part] === b[part]);
}

function likeness(said: NameParts, listed: NameParts, { name, maker = "" }: Row): Likeness | null {
  const [saidWords, listedWords] = [spacedLike(said.words, listed.words), spacedLike(listed.words, said.words)];
  const isMaker = (word: string): boolean => MAKERS.has(word) || partsOf(maker).words.includes(word);
  const addedWords = without(saidWords, listedWords);
  // "ElevenLabs v3": with a version, the maker may stand for the family.
  const isByMaker = said.versions.length > 0 && partsOf(maker).words.includes(saidWords[0]!);
  if ((addedWords.length === saidWords.length && !isByMaker) || !addedWords.every(isMaker)) return null;
  // "xAI's TTS" is not another maker's.
  if (
    maker &&
    said.versions.length === 0 &&
    !addedWords.every((word) => keyOf(maker).includes(word) || keyOf(name).includes(word)) &&
    saidWords.length === 2
  )
    return null;
  // Some makers number in prose what they date on the board: "Mistral Large 2" is `Mistral-Large-2407`.
  const unnumbered = said.versions.length > 0 && listed.versions.length === 0;
  if (
    unnumbered &&
    (listed.stamp === null || !/^\d(?:\.\d)?$/.test(said.versions.join()) || without(listedWords, saidWords).length > 0)
  )
    return null;
  if (!unnumbered && without(said.versions, listed.versions).length > 0) return null;
  if (without(said.modes, listed.modes).length > 0) return null;
  if (listed.sizes.length > 0 && without(said.sizes, listed.sizes).length > 0) return null;
  if (said.stamp && listed.stamp && !agree(said.stamp, listed.stamp)) return null;
  if (without(said.suffixes, listed.suffixes).some((suffix) => /^00\d$/.test(suffix))) return null;
  const [saidScale, listedScale] = [said, listed].map(({ suffixes }) =>
    suffixes.find((suffix) => /^\d+[kp]$/.test(suffix)),
  );
  if (saidScale && listedScale && saidScale !== listedScale) return null;
  if (said.suffixes.includes("nothinking") && listed.modes.includes("thinking")) return null;

  const omittedWords = without(listedWords, saidWords).filter((word) => !isMaker(word));
  if (omittedWords.some((word) => LESSER_TIERS.has(word))) return null;
  // "Opus 4.5" drops the family, and is as plain as the whole name.
  const strange = omittedWords.filter((word) => word !== listedWords[0]);
  const lacksVersion = said.versions.length === 0 && listed.versions.length > 0;
  const otherVersion = !unnumbered && said.versions.length > 0 && said.versions[0] !== listed.versions[0];
  // The 1 of `Llama-3-Nemotron-v1` is not Llama's version.
  if (otherVersion && saidWords.includes(listedWords[0]!)) return null;
  const pinned = said.sizes.length > 0 || (said.stamp !== null && listed.stamp !== null);
  // A nickname in brackets shares the row's resolution.
  const addedSuffixes = without(said.suffixes, [...listed.suffixes, ...(name.toLowerCase().match(/\b\dk\b/) ?? [])]);
  const modes = without(listed.modes, said.modes);
  if (/experimental/i.test(name) && !said.suffixes.includes("exp")) modes.push("experimental");
  const sizes = without(listed.sizes, said.sizes);
  const omitted = [omittedWords, modes, sizes, without(listed.suffixes, said.suffixes)].flat().length;
  const undated = said.stamp !== null && listed.stamp === null;
  return {
    leavesOut:
      LEAVES_OUT[
        unnumbered || undated || (lacksVersion && !pinned)
          ? "version"
          : strange.length > 0 || lacksVersion
            ? "words"
            : "suffixes"
      ],
    added: addedSuffixes.length + without(said.sizes, listed.sizes).length + Number(undated),
    omitted,
    rest: [...strange, ...(lacksVersion ? listed.versions : [])].join(),
    exact: omitted === 0 && !lacksVersion && !unnumbered && (said.stamp !== null || listed.stamp === null),
    variant: modes.join(" ") || null,
    loose:
      undated ||
      unnumbered ||
      (lacksVersion && !pinned && listed.versions[0] !== "1") ||
      (strange.some((word) => GREATER_TIERS.has(word)) && !said.stamp) ||
      addedSuffixes.includes("exp"),
    stamp: listed.stamp,
  };
}

interface Entry {
  row: Row;
  letters: string;
  names?: NameParts[];
}

const indexOf = oncePer((rows: Row[]): Entry[] =>
  rows.map((row) => ({ row, letters: keyOf(row.name + (row.maker ?? "")) })),
);

/** Larger for a later stamp. One with no year is of the twelve months up to `day`. */
export function recency(stamp: Stamp | null, day: string | null | undefined): number {
  if (!stamp) return 0;
  const [year = 2100, month = 12] = day?.slice(0, 7).split("-").map(Number) ?? [];
  return Date.UTC(stamp.year ? 2000 + stamp.year : year - Number(stamp.month > month), stamp.month - 1, stamp.day || 1);
}

/**
 * The rows that a spelling in prose may mean, plainest first: the exact name, then the newest, then variants. Never
 * another version or a lesser tier. `day` places dates that have no year.
 */
export function rowsSpelled(board: Listed, spelling: string, day: string | null = board.date ?? null): SpelledRow[] {
  const index = indexOf(board.rows);
  const alias = Object.entries(board.aliases ?? {}).find(([said]) => keyOf(said) === keyOf(spelling))?.[1];
  const recorded = board.rows.find(({ name }) => name === alias);
  if (recorded) return [{ row: recorded, exact: true, variant: null, loose: false, stamp: null }];

  const found = namesWithin(spelling).map((said) => {
    const clue = said.words.findLast((word) => !MAKERS.has(word) && !qualifiesName(word)) ?? said.words[0];
    // "V3 (0324)" has no word, but a version and a date are enough.
    const isDated = clue === undefined && said.stamp !== null && /^v\d/i.test(spelling);
    return index.flatMap((entry) => {
      if (!entry.letters.includes(isDated ? `v${said.versions[0]![0]}` : (clue ?? " "))) return [];
      entry.names ??= namesWithin(entry.row.name);
      return entry.names.flatMap((listed) => {
        const whole = isDated && listed.stamp ? { ...said, words: listed.words } : said;
        const alike = likeness(whole, listed, entry.row);
        return alike ? { ...alike, row: entry.row } : [];
      });
    });
  });
  let alike = found.find((rows) => rows.length > 0) ?? [];
  // "DeepSeek" is no one model, though a single row has no version beside the word.
  const isFamily =
    /^\p{L}+$/u.test(spelling) && new Set(alike.map(({ rest }) => rest)).size > 1 && !alike.some(({ rest }) => !rest);
  const versioned = alike.filter(({ leavesOut }) => leavesOut === LEAVES_OUT.version);
  for (const measure of ["leavesOut", "added"] as const) {
    const least = alike.reduce((best, each) => Math.min(best, each[measure]), Infinity);
    alike = alike.filter((each) => each[measure] === least);
  }
  // "Grok Imagine" is `grok-imagine-image` before it is `grok-imagine-image-pro`.
  const untiered = (rest: string): string =>
    rest
      .split(",")
      .filter((word) => !GREATER_TIERS.has(word))
      .join();
  alike = alike.filter(
    ({ rest }, _, all) => rest === untiered(rest) || !all.some((each) => each.rest === untiered(rest)),
  );
  const same = board.rows.filter(({ name }) => folded(name) === folded(spelling));
  // A released row with no date came after the trials of it, unless one of those is the news.
  const newness = ({ stamp, row }: (typeof alike)[number]): number =>
    stamp || /exp|preview|early/i.test(row.name) || !day ? recency(stamp, day) : Date.parse(day) - FRESH_DAYS * DAY_MS;
  const manyModels = isFamily || new Set(alike.map(({ rest }) => rest)).size > 1;
  alike.sort(
    (a, b) =>
      Number(b.exact) - Number(a.exact) ||
      Number(a.variant !== null) - Number(b.variant !== null) ||
      (manyModels ? 0 : newness(b) - newness(a) || a.omitted - b.omitted) ||
      // Of two rows with one nickname, the one whose own name adds less.
      (a.exact ? a.row.name.length - b.row.name.length : 0),
  );
  const spelled = [
    ...same.map((row) => ({ row, exact: true, variant: null, loose: false, stamp: partsOf(row.name).stamp })),
    ...alike.map(({ row, exact, variant, loose, stamp }) => ({
      row,
      exact,
      variant,
      loose: loose || manyModels,
      vague: manyModels,
      stamp,
    })),
  ];
  // "Gemini Pro" is one row's whole name, but years later it is short for that row's successors.
  if (!/\d/.test(spelling) && versioned.some(({ row }) => row.rating - spelled[0]!.row.rating > OBSOLETE))
    return unique([...versioned, ...alike]).map(({ row, variant, stamp }) => ({
      row,
      exact: false,
      variant,
      loose: true,
      vague: true,
      stamp,
    }));
  const seen = new Set<Row>();
  return spelled.filter(({ row }) => !seen.has(row) && seen.add(row));
}

/** The rows to offer for a name that is not listed: those that it may mean, else those that look like it. */
export function nearestRows(board: Listed, spelling: string, most = 3): string[] {
  const meant = rowsSpelled(board, spelling).map(({ row }) => row.name);
  if (meant.length > 0) return unique(meant).slice(0, most);
  return nearestNames(spelling, new Set(board.rows.map(({ name }) => name)), most);
}

/** ` Did you mean "a" or "b"?`, to end a message with, or nothing. */
export function didYouMeanRow(board: Listed, spelling: string): string {
  const quoted = nearestRows(board, spelling).map((name) => `"${name}"`);
  return quoted.length > 0 ? ` Did you mean ${listOf(quoted, "or")}?` : "";
}
