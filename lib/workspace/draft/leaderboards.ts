import { basename } from "node:path";
import { unique } from "../../base/collections.ts";
import { type Day, dayOf } from "../../base/days.ts";
import { EloAuditError, expected, messageOf, nullIfUnusable, option } from "../../base/errors.ts";
import { capitalised } from "../../base/format.ts";
import type { Board } from "../../boards/board.ts";
import { isOverall, slugOf } from "../../boards/mapping/names.ts";
import { pickBoard } from "../../boards/pick-board.ts";
import { isTimely, readingsNear } from "../../checks/timing.ts";
import type { Site } from "../../claims/dictionary.ts";
import { defaultOn, isCalled, type Leaderboard } from "../../claims/pools.ts";
import type { BoardReading, Timeline } from "../../compare/timeline.ts";
import { keyOf } from "../../names/parts.ts";
import { profileFor, siteBoardFor } from "../../profiles/match.ts";
import type { SiteBoard } from "../../profiles/profile.ts";
import { isPlaceholder } from "../../snapshots/address.ts";
import type { Reading } from "../../snapshots/reading.ts";
import type { Workspace } from "../workspace.ts";
import type { Opened } from "./inputs.ts";

/** A leaderboard, with what an audit's front matter says of it. */
export interface DraftSource extends Leaderboard {
  opened: Opened<Board[]>;
  /** Which board of its page it is, if not the main one. */
  board: string | null;
  /** Another board or setting that came with a page, and is listed only if a claim rests on it. */
  extra: boolean;
}

/** A reading of a page, with its boards. Null if it failed or has none. */
interface Copy {
  day: Day;
  open(): Promise<[Reading, Board[]] | null>;
}

export const UNTITLED = "The leaderboard";

const RESERVED = /^(?:post|internal|unstated|elsewhere|true|false|null|and|or|not|mod|xor|to|in|end)$/;

/** An address's readings in order of time, with those of the `given` files that are copies of it and not stored yet. */
function copiesOf({ store, contents }: Workspace, url: string, given: readonly Opened<Board[]>[]): Copy[] {
  const open = async (reading: Reading): ReturnType<Copy["open"]> => [reading, await contents.boards(reading)];
  const stored = store
    .ids(url)
    .map((id): Copy => ({ day: dayOf(id), open: () => open(store.reading(url, id)).catch(nullIfUnusable) }));
  const files = given
    .filter(({ file, reading }) => file && reading.url === url)
    .map(({ reading, content }): Copy => ({ day: dayOf(reading.observed), open: async () => [reading, content] }));
  return [...stored, ...files].sort((a, b) => a.day.localeCompare(b.day));
}

function pickOrNull(boards: Board[], name: string | null): Board | null {
  try {
    return pickBoard(boards, name, "");
  } catch (error) {
    expected(error);
    return null;
  }
}

/** One board with every row that any of these lists. A model may be on the next day's copy and not yet on the day's. */
function merged(boards: Board[]): Board {
  const rows = new Map(boards.toReversed().flatMap((board) => board.rows.map((row) => [row.name, row] as const)));
  return boards.length === 1
    ? boards[0]!
    : { ...boards[0]!, rows: [...rows.values()].sort((a, b) => b.rating - a.rating) };
}

function siteAt({ profiles }: Workspace, url: string): Where {
  const listed = siteBoardFor(profiles, url);
  if (listed || isPlaceholder(url)) return listed ?? { site: null, entry: null };
  const profile = profileFor(profiles, url);
  const { hostname } = new URL(url);
  const host: Site = { name: capitalised(/([^.]*[a-z][^.]*)\.[a-z]+$/.exec(hostname)?.[1] ?? ""), names: [hostname] };
  return { site: profile && profile.name !== hostname ? profile : host, entry: null };
}

/** "Text Arena", "Artificial Analysis’s Speech Arena". */
function listedTitle({ name: siteName, boards }: Site, { board, secondary }: SiteBoard): string {
  const own = boards!.find((each) => each.board === board)?.names[0];
  const isShared = own && secondary && boards!.some((each) => each.board !== board && each.names.includes(own));
  const name = own && !isShared ? own : `${board} leaderboard`;
  return name.includes(siteName) ? name : `${siteName}’s ${name}`;
}

/** With the setting, where that is not the usual one, or else with the name of a board that was `picked`. */
function titleOf(
  { site, entry }: Where,
  board: Board,
  picked: boolean,
  day: Day | null,
  called: string | null,
): string {
  const title = entry ? listedTitle(site!, entry) : called || site?.name || UNTITLED;
  const controlled = board.settings.styleControl ?? entry?.settings.styleControl;
  const isUnusual = entry ? defaultOn(site, entry.board, day)?.settings.styleControl !== controlled : picked;
  if (controlled !== undefined && isUnusual) return `${title} ${controlled ? "with" : "without"} style control`;
  if (!picked || board.ranksOnly || isOverall(board.name)) return title;
  return entry && isCalled(site, entry, { key: keyOf(board.name) }) ? title : `${title}: ${board.name}`;
}

/** "Picture Arena" of "Leaderboard | Picture Arena", if a part of a page's title reads as a name. */
function nameIn(title: string): string | null {
  const parts = title.split(/ [|·–—-] |: /).map((part) => part.replace(/\s*\b(?:leaderboards?|rankings?)$/i, ""));
  const isName = (part: string): boolean =>
    /^\p{Lu}[\p{L}\p{N} .’'&-]{2,39}$/u.test(part) && !/^(?:the|home|overall|index)$/i.test(part);
  return parts.map((part) => part.trim()).find(isName) ?? null;
}

type Where = Pick<Leaderboard, "site" | "entry">;

/** The site's entry for one of a page's several boards, where its name is one of the site's: "vision". */
function entryOf({ site, entry }: Where, { name }: Board): SiteBoard | undefined {
  const isLike = (other: SiteBoard): boolean => JSON.stringify(other.settings) === JSON.stringify(entry?.settings);
  const called = site?.boards?.filter((each) => isCalled(site, each, { key: keyOf(name.split("/")[0]!) })) ?? [];
  return called.find(isLike) ?? called[0];
}

/** The board asked for, else the main one. Where there is none, each that the site's profile knows, or both of a pair. */
function boardsWanted({ content, file, reading }: Opened<Board[]>, picked: string | undefined, where: Where): Board[] {
  const peers = picked || pickOrNull(content, null) ? [] : content.filter(({ name }) => !name.includes("/"));
  const known = peers.filter((board) => entryOf(where, board));
  if (known.length > 0 || peers.length === 2) return known.length > 0 ? known : peers;
  try {
    return [pickBoard(content, picked ?? null, file?.path ?? reading.url)];
  } catch (error) {
    // Here the board is the page, and another option picks among its boards.
    const fix = `Name one with ${option("board", "--board-name")}`;
    throw new EloAuditError(messageOf(error).replace(/Name one with .* an audit/, fix));
  }
}

function sourceName({ site, entry }: Where, title: string, board: Board, taken: readonly string[]): string {
  const words = entry ? title.replace("’s", "") : `${site?.name ?? ""} ${isOverall(board.name) ? "" : board.name}`;
  const stem = slugOf(words).slice(0, 60);
  const name = RESERVED.test(stem) || !/^[a-z][\w-]*$/.test(stem) ? "leaderboard" : stem;
  return taken.includes(name) ? `${name}-${taken.length + 1}` : name;
}

/** A page's copies as the readings of one of its boards, each opened once. */
function timelineOf(copies: Copy[], name: string | null, source: string, title: string, url: string): Timeline {
  const opened: Promise<BoardReading | null>[] = [];
  const open = async (index: number): Promise<BoardReading | null> => {
    const [reading, boards] = (await copies[index]!.open()) ?? [];
    const board = boards && pickOrNull(boards, name);
    return board ? { source, title, reading: reading!, board } : null;
  };
  return { source, url, days: copies.map(({ day }) => day), boardAt: (index) => (opened[index] ??= open(index)) };
}

/** The leaderboards that one page gives: the board asked for, and that board under any other setting that it holds. */
export async function leaderboardsOf(
  workspace: Workspace,
  opened: Opened<Board[]>,
  picked: string | undefined,
  day: Day | null,
  taken: readonly string[],
  given: readonly Opened<Board[]>[],
): Promise<DraftSource[]> {
  const { content, reading, file } = opened;
  const { url } = reading;
  const page = siteAt(workspace, url);
  const wanted = boardsWanted(opened, picked, page);
  const isMain = !picked && wanted[0] === pickOrNull(content, null);
  const isSetting = ({ ranksOnly, name }: Board): boolean =>
    Boolean(ranksOnly) &&
    ((isMain && !name.includes("/")) || wanted.some((board) => name.startsWith(`${board.name}/`)));
  const copies = copiesOf(workspace, url, given);
  const text = page.entry || file ? null : await workspace.contents.text(reading).catch(nullIfUnusable);
  const heading = text?.title ?? "";
  const label = [isPlaceholder(url) ? "" : url, file && !page.entry ? basename(file.path) : heading, page.site?.name];
  // A page's own short title names it better than its host does.
  const called = page.site?.boards ? null : nameIn(heading);
  const leaderboards: DraftSource[] = [];
  for (const board of [...wanted, ...content.filter(isSetting)]) {
    const name = isMain && board === wanted[0] ? null : board.name;
    const place = { site: page.site, entry: (!isMain && entryOf(page, board)) || page.entry };
    const title = titleOf(place, board, name !== null, day, called);
    const source = sourceName(place, title, board, [...taken, ...leaderboards.map((each) => each.source)]);
    const isCategory = (other: Board): boolean =>
      other !== board && !other.ranksOnly && (name === null || other.name.startsWith(`${name}/`));
    const boards = new Map<string | null, Board>();
    const timelines = new Map<string | null, Timeline>();
    for (const each of [board, ...content.filter(isCategory)]) {
      const category = each === board ? null : each.name;
      const timeline = timelineOf(copies, category ?? name, source, title, url);
      // No one copy settles which rows there are.
      const nearby = day ? (await readingsNear(timeline, day, () => false)).nearby.filter(isTimely) : [];
      timelines.set(category, timeline);
      boards.set(category, merged(unique([...nearby.map(({ at }) => at.board), each])));
    }
    leaderboards.push({
      ...{ ...place, source, title, label: [...label, board.name].join(" "), boards, opened, board: name },
      timeline: (category) => timelines.get(category)!,
      doubt: file?.undated ? "the leaderboard’s file has no date" : null,
      extra: board !== wanted[0],
    });
  }
  return leaderboards;
}
