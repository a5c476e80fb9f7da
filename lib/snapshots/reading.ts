import type { Moment } from "../base/days.ts";
import { isOtherPage } from "./address.ts";

export const READING_VERSION = 1;

/** In bytes, uncompressed. */
export const LARGEST_BODY = 2 ** 30;

export const ORIGINS = ["fetched", "rendered", "archive", "git", "imported", "transcribed"] as const;
export type Origin = (typeof ORIGINS)[number];

/** Copies that the user brought, and can correct by bringing another for the same time. */
export const IMPORTED_ORIGINS: readonly Origin[] = ["git", "imported", "transcribed"];

/** One body of a reading: the page, one page of paged data, or a screenshot. */
export interface Part {
  role: "page" | "screenshot";
  asked: string;
  reached: string;
  /** Null when the body did not come over HTTP. */
  status: number | null;
  /** Lower-case names: type, validators and revision. Never cookies or keys. */
  headers: Record<string, string>;
  sha256: string;
  size: number;
}

/** One attempt to read an address. It holds facts only: whether a body is a usable board is judged at build time. */
export interface Reading {
  version: typeof READING_VERSION;
  /** Unique within its address, and sorts by the time observed. */
  id: string;
  url: string;
  origin: Origin;
  observed: Moment;
  /** An instant, to the millisecond. */
  stored: string;
  /** Where a reading that was not fetched came from: a commit, an archive's address, the source of typed figures. */
  note: string | null;
  /** Why the attempt failed. Null for a snapshot. */
  failure: string | null;
  parts: Part[];
}

export type NewPart = Omit<Part, "sha256" | "size"> & { body: Uint8Array };

export interface NewReading extends Pick<Reading, "url" | "origin" | "observed"> {
  note?: string | null;
  failure?: string | null;
  parts: NewPart[];
}

/** The parts that are read for figures and text: all but a screenshot. */
export function pagesOf({ parts }: Reading): Part[] {
  return parts.filter(({ role }) => role === "page");
}

/** The address of the site's own data set, if the rows came from there and not from the page that the reading is of. */
export function dataSetOf({ url, origin, parts: [part] }: Reading): string | null {
  if (!part || part.headers["memento-datetime"] || !["fetched", "archive"].includes(origin)) return null;
  // Paged data is asked for with a query of its own.
  return part.asked.split("?")[0] === url.split("?")[0] ? null : part.asked;
}

/** The address that a redirect led to, if that is another page than the one asked for. */
export function movedTo({ parts: [part] }: Reading): string | null {
  if (!part) return null;
  const original = (address: string): string => address.replace(/^.*?\/web\/\d+id_\//, "");
  const [asked, reached] = [original(part.asked), original(part.reached)];
  return URL.canParse(asked) && URL.canParse(reached) && isOtherPage(new URL(asked), new URL(reached)) ? reached : null;
}
