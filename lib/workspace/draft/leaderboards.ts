import { basename } from "node:path";
import { type Day, dayOf } from "../../base/days.ts";
import { EloAuditError, messageOf, option, UnusableError } from "../../base/errors.ts";
import type { Board } from "../../boards/board.ts";
import { isOverall, slugOf } from "../../boards/mapping/names.ts";
import { pickBoard } from "../../boards/pick-board.ts";
import { isTimely, readingsNear } from "../../checks/timing.ts";
import type { Site } from "../../claims/dictionary.ts";
import type { Leaderboard } from "../../claims/pools.ts";
import type { BoardReading, Timeline } from "../../compare/timeline.ts";
import { profileFor, siteBoardFor } from "../../profiles/match.ts";
import { isPlaceholder } from "../../snapshots/address.ts";
import type { Reading } from "../../snapshots/reading.ts";
import type { Workspace } from "../workspace.ts";
import type { Opened } from "./inputs.ts";

/** A leaderboard, with what an audit's front matter says of it. */
export interface DraftSource extends Leaderboard {
  opened: Opened<Board[]>;
  /** Which board of its page it is, if not the main one. */
  board: string | null;
  /** Another setting that came with a page, and is listed only if a claim rests on it. */
  extra: boolean;
}

/** Words that a source cannot be named. */
const TAKEN = /^(?:post|internal|unstated|elsewhere|true|false|null|and|or|not|mod|xor|to|in|end|[^a-z].*|)$/;

const capitalised = (words: string): string => words.replace(/^./, (first) => first.toUpperCase());

/** An address's readings in order of time, with a file among them that is not stored yet. */
function copiesOf(
  { store, contents }: Workspace,
  { reading, content, file }: Opened<Board[]>,
): { day: Day; open(): Promise<[Reading, Board[]] | null> }[] {
  const stored = store.ids(reading.url).map((id) => ({
    day: dayOf(id),
    async open(): Promise<[Reading, Board[]] | null> {
      const each = store.reading(reading.url, id);
      const unusable = (error: unknown): Promise<null> =>
        error instanceof UnusableError ? Promise.resolve(null) : Promise.reject(error);
      return each.failure ? null : contents.boards(each, undefined).then((boards) => [each, boards], unusable);
    },
  }));
  const own = { day: dayOf(reading.observed), open: async (): Promise<[Reading, Board[]]> => [reading, content] };
  return file ? [...stored, own].sort((a, b) => a.day.localeCompare(b.day)) : stored;
}

function pickOrNull(boards: Board[], name: string | null): Board | null {
  try {
    return pickBoard(boards, name, "");
  } catch (error) {
    if (error instanceof EloAuditError) return null;
    throw error;
  }
}

/** One board with every row that any of these lists. A model may be on the next day's copy and not yet on the day's. */
function merged(boards: Board[]): Board {
  const rows = new Map(boards.toReversed().flatMap((board) => board.rows.map((row) => [row.name, row] as const)));
  return boards.length === 1
    ? boards[0]!
    : { ...boards[0]!, rows: [...rows.values()].sort((a, b) => b.rating - a.rating) };
}

function siteAt({ profiles }: Workspace, url: string): Pick<Leaderboard, "site" | "entry"> {
  const listed = siteBoardFor(profiles, url);
  if (listed || isPlaceholder(url)) return listed ?? { site: null, entry: null };
  const profile = profileFor(profiles, url);
  const { hostname } = new URL(url);
  const host: Site = { name: capitalised(/([^.]*[a-z][^.]*)\.[a-z]+$/.exec(hostname)?.[1] ?? ""), names: [hostname] };
  return { site: profile && profile.name !== hostname ? profile : host, entry: null };
}

/** "Text Arena with style control", "Artificial Analysis's Speech Arena", "Duelboard". */
function titleOf({ site, entry }: Pick<Leaderboard, "site" | "entry">, board: Board, picked: boolean): string {
  const own = entry && site!.boards!.find((each) => each.board === entry.board)?.names[0];
  const shared =
    own && site!.boards!.some((each) => each.board !== entry.board && each.names.includes(own)) && entry.secondary;
  const name = own && !shared ? own : entry ? `${entry.board} leaderboard` : null;
  const title = name ? (name.includes(site!.name) ? name : `${site!.name}'s ${name}`) : site?.name || "The leaderboard";
  const controlled = board.settings.styleControl ?? entry?.settings.styleControl;
  if (controlled !== undefined && (picked || entry?.defaultFrom || entry?.defaultUntil))
    return `${title} ${controlled ? "with" : "without"} style control`;
  return picked && !isOverall(board.name) ? `${title}: ${board.name}` : title;
}

async function pageTitle(workspace: Workspace, { reading, file }: Opened<Board[]>): Promise<string> {
  if (file) return basename(file.path);
  return workspace.contents.text(reading).then(
    ({ title }) => title ?? "",
    (error) => (error instanceof UnusableError ? "" : Promise.reject(error)),
  );
}

/** The leaderboards that one page gives: the board asked for, and that board under any other setting that it holds. */
export async function leaderboardsOf(
  workspace: Workspace,
  opened: Opened<Board[]>,
  picked: string | undefined,
  day: Day | null,
  taken: readonly string[],
): Promise<DraftSource[]> {
  const { url } = opened.reading;
  let main: Board;
  try {
    main = pickBoard(opened.content, picked ?? null, opened.file?.path ?? url);
  } catch (error) {
    // Here the board is the page, and another option picks among its boards.
    throw new EloAuditError(
      messageOf(error).replace(/Name one with .* an audit/, `Name one with ${option("board", "--board-name")}`),
    );
  }
  const copies = copiesOf(workspace, opened);
  const place = siteAt(workspace, url);
  const label = [
    isPlaceholder(url) ? "" : url,
    place.entry ? "" : await pageTitle(workspace, opened),
    place.site?.name,
  ].join(" ");
  const settings = opened.content.filter(
    (board) => board.ranksOnly && board !== main && !board.name.includes("/") !== main.name.includes("/"),
  );
  const names = [...taken];
  const leaderboards: DraftSource[] = [];
  for (const board of [main, ...settings]) {
    const own = board === main && !picked ? null : board.name;
    const title = titleOf(place, board, own !== null);
    const stem = slugOf(
      place.entry ? title.replace("'s", "") : `${place.site?.name ?? ""} ${isOverall(board.name) ? "" : board.name}`,
    ).slice(0, 60);
    const usable = TAKEN.test(stem) || !/^[\w-]+$/.test(stem) ? "leaderboard" : stem;
    const source = names.includes(usable) ? `${usable}-${names.length + 1}` : usable;
    names.push(source);
    const timelines = new Map<string | null, Timeline>();
    const timeline = (category: string | null): Timeline => {
      const opens = new Map<number, Promise<BoardReading | null>>();
      const open = async (index: number): Promise<BoardReading | null> => {
        const [reading, boards] = (await copies[index]!.open()) ?? [];
        const found = boards && pickOrNull(boards, category ?? own);
        return found ? { source, title, reading: reading!, board: found } : null;
      };
      const boardAt = (index: number): Promise<BoardReading | null> =>
        opens.get(index) ?? opens.set(index, open(index)).get(index)!;
      return (
        timelines.get(category) ??
        timelines.set(category, { source, url, days: copies.map((copy) => copy.day), boardAt }).get(category)!
      );
    };
    const near = async (category: string | null, given: Board): Promise<[string | null, Board]> => {
      const nearby = day ? (await readingsNear(timeline(category), day)).nearby.filter(isTimely) : [];
      return [category, merged([...new Set([...nearby.map(({ at }) => at.board), given])])];
    };
    const isCategory = (other: Board): boolean =>
      other !== board && !other.ranksOnly && !board.ranksOnly && (!picked || other.name.startsWith(`${board.name}/`));
    const boards = new Map([await near(null, board)]);
    for (const other of opened.content.filter(isCategory)) boards.set(...(await near(other.name, other)));
    const doubt = opened.file?.undated ? "the leaderboard's file has no date" : null;
    leaderboards.push({
      ...place,
      source,
      title,
      label: `${label} ${board.name}`,
      boards,
      timeline,
      doubt,
      opened,
      board: own,
      extra: board !== main,
    });
  }
  return leaderboards;
}
