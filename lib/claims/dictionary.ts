import { cached } from "../base/collections.ts";
import type { Row } from "../boards/board.ts";
import { folded, keyOf, namesWithin, qualifiesName } from "../names/parts.ts";
import { MAKERS, rowsSpelled } from "../names/spellings.ts";
import type { Profile } from "../profiles/profile.ts";

/**
 * Something that prose says of where a figure is from. A `board` is one of a site's ("Code Arena"), a `part` is a
 * category or a word for a board ("coding", "text-to-image"), and `other` is a name that no profile knows.
 */
export interface Term {
  type: "site" | "board" | "part" | "setting" | "overall" | "other";
  text: string;
  /** A site's name, or a setting's key. For the rest, the text's letters and digits. */
  key: string;
  /** For a setting: whether it is on. */
  on?: boolean;
  /** "The Arena" is whichever site the text has named, and only failing that the one called Arena. */
  generic?: boolean;
  /** For another name: it is only mentioned in passing, or it is scored in percent. */
  aside?: "passing" | "percent";
  /** For a part: it is a category of some board, and not only a word for one. */
  category?: boolean;
  /** For a board: the sites that have one so called. */
  sites?: string[];
}

/** What any site may have. Profiles add their own. */
const COMMON_BOARDS =
  "vision, webdev, text-to-image, image-to-video, text-to-video, image editing, blitz, rapid, bullet";
const COMMON: Site = {
  name: "any",
  categories: {
    "": "coding, math, creative writing, hard prompts, english, chinese, japanese, korean, french, german, spanish, russian".split(
      ", ",
    ),
  },
  settings: { styleControl: ["style control"] },
};

/** Ordinary words that some row's name has in it. They start no name. */
const COMMON_WORDS = new Set(
  `image video audio speech text voice tts hd step command studio journey early imagine open deep real realtime next app
  advanced online to the and of super omni master prompt extend utility form long origin neural generative multilingual
  english async stable lightning seed nova arctic instant hybrid community`.split(/\s+/),
);

/** How far past a board's first or last row a number may lie and still be taken for a rating. */
const BEYOND_BOARD = 200;

export type Site = Pick<Profile, "name" | "names" | "boards" | "categories" | "settings">;

/** What is known before a text is read: the boards' rows and makers, and what prose calls sites and their parts. */
export class Dictionary {
  readonly #listed: { rows: Row[]; aliases: Record<string, string> };
  readonly #span: [number, number];
  readonly #families = new Set<string>();
  readonly #makers = new Map<string, string>();
  readonly #terms = new Map<string, Omit<Term, "text">>();
  readonly #termStarts = new Set<string>();
  readonly #rowsMeant = new Map<string, ReturnType<typeof rowsSpelled>>();

  constructor(rows: Row[] = [], sites: readonly Site[] = [], aliases: Record<string, string> = {}) {
    this.#listed = { rows, aliases };
    this.#span = rows.reduce<[number, number]>(
      ([low, high], { rating }) => [Math.min(low, rating), Math.max(high, rating)],
      [Infinity, -Infinity],
    );
    for (const name of [...rows.map(({ name }) => name), ...Object.keys(aliases)]) {
      for (const word of namesWithin(name).flatMap(({ words }) => words)) {
        if (word.length > 2 && !qualifiesName(word) && !COMMON_WORDS.has(word)) this.#families.add(word);
      }
    }
    for (const maker of MAKERS) this.#makers.set(maker, maker);
    for (const { maker } of rows) if (maker) this.#makers.set(keyOf(maker), maker);
    const add = (phrases: string[], type: Term["type"], key?: string): void => {
      for (const phrase of phrases.map(keyOf))
        if (phrase && !this.#terms.has(phrase)) this.#terms.set(phrase, { type, key: key ?? phrase });
    };
    for (const site of sites) add([site.name, ...(site.names ?? [])], "site", site.name);
    // "In Code" is a board before it is a category, and so is "text" on a page whose categories have one so called.
    const ids = new Set(sites.flatMap(({ boards = [] }) => boards.map(({ board }) => keyOf(board))));
    const boardWords = new Set(sites.flatMap(({ boards = [] }) => boards.flatMap(({ names }) => names.map(keyOf))));
    for (const { name: site, boards = [], categories = {}, settings = {} } of [...sites, COMMON]) {
      for (const name of boards.flatMap(({ names }) => names)) {
        add([name], / arena$/i.test(name) ? "board" : "part");
        const term = this.#terms.get(keyOf(name))!;
        if (term.type === "board") term.sites = [...(term.sites ?? []), site];
      }
      const phrases = [...Object.values(categories).flat(), ...Object.keys(categories).filter((key) => key.length > 2)];
      add(phrases, "part");
      for (const phrase of phrases)
        if (!(site ? ids : boardWords).has(keyOf(phrase)))
          Object.assign(this.#terms.get(keyOf(phrase)) ?? {}, { category: true });
      for (const [key, phrases] of Object.entries(settings)) add(phrases, "setting", key);
    }
    add(COMMON_BOARDS.split(","), "part");
    for (const key of this.#terms.keys())
      for (let end = 0; end <= key.length; end++) this.#termStarts.add(key.slice(0, end));
  }

  get hasRows(): boolean {
    return this.#listed.rows.length > 0;
  }

  get hasRatings(): boolean {
    return Number.isFinite(this.#span[0]);
  }

  /** Whether a number lies on the boards' scale. */
  spans(value: number): boolean {
    return value >= this.#span[0] - BEYOND_BOARD && value <= this.#span[1] + BEYOND_BOARD;
  }

  /** Whether a row that the spelling may mean is rated so, to the digit. */
  rates(spelling: string, value: number): boolean {
    return this.rowsMeant(spelling).some(({ row }) => Math.abs(row.rating - value) < 1);
  }

  mayStartTerm(word: string): boolean {
    return this.#termStarts.has(keyOf(word));
  }

  term(phrase: string): Term | null {
    const term = this.#terms.get(keyOf(phrase));
    return term ? { ...term, text: phrase } : null;
  }

  /** Whether a word marks some row's name, as "Gemini" and "Opus" do. */
  isFamily(word: string): boolean {
    return this.#families.has(/^[^\0-`{-\x7f]+/.exec(folded(word).replace("chatgpt", "gpt"))?.[0] ?? "");
  }

  /** The maker of that name, as the board spells it: "Google DeepMind" is Google. */
  maker(spelling: string): string | null {
    const words = spelling.split(" ");
    if (/\d/.test(spelling)) return null;
    const rest = words
      .slice(1)
      .every((word) => this.#makers.has(keyOf(word)) || /^(?:ai|labs?|cloud|team|research)$/i.test(word));
    return this.#makers.get(keyOf(spelling)) ?? (rest ? this.#makers.get(keyOf(words[0]!)) : null) ?? null;
  }

  rowsMeant(spelling: string): ReturnType<typeof rowsSpelled> {
    return this.hasRows ? cached(this.#rowsMeant, spelling, () => rowsSpelled(this.#listed, spelling)) : [];
  }
}
