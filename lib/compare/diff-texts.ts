import { diffArrays } from "diff";
import { figuresIn } from "../text/numerals.ts";
import type { PageText } from "../text/page.ts";

/** A run of words in a passage. */
export interface Span {
  kind: "same" | "removed" | "added";
  text: string;
}

/** Figures as printed. One side is null where figures only came or only went. */
export interface FigureChange {
  from: string | null;
  to: string | null;
}

export interface PassageChange {
  /** Null for a passage that was added. */
  before: string | null;
  /** Null for a passage that was removed. */
  after: string | null;
  figures: FigureChange[];
  /** Both wordings as one, word by word. */
  spans: Span[];
}

export interface TextDiff {
  identical: boolean;
  /** Null unless it changed. */
  title: { from: string | null; to: string | null } | null;
  published: { from: string | null; to: string | null } | null;
  /** Edits to figures first, then whole passages with figures, then the rest; each in the page's order. */
  passages: PassageChange[];
  /** In an excerpt: how many passages were left out, and how many of those changed in a figure. */
  more?: { passages: number; withFigures: number };
}

/** A stretch of two lists: the same in both, or one part replaced by another. */
interface Stretch {
  same: boolean;
  before: string[];
  after: string[];
}

/** A diff's time grows with the square of its edits. These limits are counts, so results do not vary by machine. */
const MOST_PASSAGE_EDITS = 2000;
const MOST_WORD_EDITS = 200;
/** How many new passages are tried as the new wording of an old one, and the share of words that they must have in common. */
const LOOK_AHEAD = 20;
const ALIKE = 0.5;

function align(before: string[], after: string[], maxEditLength: number): Stretch[] | null {
  const parts = diffArrays(before, after, { maxEditLength });
  if (!parts) return null;
  const stretches: Stretch[] = [];
  for (const { added, removed, value } of parts) {
    const same = !added && !removed;
    if (stretches.at(-1)?.same !== same) stretches.push({ same, before: [], after: [] });
    if (!added) stretches.at(-1)!.before = value;
    if (!removed) stretches.at(-1)!.after = value;
  }
  return stretches;
}

function alignWords(before: string[], after: string[]): Stretch[] {
  return align(before, after, MOST_WORD_EDITS) ?? [{ same: false, before, after }];
}

/** The passages of `these` that `those` lacks, counting repeats. */
function surplus(these: string[], those: string[]): string[] {
  const stock = new Map<string, number>();
  for (const text of those) stock.set(text, (stock.get(text) ?? 0) + 1);
  return these.filter((text) => stock.set(text, (stock.get(text) ?? 0) - 1).get(text)! < 0);
}

const wordsOf = (text: string | null): string[] => text?.match(/\S+/g) ?? [];

function figuresOf(text: string | null): string[] {
  return text === null ? [] : figuresIn(text).map(({ start, end }) => text.slice(start, end));
}

function figureChanges(before: string | null, after: string | null): FigureChange[] {
  return alignWords(figuresOf(before), figuresOf(after)).flatMap((stretch): FigureChange[] => {
    if (stretch.same) return [];
    // Only equal counts show which figure became which.
    return stretch.before.length === stretch.after.length
      ? stretch.before.map((from, index) => ({ from, to: stretch.after[index]! }))
      : [...stretch.before.map((from) => ({ from, to: null })), ...stretch.after.map((to) => ({ from: null, to }))];
  });
}

function passageChange(before: string | null, after: string | null): PassageChange {
  const span = (kind: Span["kind"], words: string[]): Span[] => (words.length ? [{ kind, text: words.join(" ") }] : []);
  const spans = alignWords(wordsOf(before), wordsOf(after)).flatMap((stretch) =>
    stretch.same ? span("same", stretch.after) : [...span("removed", stretch.before), ...span("added", stretch.after)],
  );
  return { before, after, figures: figureChanges(before, after), spans };
}

/** Numbers count as one word, so that a table row whose figures all changed is still the same row. */
function vocabulary(text: string): Set<string> {
  return new Set(
    text
      .toLowerCase()
      .replace(/\d+/g, "0")
      .match(/[\p{L}\p{N}]+/gu),
  );
}

function likeness(a: Set<string>, b: Set<string>): number {
  let common = 0;
  for (const word of a) if (b.has(word)) common++;
  return (2 * common) / (a.size + b.size || 1);
}

/** Pairs each old passage with the most alike of the new ones that follow the last pair. */
function passageChanges({ before, after }: Stretch): PassageChange[] {
  const changes: PassageChange[] = [];
  const vocabularies = after.map(vocabulary);
  let next = 0;
  const addUpTo = (end: number): void => {
    while (next < end) changes.push(passageChange(null, after[next++]!));
  };
  for (const old of before) {
    const words = vocabulary(old);
    const scores = vocabularies.slice(next, next + LOOK_AHEAD).map((other) => likeness(words, other));
    const best = Math.max(...scores);
    if (best >= ALIKE) addUpTo(next + scores.indexOf(best));
    changes.push(passageChange(old, best >= ALIKE ? after[next++]! : null));
  }
  addUpTo(after.length);
  return changes;
}

function urgency({ before, after, figures }: PassageChange): number {
  if (figures.length === 0) return 0;
  return before !== null && after !== null ? 2 : 1;
}

const fieldChange = (from: string | null, to: string | null): TextDiff["title"] => (from === to ? null : { from, to });

/** What changed in a page's readable text. */
export function diffTexts(before: PageText, after: PageText): TextDiff {
  const [old, now] = [before.blocks.map(({ text }) => text), after.blocks.map(({ text }) => text)];
  const stretches = align(old, now, MOST_PASSAGE_EDITS) ?? [
    { same: false, before: surplus(old, now), after: surplus(now, old) },
  ];
  const passages = stretches
    .flatMap((stretch) => (stretch.same ? [] : passageChanges(stretch)))
    .sort((a, b) => urgency(b) - urgency(a));
  const title = fieldChange(before.title, after.title);
  const published = fieldChange(before.published, after.published);
  return { identical: !title && !published && stretches.every(({ same }) => same), title, published, passages };
}
