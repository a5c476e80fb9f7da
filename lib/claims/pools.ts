import type { Day } from "../base/days.ts";
import type { Board } from "../boards/board.ts";
import type { Timeline } from "../compare/timeline.ts";
import { keyOf } from "../names/parts.ts";
import type { Profile, SiteBoard } from "../profiles/profile.ts";
import { Dictionary, type Site, type Term } from "./dictionary.ts";
import type { Place } from "./grammar/places.ts";
import type { Sentence } from "./sketch/sentences.ts";

/** A leaderboard that claims may be held against: one of an audit's sources. */
export interface Leaderboard {
  source: string;
  /** What a report calls it. */
  title: string;
  /** Its site's profile, or what its address calls the site. Null for a file with no address. */
  site: Site | null;
  entry: SiteBoard | null;
  /** All that it goes by: its address, its page's title and its own name. */
  label: string;
  /** Its own board under null, and the page's categories by name. Each has the rows of all readings near the post's day. */
  boards: Map<string | null, Board>;
  timeline(category: string | null): Timeline;
  /** Why nothing can fail on it, as a clause. */
  doubt: string | null;
}

/** One board of a leaderboard, as a way of reading where a claim is from. */
export interface Pool {
  leaderboard: Leaderboard;
  category: string | null;
  board: Board;
  /** `plain` is what the words mean. The others are a setting that they do not mention, and a board that they might mean. */
  is: "plain" | "setting" | "possible";
  /** A lesser board of the site that is named, and nothing in the passage points to it. */
  unhinted?: boolean;
  doubt: string | null;
}

export const OTHER_SETTING = "the site showed another setting by default that day";
export const UNNAMED = "the post does not name this leaderboard";

const GENERIC = /^(?:the|s|arena|leaderboards?|boards?|rankings?|ratings?|list)?$/;

/** A category's own words: `text-to-video/sci-fi` is "sci fi". */
const wordsOf = (category: string): string =>
  category
    .split("/")
    .at(-1)!
    .replace(/^industry_/, "");

export function dictionaryOf(leaderboards: readonly Leaderboard[], profiles: readonly Profile[]): Dictionary {
  const own = leaderboards.map(({ boards }) => boards.get(null)!);
  const categories = leaderboards.flatMap(({ boards }) =>
    [...boards.keys()].flatMap((name) => (name ? wordsOf(name) : [])),
  );
  const sites = [
    ...profiles.filter(({ boards, names }) => boards ?? names),
    ...leaderboards.flatMap(({ site }) => site ?? []),
  ];
  return new Dictionary(
    own.flatMap(({ rows }) => rows),
    [...sites, { name: "", categories: Object.fromEntries(categories.map((words) => [words, []])) }],
    Object.assign({}, ...own.map(({ aliases }) => aliases)),
  );
}

const boardsOf = (site: Site | null): SiteBoard[] => site?.boards ?? [];

/** Whether prose can call a site's board so, under any of its settings. */
export function isCalled(site: Site | null, { board }: SiteBoard, { key }: Pick<Term, "key">): boolean {
  return boardsOf(site).some((entry) => entry.board === board && entry.names.some((name) => keyOf(name) === key));
}

function goesBy(leaderboard: Leaderboard, term: Term): boolean {
  const { site, entry, label } = leaderboard;
  if (entry && term.type !== "other") return isCalled(site, entry, term);
  const own = label.split(/[^\p{L}\p{N}]+/u).map(keyOf);
  const said = term.text
    .split(/[^\p{L}\p{N}]+/u)
    .map(keyOf)
    .filter((word) => !GENERIC.test(word));
  // A text-to-image board is no text board.
  return said.every((word) => own.includes(word) && (said.includes("to") || own[own.indexOf(word) + 1] !== "to"));
}

function categoryCalled({ site, boards }: Leaderboard, { key }: Term): string | undefined {
  const phrases = site?.categories ?? {};
  const says = (name: string): boolean =>
    [wordsOf(name), ...(Object.hasOwn(phrases, name) ? phrases[name]! : [])].some((phrase) => keyOf(phrase) === key);
  return [...boards.keys()].find((name): name is string => name !== null && says(name));
}

/** Whether a term means this board and no main board of its site. */
export function singlesOut(site: Site | null, entry: SiteBoard, term: Term): boolean {
  return (
    isCalled(site, entry, term) && !boardsOf(site).some((other) => !other.secondary && isCalled(site, other, term))
  );
}

/** The entry that a site showed by default on a day, of those for one board. */
export function defaultOn(site: Site | null, board: string, day: Day | null): SiteBoard | undefined {
  const isDefault = ({ defaultFrom = "", defaultUntil = "9" }: SiteBoard): boolean =>
    defaultFrom <= (day ?? "8") && (day ?? "8") <= defaultUntil;
  return boardsOf(site).find((entry) => entry.board === board && isDefault(entry));
}

function settingsOf({ entry, boards }: Leaderboard): Board["settings"] {
  return { ...entry?.settings, ...boards.get(null)!.settings };
}

export function termsAround(sentence: Sentence | null): Term[] {
  const passage = sentence ? [sentence, ...sentence.lead, ...sentence.rest] : [];
  return passage.flatMap(({ tokens }) => tokens.flatMap(({ terms }) => terms ?? []));
}

/** How a leaderboard fits what a claim says of its place. Null if it is another. */
function poolOn(leaderboard: Leaderboard, place: Place, around: Term[], day: Day | null): Pool | null {
  const { site, entry, boards } = leaderboard;
  const of = (type: Term["type"]): Term[] => place.terms.filter((term) => term.type === type);
  const [named, [itsSite], [setting]] = [[...of("board"), ...of("other")], of("site"), of("setting")];
  const pool: Pool = { leaderboard, category: null, board: boards.get(null)!, is: "plain", doubt: leaderboard.doubt };
  const isNamed = itsSite !== undefined || named.length > 0;
  if (!isNamed || !place.sure) pool.doubt ??= UNNAMED;
  if (site === null) {
    // Of a file with no address, only the user knows which board it is.
    if (![...named, ...of("site")].every((term) => goesBy(leaderboard, term)))
      pool.doubt ??= "nothing shows that this file is the leaderboard that the post names";
  } else {
    if (!named.every((term) => goesBy(leaderboard, term))) return null;
    const isOtherSite = itsSite && itsSite.key !== site.name && of("other").length === 0;
    if (isOtherSite && (entry || itsSite.text === "Arena" || !goesBy(leaderboard, itsSite))) {
      if (!itsSite.generic) return null;
      pool.doubt ??= UNNAMED;
    }
  }
  for (const part of of("part")) {
    const category = categoryCalled(leaderboard, part);
    const isItself = goesBy(leaderboard, part) && (!entry || of("board").length > 0 || !part.category);
    if (isItself) continue;
    if (!category || pool.category) return null;
    Object.assign(pool, { category, board: boards.get(category) });
  }
  if (entry?.secondary && !place.terms.some((term) => singlesOut(site, entry, term))) {
    const isHinted = around.some((term) => singlesOut(site, entry, term) && !term.category);
    pool.is = "possible";
    pool.unhinted = !isHinted && of("board").length === 0;
    if (pool.unhinted && (!itsSite || of("part").length > 0)) return null;
  }
  const settings = settingsOf(leaderboard);
  if (setting) {
    if (settings[setting.key] === undefined && !setting.on)
      pool.doubt ??= "the leaderboard does not say which setting it shows";
    else if (settings[setting.key] !== setting.on) return null;
  } else {
    const usual =
      (entry && defaultOn(site, entry.board, day)?.settings) ?? (pool.board.ranksOnly ? { styleControl: false } : {});
    if (Object.entries(usual).some(([key, on]) => (settings[key] ?? on) !== on) && pool.is === "plain")
      pool.is = "setting";
  }
  return pool;
}

/** The boards that a claim's place may mean. */
export function poolsAt(
  place: Place,
  sentence: Sentence | null,
  leaderboards: readonly Leaderboard[],
  day: Day | null,
): Pool[] {
  const around = termsAround(sentence);
  const pools = leaderboards.flatMap((leaderboard) => poolOn(leaderboard, place, around, day) ?? []);
  // Of several files with no address, the one that goes by the board's name is the one meant.
  const boards = place.terms.filter(({ type }) => type === "board" || type === "other");
  const called = pools.filter(({ leaderboard }) => boards.every((term) => goesBy(leaderboard, term)));
  return called.length > 0 ? called : pools;
}
