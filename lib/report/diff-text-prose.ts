import { counted, grouped, spaced } from "../base/format.ts";
import type { PassageChange, TextDiff } from "../compare/diff-texts.ts";
import { excerptOf } from "../compare/text-excerpt.ts";
import type { Prose } from "./prose.ts";

function summary({ identical, title, published, passages, more }: Required<TextDiff>): string {
  if (identical) return "The readable text is as it was.";
  const withFigures = passages.filter(({ figures }) => figures.length > 0).length + more.withFigures;
  const quoted = (text: string | null): string => (text === null ? "none" : `“${text}”`);
  return spaced(
    passages.length > 0 &&
      `${counted(passages.length + more.passages, "passage")} changed, ${withFigures === 0 ? "none" : grouped(withFigures)} in a figure.`,
    title && `The title went from ${quoted(title.from)} to ${quoted(title.to)}.`,
    published && `The publication date went from ${published.from ?? "none"} to ${published.to ?? "none"}.`,
    passages.length === 0 && !title && !published && "The same passages stand in another order.",
  );
}

const MOST_FIGURES = 6;

/** "Added", "Reworded", "Changed 91 → 87". */
function passageLabel({ before, after, figures }: PassageChange): string {
  if (before === null || after === null) return before === null ? "Added" : "Removed";
  if (figures.length === 0) return "Reworded";
  const changes = figures.slice(0, MOST_FIGURES).map(({ from, to }) => `${from ?? "none"} → ${to ?? "none"}`);
  return `Changed ${changes.join(", ")}${figures.length > MOST_FIGURES ? ", …" : ""}`;
}

/** A sentence, and the first `most` of the passages. */
export function describeTextDiff(diff: TextDiff, most?: number): Prose {
  const excerpt = excerptOf(diff, most);
  const edits = excerpt.passages.map((passage) => ({ label: passageLabel(passage), spans: passage.spans }));
  const rest = excerpt.more.passages;
  return [summary(excerpt), edits.length > 0 && { edits }, rest > 0 && `${counted(rest, "more passage")} changed.`];
}
