import { expected } from "../base/errors.ts";
import { grouped, spaced } from "../base/format.ts";
import { isObject, parseJsonOrNull } from "../base/json.ts";
import { profileFor, publishedFor, standIn } from "../profiles/match.ts";
import type { Profile } from "../profiles/profile.ts";
import type { NewPart } from "../snapshots/reading.ts";
import type { Store } from "../snapshots/store.ts";
import { keyFor } from "./api-key.ts";
import type { Client } from "./client.ts";
import { IMPORT_INSTEAD, ReadFailure, statusFailure, tooLarge } from "./failure.ts";
import type { HeaderMap } from "./network.ts";
import type { Limits } from "./options.ts";
import { type Capture, parametersOf, partOf, serverTime } from "./part.ts";

const KEY_ECHOED = "The server repeated the API key, which was removed from the body.";
const CHECK_PROFILE = "Check `paging` in the site's profile.";
const READINGS_SEARCHED = 20;

type Paging = NonNullable<Profile["paging"]>;

/** A body that we hold, and the headers that ask a server whether it still stands. */
interface Held {
  part: NewPart;
  conditions: HeaderMap;
}

function conditionsOf({ etag, "last-modified": modified = "" }: HeaderMap, observed: string): HeaderMap | null {
  if (etag) return { "if-none-match": etag };
  // A page read in the second of its last change may have changed again under the same date.
  return Date.parse(observed) - Date.parse(modified) > 1000 ? { "if-modified-since": modified } : null;
}

/** The last fetched snapshot of an address, if a conditional request can rest on it. */
function heldCopy(store: Store, url: string): Held | null {
  try {
    for (const id of store.ids(url).slice(-READINGS_SEARCHED).reverse()) {
      const { origin, failure, parts, observed, note } = store.reading(url, id);
      if (origin !== "fetched" || failure) continue;
      const [part] = parts;
      const conditions = part && parts.length === 1 && note !== KEY_ECHOED && conditionsOf(part.headers, observed);
      return conditions ? { part: { ...part, body: store.body(part.sha256) }, conditions } : null;
    }
  } catch (error) {
    // With a damaged copy, read the page in full: that mends it.
    expected(error);
  }
  return null;
}

/** Rewrites only the two parameters, so that the rest of the query keeps its spelling. */
function pageAddress(url: URL, { offset, length, size }: Paging, start: number): URL {
  const others = parametersOf(url).filter(
    (each) => ![offset, length].some((name) => new URLSearchParams(each).has(name)),
  );
  const page = new URL(url);
  page.search = [...others, new URLSearchParams({ [offset]: `${start}`, [length]: `${size}` })].join("&");
  return page;
}

function holdsList(data: unknown, length: number, depth = 4): boolean {
  if (Array.isArray(data)) return data.length === length;
  return depth > 0 && data instanceof Object && Object.values(data).some((each) => holdsList(each, length, depth - 1));
}

/** The count of all rows that a page states. A short page is refused: the rows after it would be skipped unseen. */
function totalIn(page: NewPart, { total: field, size }: Paging, start: number): number {
  const data = parseJsonOrNull(new TextDecoder().decode(page.body));
  const total = isObject(data) ? data[field] : undefined;
  if (typeof total !== "number" || !Number.isSafeInteger(total) || total < 0)
    throw new ReadFailure(`A page is not JSON with a row count in "${field}". ${CHECK_PROFILE}`);
  const due = Math.min(size, total - start);
  if (holdsList(data, due)) return total;
  throw new ReadFailure(`The page from row ${start + 1} does not hold the ${due} rows asked for. ${CHECK_PROFILE}`);
}

/** Reads every page from the first row on, whatever offset the address holds, and stops at a page that disagrees. */
async function readPages(
  url: URL,
  paging: Paging,
  limits: Limits,
  readPage: (page: URL) => Promise<NewPart>,
): Promise<void> {
  const first = await readPage(pageAddress(url, paging, 0));
  const total = totalIn(first, paging, 0);
  if (total > limits.pages * paging.size) {
    const limit = `the limit of ${limits.pages} pages of ${paging.size}`;
    throw new ReadFailure(`The data has ${grouped(total)} rows, over ${limit}. Narrow the query, or import an export.`);
  }
  let size = first.body.length;
  for (let start = paging.size; start < total; start += paging.size) {
    const page = await readPage(pageAddress(url, paging, start));
    if (page.headers["x-revision"] !== first.headers["x-revision"] || totalIn(page, paging, start) !== total)
      throw new ReadFailure("The data changed between pages, so they are not of one revision. Read it again.");
    if (Buffer.compare(page.body, first.body) === 0)
      throw new ReadFailure(`The site ignores "${paging.offset}" and repeats the first page. ${CHECK_PROFILE}`);
    size += page.body.length;
    if (size > limits.size) throw tooLarge(limits.size);
  }
}

/** Reads an address over HTTP, or the data set in which its site publishes that board. */
export async function fetchInto(capture: Capture, client: Client, store: Store, profiles: Profile[]): Promise<void> {
  const url = new URL(publishedFor(profiles, capture.url).latest ?? capture.url);
  const dataSet = standIn(profiles, url.href);
  if (dataSet)
    throw new ReadFailure(
      `The site forbids automated access, and this page is not in ${dataSet.name}. ${IMPORT_INSTEAD}`,
    );
  const profile = profileFor(profiles, url.href);
  const route = url.href !== capture.url && `Read from ${url}, where the site publishes this board, not from the page.`;
  capture.note = spaced(route, profile?.credit && `Source: ${profile.credit}.`) || null;
  const { key, advice } = keyFor(url, profile?.apiKey, client.env);

  async function readPage(asked: URL, held: Held | null = null): Promise<NewPart> {
    // Validators belong to the address that gave them, which a redirect may no longer lead to.
    const heldFor = (hop: URL): Held | null => (hop.href === held?.part.reached ? held : null);
    const answer = await client.get(asked, (hop) => ({
      headers: { ...heldFor(hop)?.conditions, ...key?.headersFor(hop) },
      // robots.txt is for crawlers, and does not speak of an API that its site offers to programs.
      exempt: profile?.documentedApi && profileFor([profile], hop.href) ? { pause: client.limits.pause } : undefined,
      patient: profile?.paging !== undefined,
    }));
    const { status } = answer;
    capture.serverTime = serverTime(answer.headers);
    const fresh = partOf(asked, key?.removeFrom(answer) ?? answer);
    if (key && !answer.body.equals(fresh.body)) capture.note = KEY_ECHOED;
    const unchanged = status === 304 && heldFor(answer.url)?.part;
    const part = unchanged ? { ...unchanged, status } : fresh;
    if (part.body.length > 0) capture.parts.push(part);
    if (advice && (status === 401 || status === 403))
      throw new ReadFailure(`The site blocked the request (HTTP ${status}). ${advice} ${IMPORT_INSTEAD}`);
    const failure = unchanged ? null : statusFailure(status);
    if (failure) throw new ReadFailure(failure);
    if (part.body.length === 0) throw new ReadFailure("The site sent an empty page. Try again later.");
    return part;
  }

  if (profile?.paging) await readPages(url, profile.paging, client.limits, readPage);
  else await readPage(url, heldCopy(store, capture.url));
}
