import { least } from "d3-array";
import { groupBy, present, unique } from "../../base/collections.ts";
import { addDays, type Day, daysBetween, today } from "../../base/days.ts";
import { EloAuditError, expected } from "../../base/errors.ts";
import { parseDay } from "../../base/moments.ts";
import type { Board } from "../../boards/board.ts";
import type { NetworkOptions } from "../../capture/options.ts";
import { findStatements } from "../../claims/find.ts";
import { dictionaryOf } from "../../claims/pools.ts";
import { type LeftOut, type SettledClaim, settle } from "../../claims/settle.ts";
import { rowsSpelled } from "../../names/spellings.ts";
import type { PageText } from "../../text/page.ts";
import { findPassages } from "../../text/passages.ts";
import { parseRef } from "../refs.ts";
import type { InWorkspace, Workspace } from "../workspace.ts";
import { type BoardInput, dayGiven, type Opened, openBoard } from "./inputs.ts";
import { type DraftSource, leaderboardsOf } from "./leaderboards.ts";

export interface PostOptions extends NetworkOptions, InWorkspace {
  /** By default, the boards that the post names, of those that profiles list. */
  boards?: readonly BoardInput[] | undefined;
  /** The day on which the claims were made. By default, the post's own date. */
  date?: string | undefined;
  /** Keeps only the claims about this model. */
  about?: string | undefined;
}

/** A post's claims, each with its rows, its board and its verdict. `check` prints them, and `new` writes them up. */
export interface JudgedPost {
  day: Day | null;
  /** Every board that was opened, used or not. */
  given: Opened<Board[]>[];
  sources: DraftSource[];
  claims: SettledClaim[];
  leftOut: LeftOut[];
  /** Which boards were chosen, and which could not be found. */
  notices: string[];
}

interface Found {
  opened: Opened<Board[]>;
  picked?: string | undefined;
  chosen?: string;
  /** Where a board of the day was looked for in vain. */
  tried?: string[];
}

async function boardForDay(workspace: Workspace, url: string, day: Day, network: NetworkOptions): Promise<Found> {
  const { readBoardForDay } = await import("../board-on-day.ts");
  const { reading, chosen, timely, tried } = await readBoardForDay(workspace, url, day, network);
  const content = await workspace.contents.boards(reading);
  return { opened: { reading, content, file: null, day }, chosen, tried: timely ? [] : tried };
}

/** Null, with a notice, where a board cannot be had. */
function orNotice(notices: string[]): (error: unknown) => null {
  return (error) => {
    notices.push(expected(error).message);
    return null;
  };
}

/** An address is read as it stood on the post's day, where that is past and can be had, and else as it is now. */
async function givenBoard(
  workspace: Workspace,
  input: BoardInput,
  day: Day | null,
  network: NetworkOptions,
): Promise<Found> {
  const ref = parseRef(input.ref);
  const isPast =
    "url" in ref && !ref.day && !input.url && !input.at && day !== null && day < addDays(today(), -2) && !input.render;
  const then = isPast ? await boardForDay(workspace, ref.url, day, network).catch(orNotice([])) : null;
  return { ...(then ?? { opened: await openBoard(workspace, input, network) }), picked: input.board };
}

/** Two copies of one address are one source, with two readings. The last of those nearest the day is judged on. */
function nearestOfEach(found: Found[], day: Day | null): Found[] {
  const distance = ({ opened }: Found): number => Math.abs(daysBetween(day ?? today(), opened.reading.observed));
  const sources = groupBy(found.toReversed(), ({ opened, picked }) => `${opened.reading.url} ${picked}`);
  const nearest = [...sources.values()].map((copies) => least(copies, distance));
  return found.filter((each) => nearest.includes(each));
}

function isAbout(name: string, { found, claim }: Pick<SettledClaim, "found"> & Partial<SettledClaim>): boolean {
  const rows = present([found.subject, found.rival, claim?.subject, claim?.rival]).map((name) => ({ name }));
  return rowsSpelled({ rows: rows as Board["rows"] }, name).length > 0;
}

/** `typed` is for words given on the spot, which are about the boards in hand, or else about today. */
export async function judgePost(
  workspace: Workspace,
  post: PageText,
  options: PostOptions,
  typed = false,
): Promise<JudgedPost> {
  const { boards = [], date, about, workspace: _, ...network } = options;
  const stated = date === undefined ? post.published : parseDay(date, "the date of the claims");
  const notices: string[] = [];
  const found = await Promise.all(boards.map((input) => givenBoard(workspace, input, stated, network)));
  const dated = found.map(({ opened }) => (typed ? dayGiven(opened) : opened.day)).find(Boolean);
  const day = stated ?? dated ?? (typed ? today() : null);
  const named =
    boards.length > 0
      ? []
      : (await import("../../claims/named-boards.ts")).boardsNamedIn(post, workspace.profiles, day ?? today());
  for (const { entry } of named) {
    const board = await boardForDay(workspace, entry.url, day ?? today(), network).catch(orNotice(notices));
    if (board) found.push(board);
  }
  if (named.length > 0 && found.length === 0) throw new EloAuditError(notices.join("\n"));

  const given = found.map(({ opened }) => opened);
  const sources: DraftSource[] = [];
  const add = async ({ opened, picked, chosen, tried = [] }: Found): Promise<void> => {
    const taken = sources.map(({ source }) => source);
    const added = await leaderboardsOf(workspace, opened, picked, day, taken, unique([opened, ...given]));
    if (chosen) notices.push([`${added[0]!.title}: using ${chosen}.`, ...tried].join("\n"));
    sources.push(...added.map((each) => (typed && !date ? { ...each, doubt: null } : each)));
  };
  for (const each of nearestOfEach(found, day)) await add(each);
  const judge = (): ReturnType<typeof settle> =>
    settle(findStatements(post, dictionaryOf(sources, workspace.profiles)), sources, day);
  let { claims, leftOut } = await judge();

  // A claim that is false on the default board may be true under the site's other setting, which is worth a second request.
  const failed = claims.filter(({ judgement }) => judgement.onTheDay.verdict === "fails");
  const others = named.flatMap(({ site, entry }) => {
    const own = sources.filter((source) => source.entry?.board === entry.board && source.site?.name === site.name);
    const isWanted = own.length === 1 && failed.some(({ claim }) => claim.pool === own[0]!.source);
    return isWanted ? site.boards!.filter((other) => other.board === entry.board && other !== entry) : [];
  });
  for (const { url } of others) {
    const board = await boardForDay(workspace, url, day ?? today(), network).catch(orNotice([]));
    if (board) await add(board);
  }
  if (others.length > 0) ({ claims, leftOut } = await judge());

  const isWanted = (each: SettledClaim | LeftOut): boolean => about === undefined || isAbout(about, each);
  const quotes = unique(claims.map(({ found }) => found.quote));
  const quotable = new Set(quotes.filter((quote) => !quote.includes("{}") && findPassages(post, quote).length > 0));
  for (const { found } of claims)
    if (!quotable.has(found.quote)) leftOut.push({ found, why: "its sentence cannot be quoted whole" });
  claims = claims.filter((each) => quotable.has(each.found.quote) && isWanted(each));
  return { day, given, sources, notices, claims, leftOut: leftOut.filter(isWanted) };
}
