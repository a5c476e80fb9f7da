import { counted, grouped } from "../base/format.ts";
import type { PassageChange, Span, TextDiff } from "../compare/diff-texts.ts";
import type { Prose } from "./prose.ts";

function summary({ identical, title, published, passages }: TextDiff): string {
  if (identical) return "The readable text is as it was.";
  const withFigures = passages.filter(({ figures }) => figures.length > 0).length;
  const quoted = (text: string | null): string => (text === null ? "none" : `“${text}”`);
  return [
    passages.length > 0 &&
      `${counted(passages.length, "passage")} changed, ${withFigures === 0 ? "none" : grouped(withFigures)} in a figure.`,
    title && `The title went from ${quoted(title.from)} to ${quoted(title.to)}.`,
    published && `The publication date went from ${published.from ?? "none"} to ${published.to ?? "none"}.`,
    passages.length === 0 && !title && !published && "The same passages stand in another order.",
  ]
    .filter(Boolean)
    .join(" ");
}

const MOST_FIGURES = 6;
const CONTEXT_WORDS = 10;

/** "Added", "Reworded", "Changed 91 → 87". */
function passageLabel({ before, after, figures }: PassageChange): string {
  if (before === null || after === null) return before === null ? "Added" : "Removed";
  if (figures.length === 0) return "Reworded";
  const changes = figures.slice(0, MOST_FIGURES).map(({ from, to }) => `${from ?? "none"} → ${to ?? "none"}`);
  return `Changed ${changes.join(", ")}${figures.length > MOST_FIGURES ? ", …" : ""}`;
}

/** The spans, with unchanged words kept only near a change. */
function abridged(spans: readonly Span[]): Span[] {
  return spans.map((span, index) => {
    const words = span.text.split(" ");
    const head = index > 0 ? words.slice(0, CONTEXT_WORDS) : [];
    const tail = index < spans.length - 1 ? words.slice(-CONTEXT_WORDS) : [];
    const isLong = span.kind === "same" && words.length > head.length + tail.length + CONTEXT_WORDS / 2;
    return isLong ? { ...span, text: [...head, "…", ...tail].join(" ") } : span;
  });
}

/** A sentence, and the first `most` of the passages. */
export function describeTextDiff(diff: TextDiff, most = 20): Prose[] {
  const edits = diff.passages.slice(0, most).map((one) => ({ label: passageLabel(one), spans: abridged(one.spans) }));
  const rest = diff.passages.length - most;
  return [
    summary(diff),
    ...(edits.length > 0 ? [{ edits }] : []),
    ...(rest > 0 ? [`${counted(rest, "more passage")} changed.`] : []),
  ];
}
