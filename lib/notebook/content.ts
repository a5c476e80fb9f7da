import type { Row } from "../boards/board.ts";
import type { BoardDiff } from "../compare/diff-boards.ts";
import type { TextDiff } from "../compare/diff-texts.ts";
import type { Story } from "../compare/story.ts";
import type { Fit } from "../votes/fit.ts";
import type { CheckedClaim } from "./blocks/claim.ts";
import type { ValueOrigin, Working } from "./origins.ts";
import type { Series } from "./source-history.ts";
import type { Plain } from "./values.ts";

/** A printed value. With no origin of its own, it is covered by its table's. */
export interface PrintedValue {
  shown: string;
  origin: ValueOrigin | null;
}

export type ChartData =
  | { type: "intervals"; rows: Row[]; highlight: string[]; claimed?: number | undefined }
  | { type: "curve"; scale: number; marks: { label: string; gap: number }[] }
  | { type: "history"; series: Series[] }
  | { type: "calibration"; bins: Fit["diagnostics"]["calibration"] }
  | { type: "custom"; spec: Record<string, unknown>; data: Record<string, Plain>[]; alt: string };

export type ChartOf<Type extends ChartData["type"]> = Omit<ChartData & { type: Type }, "type">;

export interface CalculatorInputs {
  ratingA: number;
  ratingB: number;
  k: number;
  /** A's score: 1, ½ or 0. */
  result: number;
  tieRate: number;
}

/** What a fenced block puts in the report. */
export type Exhibit =
  | { type: "workings"; workings: Working[] }
  | { type: "table"; columns: { title: string; numeric: boolean }[]; rows: PrintedValue[][] }
  | { type: "chart"; plot: ChartData }
  | { type: "board-diff"; diff: BoardDiff; most: number; chart: boolean }
  | { type: "text-diff"; diff: TextDiff }
  | { type: "story"; story: Story; most: number; chart: boolean }
  | { type: "calculator"; inputs: CalculatorInputs };

export interface Block {
  exhibit: Exhibit;
  caption: string | null;
  /** The readings that it draws on. */
  basis: ValueOrigin[];
}

/** Words, or a live value among them. */
export type Phrase =
  { type: "markdown"; text: string } | { type: "value"; cell: PrintedValue; expression: string; inWords: boolean };

export function plainText(phrases: readonly Phrase[]): string {
  const text = phrases.map((part) => (part.type === "value" ? part.cell.shown : part.text)).join("");
  return text.replace(/\s+/g, " ").trim();
}

/** The author's text, worked out. `indent` keeps a block inside the list or quote that holds it. */
export type Content =
  | Phrase
  | (Block & { type: "block"; indent: string; line: number })
  | { type: "claim"; checked: CheckedClaim; indent: string; line: number };
