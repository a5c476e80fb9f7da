import type { ClaimKind } from "../checks/claim.ts";
import { type Figure, figuresIn } from "../text/numerals.ts";

const RANK_BEFORE = /\b(?:top-?|rank(?:s|ed|ing)?|position|place[sd]?|spot|seed(?:ed)?)(?: (?:of|at|is|was))?[:=]? ?$/i;
/** "2. Rook 5" */
export const LIST_NUMBER = /^\d\d?[.)] /;
const UNIT_AFTER = /^[- ]?(?:elo|p(?:oin)?ts?|rating|votes?|battles|games)\b/i;
const NAME_BEFORE = /\b(?!(?:elo|gap|gain|lead|score|rating|votes|up|down)\b)[a-z][\w.-]* $/i;
const SMALLER =
  /\b(?:fewer|less|smaller|lighter|leaner|slimmer|reduc|cut|shr[iau]nk|trim|prun|drop|shed|remov|decreas)/gi;
const LARGER = /\b(?:more(?! than)|larger|bigger|heavier|greater|increas|gr[eo]w|add|extra)/gi;
const SHARE_OF = /^ (?:of|the|its|their|as)\b/i;
const TIE = /\b(?:tie[ds]?|tying|level|shar(?:es|ing)|joint)\b/i;
const REACH = 48;

const before = (text: string, { start }: Figure): string => text.slice(Math.max(0, start - REACH), start);
const after = (text: string, { end }: Figure): string => text.slice(end, end + REACH);

/** The 3 of "Lumen 3". */
function isVersion(text: string, figure: Figure): boolean {
  if (figure.signed || figure.spelled || figure.value >= 100 || UNIT_AFTER.test(after(text, figure))) return false;
  return /[A-Z]/.test(NAME_BEFORE.exec(before(text, figure))?.[0] ?? "");
}

/** Whether the nearest word of size says smaller (−1) or larger (1); 0 if there is none. */
function sizeDirection(text: string, figure: Figure): number {
  if (figure.signed) return Math.sign(figure.value);
  const distance = (words: RegExp): number =>
    Math.min(
      ...[...after(text, figure).matchAll(words)].map(({ index }) => index),
      ...[...before(text, figure).matchAll(words)].map(({ index, input }) => input.length - index),
    );
  return Math.sign(distance(SMALLER) - distance(LARGER)) || 0;
}

/** The relative change of size that a figure states: "38% fewer" is −0.38, "4× smaller" −0.75, "twice the size" 1. */
export function asSize(text: string, figure: Figure): Figure | null {
  const { form, value, precision } = figure;
  const direction = sizeDirection(text, figure);
  const following = after(text, figure);
  if (form === "multiple") {
    if (direction >= 0 || SHARE_OF.test(following)) return { ...figure, value: tidy(value - 1) };
    return value > 1 ? { ...figure, value: 1 / value - 1, precision: precision / value ** 2 } : null;
  }
  if (form !== "percent" && form !== "fraction") return null;
  const removed = direction < 0 && /\b(?:cut|prun|remov|drop|shed|trim)\w* (?:\w+ )?$/i.test(before(text, figure));
  if (SHARE_OF.test(following) && !removed) return { ...figure, value: tidy(value - 1) };
  return direction === 0 ? null : { ...figure, value: direction * Math.abs(value) };
}

function tidy(value: number): number {
  return Number(value.toFixed(12));
}

const bothSigns = (figure: Figure): Figure[] => [figure, { ...figure, value: -figure.value }];

function asAmount(text: string, figure: Figure): Figure[] {
  return figure.form === "number" && !isVersion(text, figure) ? [figure] : [];
}

/** What a figure can mean in a claim of each kind. */
const MEANINGS: Record<ClaimKind, (text: string, figure: Figure) => Figure[]> = {
  rating: asAmount,
  votes: asAmount,
  // Either side of a gap may be its subject.
  gap: (text, figure) => asAmount(text, figure).flatMap(bothSigns),
  rank: (text, figure) =>
    figure.form === "ordinal" ||
    (figure.form === "number" && RANK_BEFORE.test(before(text, figure))) ||
    (figure.start === 0 && LIST_NUMBER.test(text))
      ? [figure]
      : [],
  "win-rate": (_, figure) =>
    figure.form === "percent" || figure.form === "fraction" || (figure.form === "number" && figure.value < 1)
      ? [figure]
      : [],
  size(text, figure) {
    const size = asSize(text, figure);
    if (size) return [size];
    return figure.form === "percent" ? bothSigns(figure) : [];
  },
};

/** The figure in `quote` that states a claim's value, with its value and precision in the claim's own unit. */
export function figureStating(quote: string, kind: ClaimKind, value: number): Figure | null {
  const tie = kind === "gap" && value === 0 && TIE.exec(quote);
  if (tie)
    return {
      value,
      precision: 1,
      start: tie.index,
      end: tie.index + tie[0].length,
      form: "number",
      signed: false,
      spelled: true,
    };
  const states = (figure: Figure): boolean => {
    // "Two thirds" and "3× smaller" have no last digit, so they may be typed to two places.
    const endless = figure.form === "fraction" || figure.form === "multiple";
    return Math.abs(figure.value - value) <= (endless ? 0.005 : 1e-9);
  };
  return (
    figuresIn(quote)
      .flatMap((figure) => MEANINGS[kind](quote, figure))
      .find(states) ?? null
  );
}
