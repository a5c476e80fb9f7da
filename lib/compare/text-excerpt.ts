import type { PassageChange, Span, TextDiff } from "./diff-texts.ts";

const CONTEXT_WORDS = 10;

/** With unchanged words kept only near a change. */
function abridged(passage: PassageChange): PassageChange {
  const spans = passage.spans.map((span, index) => {
    const words = span.text.split(" ");
    const head = index > 0 ? words.slice(0, CONTEXT_WORDS) : [];
    const tail = index < passage.spans.length - 1 ? words.slice(-CONTEXT_WORDS) : [];
    const isLong = span.kind === "same" && words.length > head.length + tail.length + CONTEXT_WORDS / 2;
    return isLong ? { ...span, text: [...head, "…", ...tail].join(" ") } : span;
  });
  const without = (other: Span["kind"]): string =>
    spans.flatMap(({ kind, text }) => (kind === other ? [] : text)).join(" ");
  return { ...passage, before: passage.before && without("added"), after: passage.after && without("removed"), spans };
}

/** All of a text diff that is shown, and so all that may be recorded: the page may be private or paid for. */
export function excerptOf(diff: TextDiff, most = 20): Required<TextDiff> {
  const rest = diff.passages.slice(most);
  const more = {
    passages: rest.length + (diff.more?.passages ?? 0),
    withFigures: rest.filter(({ figures }) => figures.length > 0).length + (diff.more?.withFigures ?? 0),
  };
  return { ...diff, passages: diff.passages.slice(0, most).map(abridged), more };
}
