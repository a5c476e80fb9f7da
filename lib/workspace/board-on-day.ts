import { present, unique } from "../base/collections.ts";
import { addDays, type Day, dayOf, daysBetween, describeMoment, today } from "../base/days.ts";
import { EloAuditError, expected, forReaders, option, UnusableError } from "../base/errors.ts";
import { spaced } from "../base/format.ts";
import type { NetworkOptions } from "../capture/options.ts";
import { TIMELY_DAYS } from "../checks/timing.ts";
import { dataFileOf, profileFor, publishedFor, siteBoardFor } from "../profiles/match.ts";
import { isPlaceholder, normalAddress } from "../snapshots/address.ts";
import { dataSetOf, type Reading } from "../snapshots/reading.ts";
import type { Workspace } from "./workspace.ts";

/** For so long after a day, the live board may still be that day's. */
const RECENT_DAYS = 21;
/** Stored readings that are opened on each side of the day. */
const MOST_OPENED = 5;
/** Arena's text history is 58 MB, and grows. */
const HISTORY_LIMITS = { size: 2 ** 29, request: 900_000 };

export interface BoardForDay {
  /** The address to cite. It may be another address of the same board. */
  url: string;
  reading: Reading;
  /** What was chosen: "the stored reading of 2026-03-10". */
  chosen: string;
  /** False if nothing was found within two days, and this is only the nearest reading. */
  timely: boolean;
  /** Each place that had no timely board, and why. */
  tried: string[];
}

interface Search {
  workspace: Workspace;
  url: string;
  day: Day;
  options: NetworkOptions;
}

/** A place to look: what a message calls it, and the readings that it stores or holds. */
interface Route {
  name: string;
  read(search: Search): Promise<Reading[]>;
  describe(reading: Reading, published: Day): string;
}

async function fetchNow({ workspace, url, options }: Search): Promise<Reading> {
  const { reading, failure } = (await workspace.read([{ url }], options))[0]!;
  if (failure) throw new EloAuditError(failure);
  return reading!;
}

/** The history's file: a stored copy if that is late enough to hold the day, so that one download serves many days. */
async function historyFile(search: Search, url: string): Promise<Reading> {
  const { store } = search.workspace;
  const isLateEnough = (id: string): boolean => dayOf(id) >= today() || daysBetween(search.day, id) > TIMELY_DAYS;
  const held = store
    .ids(url)
    .filter(isLateEnough)
    .map((id) => store.reading(url, id))
    .findLast(({ failure, parts }) => !failure && store.body(parts[0]!.sha256).subarray(-4).includes("PAR1"));
  const limits = { ...HISTORY_LIMITS, ...search.options.limits };
  return held ?? fetchNow({ ...search, url, options: { ...search.options, limits } });
}

/** Stores, as readings of the board, the history's last rows up to the day and any that came just after it. */
async function readHistory(search: Search): Promise<Reading[]> {
  const { workspace, url, day } = search;
  const { store, profiles } = workspace;
  const file = await historyFile(search, publishedFor(profiles, url).history!);
  const { sha256, size: _size, ...part } = file.parts[0]!;
  const { openHistory } = await import("../boards/published-history.ts");
  const { days, recordsOf } = await openHistory(store.body(sha256), file.url);
  const { credit, wholeFrom = "" } = profileFor(profiles, file.url) ?? {};
  const before = days.findLast((each) => each <= day);
  const after = days.find((each) => each > day && before !== day && daysBetween(day, each) <= TIMELY_DAYS);
  if (!before && !after) throw new EloAuditError(`It holds no board from before ${days[0] ?? today()}.`);
  const readings: Reading[] = [];
  for (const published of present([before, after])) {
    const whole = published >= wholeFrom;
    // A data set trails its site by up to two days.
    const settled = daysBetween(day, file.observed) >= TIMELY_DAYS && daysBetween(published, day) <= RECENT_DAYS;
    const stood = whole && settled && published < day;
    const records = await recordsOf(published);
    // With rows missing, the places were counted anew and are not those that the site showed.
    const unranked = (record: object): object =>
      Object.fromEntries(Object.entries(record).filter(([name]) => !/^rank/i.test(name)));
    const body = Buffer.from(JSON.stringify(whole ? records : { excerpt: true, rows: records.map(unranked) }));
    const note = spaced(
      `The rows dated ${published}${stood ? `, its latest on ${day},` : ""} in the site's history ${file.url}`,
      `(${file.origin} ${describeMoment(file.observed)}, SHA-256 ${sha256.slice(0, 16)}).`,
      !whole && `Before ${wholeFrom} that history lacks some rows, so its ranks were left out.`,
      credit && `Source: ${credit}.`,
    );
    const parts = [{ ...part, status: null, headers: { "content-type": "application/json" }, body }];
    const observed = stood ? day : published;
    readings.push(store.addOnce({ url, origin: "archive", observed, note, failure: null, parts }));
  }
  return readings;
}

/** The readings on each side of the day, under every address of the board. */
async function storedNear({ workspace: { store, profiles }, url, day }: Search): Promise<Reading[]> {
  const entry = siteBoardFor(profiles, url)?.entry;
  const isSame = (other: string): boolean =>
    siteBoardFor(profiles, other)?.entry === entry &&
    dataFileOf(other) !== entry?.history &&
    !profileFor(profiles, other)?.excerpt;
  return unique([url, ...(entry ? store.addresses().filter(isSame) : [])]).flatMap((address) => {
    const ids = store.ids(address);
    const earlier = ids.filter((id) => dayOf(id) <= day).reverse();
    const near = [...earlier.slice(0, MOST_OPENED), ...ids.slice(earlier.length, earlier.length + MOST_OPENED)];
    return near.map((id) => store.reading(address, id));
  });
}

const STORED: Route = {
  name: "Stored readings",
  read: storedNear,
  describe: ({ observed }) => `the stored reading of ${dayOf(observed)}`,
};

const HISTORY: Route = {
  name: "The site's published history",
  read: readHistory,
  describe: (_reading, published) => `the board of ${published}, from the site's published history`,
};

const LIVE: Route = {
  name: "The live board",
  read: async (search) => [await fetchNow(search)],
  describe: (reading, published) =>
    dataSetOf(reading) ? `the board of ${published}, from the site's data set, read now` : "the live page, read now",
};

const ARCHIVE: Route = {
  name: "The Wayback Machine",
  async read({ workspace: { store }, url, day, options }) {
    const { readArchive } = await import("./archive.ts");
    return [await readArchive(url, [day, today()].sort()[0]!, { ...options, store })];
  },
  describe: ({ observed }) => `the Wayback Machine's copy of ${dayOf(observed)}`,
};

function routesFor({ workspace: { profiles }, url, day }: Search): Route[] {
  if (isPlaceholder(url)) return [STORED];
  const { latest, history } = publishedFor(profiles, url);
  const live = daysBetween(day, today()) <= RECENT_DAYS ? [LIVE] : [];
  if (!history) return [STORED, ...live, ARCHIVE];
  // A copy of the page shows the ranks that a history with rows missing cannot.
  if (day < (profileFor(profiles, history)?.wholeFrom ?? "")) return [STORED, ...live, ARCHIVE, HISTORY];
  // For the last days the history has nothing that the latest rows lack, at a hundred times their size.
  return latest && day >= addDays(today(), -1) ? [STORED, LIVE, HISTORY, ARCHIVE] : [STORED, HISTORY, ...live, ARCHIVE];
}

/** The board's own date, and the days from `day` to the span from then until the reading. Throws if it has no board. */
async function placeInTime({ workspace, day }: Search, reading: Reading): Promise<{ published: Day; away: number }> {
  const boards = await workspace.contents.boards(reading);
  const stated = boards.flatMap(({ date }) => date ?? []).sort();
  const published = dayOf([stated.at(-1) ?? reading.observed, reading.observed].sort()[0]!);
  return { published, away: Math.max(0, daysBetween(day, published), daysBetween(reading.observed, day)) };
}

/**
 * Makes sure that the store holds a reading of a board that is timely for a day. Failing that it gives the nearest
 * that it found, and with none at all it throws.
 */
export async function readBoardForDay(
  workspace: Workspace,
  address: string,
  day: Day,
  options: NetworkOptions = {},
): Promise<BoardForDay> {
  const search = { workspace, url: normalAddress(address), day, options };
  const tried: string[] = [];
  let nearest: (Omit<BoardForDay, "tried"> & { away: number }) | undefined;
  for (const { name, read, describe } of routesFor(search)) {
    let fault = "Nothing within two days.";
    const note = (error: unknown): undefined => {
      fault = error instanceof UnusableError ? `Of no use: ${forReaders(error.reason)}` : expected(error).message;
    };
    const distance = ({ observed }: Reading): number => Math.abs(daysBetween(day, observed));
    for (const reading of ((await read(search).catch(note)) ?? []).toSorted((a, b) => distance(a) - distance(b))) {
      const place = await placeInTime(search, reading).catch(note);
      if (!place || (nearest && nearest.away <= place.away)) continue;
      const { published, away } = place;
      nearest = { url: reading.url, reading, chosen: describe(reading, published), timely: away <= TIMELY_DAYS, away };
      if (away === 0) break;
    }
    // Rows taken from a data set for another day must not keep this day's own from being taken.
    const improvable = read === storedNear && nearest && nearest.away > 0 && dataSetOf(nearest.reading);
    if (nearest?.timely && !improvable) break;
    tried.push(`${name}: ${fault}`);
  }
  if (!nearest) {
    const fix = `Give a saved copy as the board, or import one under that address, with ${option("at", `--at ${day}`)}.`;
    throw new EloAuditError([`No board was found at ${search.url} for ${day}.`, ...tried, fix].join("\n  "));
  }
  const { away, chosen, ...found } = nearest;
  return { ...found, chosen: found.timely ? chosen : `${chosen}, the nearest found but ${away} days off`, tried };
}
