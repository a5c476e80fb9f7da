import type { Row } from "../boards/board.ts";
import type { BoardReading } from "../compare/timeline.ts";
import type { Reading } from "../snapshots/reading.ts";
import type { Passage } from "../text/passages.ts";
import type { Expression } from "./expressions/syntax.ts";
import type { Value } from "./values.ts";

/** A label, then its formula, the numbers put in and the result, each equal to the last. */
export interface Equation {
  label: string | null;
  stages: Expression[];
}

/** Computed in view. */
export interface Working {
  type: "working";
  name: string | null;
  title: string | null;
  /** What was worked out. Null for a table's row, which gathers several. */
  expression: Expression | null;
  /** The steps of the functions that it calls. */
  steps: Equation[];
  /** Its own sum in figures or, if `inParts`, the parts of its result that no step reaches. */
  results: Equation[];
  inParts: boolean;
  /** The named and looked-up values that went in. */
  inputs: Value[];
}

/** Quoted from a page. */
export interface Quotation {
  type: "quotation";
  source: string;
  /** The author's words, with `{}` where a figure stands. */
  words: string;
  status: "found" | "edited" | "unread";
  /** Null while the source is unread. */
  found: { reading: Reading; passage: Passage } | null;
  /** After an edit: the latest reading, and the sentence in it most like the old one. */
  latest: { reading: Reading; sentence: string | null } | null;
}

/** Read from a board: one row, or a fact about the whole. */
export interface BoardLookup {
  type: "lookup";
  on: BoardReading;
  row: Row | null;
  /** What was asked of the whole, and the answer: "Tie rate: 0.186". */
  fact?: string;
}

export const wholeBoard = (on: BoardReading): BoardLookup => ({ type: "lookup", on, row: null });

/** A fact about a reading itself, such as its date. */
interface ReadingLookup {
  type: "reading";
  source: string;
  reading: Reading;
}

/** Typed by the author, as an input or as a figure seen in a picture. */
export interface TypedFigure {
  type: "typed";
  name: string | null;
  title: string | null;
  shown: string;
  seen: { source: string; where: string } | null;
}

/** Where a value came from. Every number that a report prints links to one. */
export type ValueOrigin = Working | Quotation | BoardLookup | ReadingLookup | TypedFigure;
