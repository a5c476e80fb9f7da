import type { Day } from "../base/days.ts";

/** A paragraph, heading, list item or table row, with white space collapsed. Preformatted text keeps its lines. */
export interface TextBlock {
  text: string;
  kind: "heading" | "paragraph" | "row" | "code";
  /** In a PDF, counted from 1. */
  page: number | null;
  /** How deep in lists it lies: 1 in a top-level item. Absent outside lists. */
  depth?: number;
  /** Its links to other pages, with addresses as written. Absent if it has none. */
  links?: { text: string; href: string }[];
}

/** What a reader sees of a page. */
export interface PageText {
  title: string | null;
  published: Day | null;
  blocks: TextBlock[];
}

/** The bytes that extraction works on, from a reading or from a file. */
export interface Page {
  /** One body, or one for each page of paged data. A body may be gzipped. */
  bodies: Uint8Array[];
  /** The Content-Type header, if there was one. */
  contentType: string | null;
  /** Where the bytes came from. It picks the profile. */
  url: string | null;
  /** How messages name it: a file's path, or an address and a time. */
  label: string;
  /** Typed figures, whose boards are always partial. */
  transcribed: boolean;
}
