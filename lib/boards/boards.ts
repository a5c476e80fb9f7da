import { stripVTControlCharacters } from "node:util";
import { UnusableError } from "../base/errors.ts";
import { profileFor } from "../profiles/match.ts";
import type { ColumnNames, Profile } from "../profiles/profile.ts";
import { decodeText, isPdf, unpacked, whyBinary } from "../text/decode.ts";
import { whyTooLarge } from "../text/limits.ts";
import type { Page } from "../text/page.ts";
import type { Board } from "./board.ts";
import { listingsIn } from "./formats/formats.ts";
import { withUniqueNames } from "./mapping/names.ts";
import { absorbs, withoutRepeats } from "./mapping/repeats.ts";
import { boardsOf } from "./mapping/to-boards.ts";
import { isAt, type Listing, type Source } from "./records.ts";

export interface BoardOptions {
  /** The first that matches the page's address applies. */
  profiles?: readonly Profile[] | undefined;
  /** Overrides detection and the profile, field by field. */
  columns?: ColumnNames | undefined;
}

function textOfBody(body: Uint8Array, { label, contentType }: Page): string {
  const bytes = unpacked(body, label);
  if (isPdf(bytes))
    throw new UnusableError(label, "no board is read from a PDF. Type its rows and import them with --transcribed.");
  const text = decodeText(bytes, contentType);
  const fault = whyBinary(text) ?? whyTooLarge(text);
  if (fault) throw new UnusableError(label, fault);
  // A program's output may have been saved with its colours.
  return text.includes("\u001b") ? stripVTControlCharacters(text) : text;
}

/** The pages of paged data continue one another's lists. */
function joinPages([first = [], ...later]: Listing[][]): Listing[] {
  if (later.length === 0) return first;
  return first.map((listing) => {
    const parts = [listing, ...later.flatMap((page) => page.find(({ path }) => path === listing.path) ?? [])];
    const columns = [...new Set(parts.flatMap((part) => part.columns))];
    const records = parts.flatMap((part) => {
      const positions = columns.map((column) => part.columns.indexOf(column));
      return part.records.map((record) => positions.map((position) => record[position] ?? null));
    });
    const partial = parts.length <= later.length || parts.some(({ facts }) => facts.partial);
    return { ...listing, columns, records, facts: { ...listing.facts, partial } };
  });
}

/** Each list's boards. Sampled tables are read whole only if the samples do not show them to be repeats. */
function boardsOfLists(listings: readonly Listing[], source: Source): Board[][] {
  const full = listings.filter(({ whole }) => !whole).map((listing) => boardsOf(listing, source));
  const isRepeat = (sample: Listing): boolean =>
    boardsOf(sample, source).every((copy) =>
      full.flat().some((board) => board.rows.length >= sample.whole!.size && absorbs(board, copy)),
    );
  const unexplained = listings.find((listing) => listing.whole && !isRepeat(listing));
  return [...full, ...(unexplained?.whole?.read() ?? []).map((listing) => boardsOf(listing, source))];
}

/** The boards in a page, each with a name of its own. Throws `UnusableError` if there is none, or a figure is ambiguous. */
export async function extractBoards(page: Page, { profiles = [], columns }: BoardOptions = {}): Promise<Board[]> {
  const profile = profileFor(profiles, page.url);
  // Typed rows have their author's columns, whatever the site's own layout.
  const layoutless = profile && page.transcribed ? { ...profile, rows: "", header: true, columns: {} } : profile;
  const source: Source = {
    label: page.label,
    transcribed: page.transcribed,
    profile: layoutless,
    columns: { ...layoutless?.columns, ...columns },
  };
  const texts = page.bodies.map((body) => textOfBody(body, page));
  const listings = joinPages(await Promise.all(texts.map((text) => listingsIn(text, page, source))));
  const rows = source.profile?.rows;
  const wanted = rows ? listings.filter(({ path }) => isAt(path, rows)) : listings;
  const boards = withoutRepeats(boardsOfLists(wanted, source));
  if (boards.length > 0) return withUniqueNames(boards);
  const { whyNoBoard } = await import("./no-board.ts");
  throw new UnusableError(page.label, whyNoBoard(texts[0] ?? "", listings, source));
}
