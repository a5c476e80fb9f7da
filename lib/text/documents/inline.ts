import { type Cell, collapsed } from "./document.ts";

/** What lies between two runs of text, from the least to the most that parts them. */
export const Gap = { none: 0, closed: 1, opened: 2, siblings: 3, line: 4 } as const;

/** A run of text with no markup inside it. */
export interface Piece {
  text: string;
  gap: number;
  link: boolean;
  /** A `<br>` and other markup lie before it. With a bare `<br>`, a name may only be wrapped. */
  below: boolean;
  /** Its markup sets it apart from the name beside it. */
  aside?: "maker" | "small" | undefined;
}

const BADGE = /^\W*(?:new|updated|preliminary|provisional|deprecated|open (?:weights?|source)|proprietary)\W*$/i;
const SIDE_LINK = /^\W*(?:paper|code|link|details|source|info|docs?|demo|blog|github|weights|website)\W*$/i;
/** A crawler writes the title of a maker's logo on a line above the link. */
const MAKER_LINE = /^\s*\p{L}[\p{L}.]*(?: AI)? *\n\s*$/u;
const WORDY = /[\p{L}\p{N}]/u;

/** Neighbouring elements, such as `±12` and `95%`, are set apart by a style sheet. `<b>9</b>1` is one figure. */
function standApart(left: string, { text, gap }: Piece): boolean {
  if (gap !== Gap.siblings) return gap === Gap.line;
  return /^(?:[\wÀ-ɏ%)][\d±+]|[a-zß-ÿ\d%).:][A-Z][A-Za-z]|\d[A-Za-z]{3})/.test(left.slice(-1) + text.slice(0, 3));
}

export function joined(pieces: readonly Piece[]): string {
  const apart = (piece: Piece, index: number): boolean => index > 0 && standApart(pieces[index - 1]!.text, piece);
  return collapsed(pieces.map((piece, index) => (apart(piece, index) ? ` ${piece.text}` : piece.text)).join(""));
}

/** The pieces from `start` up to the first that `ends` them. */
function runFrom(pieces: readonly Piece[], start: number, ends: (piece: Piece) => boolean): Piece[] {
  const end = pieces.findIndex((piece, index) => index > start && ends(piece));
  return pieces.slice(start, end < 0 ? undefined : end);
}

const startsLine = ({ gap, below, text }: Piece): boolean => gap === Gap.line || (below && !/^\s*[([]/.test(text));

/** A row's name is the cell's link, or else its first line, less badges and a byline such as "Maker · Licence". */
function labelOf(all: readonly Piece[]): string {
  // A stand-in for a logo shows an initial or two.
  if (all[1]?.gap === Gap.line && /^\s*[A-Z]{1,2}\s*$/.test(all[0]!.text)) return labelOf(all.slice(1, 50));
  const isByline = ({ text, link }: Piece): boolean => !link && /(?:^|\s)·(?:\s|$)/.test(text);
  const isAside = (piece: Piece): boolean =>
    (piece.aside !== undefined && !/^\s*[([]/.test(piece.text)) ||
    isByline(piece) ||
    /^\W*by \S/.test(piece.text) ||
    BADGE.test(piece.text) ||
    (piece.link && SIDE_LINK.test(piece.text));
  const isName = (piece: Piece): boolean => WORDY.test(piece.text) && !isAside(piece);
  const link = all.findIndex((piece) => piece.link && isName(piece));
  const maker = all.find(isByline)?.text.split("·")[0]?.trim();
  const named = all.findIndex((piece) => isName(piece) && piece.text.trim() !== maker);
  const first = named < 0 ? all.findIndex(isName) : named;
  if (first < 0) return joined(all);
  // Before the link there may be a maker on its own line, or a title such as "GM". Anything longer is the name.
  const underMaker = link === first + 1 && MAKER_LINE.test(all[first]!.text);
  const afterName =
    link > first &&
    !underMaker &&
    all[link]!.gap < Gap.line &&
    !all.some(isByline) &&
    (all[link]!.gap !== Gap.siblings || all[first]!.text.trim().length > 3);
  if (link < 0 || afterName) {
    const line = runFrom(all, first, (piece) => startsLine(piece) || isAside(piece));
    return joined(line).replace(/\s?[([]$/, "");
  }
  const startsSomethingElse = (piece: Piece): boolean =>
    piece.gap === Gap.line || isAside(piece) || (!piece.link && piece.gap >= Gap.opened && !/^\s*\(/.test(piece.text));
  return joined(runFrom(all, link, startsSomethingElse)).replace(/\s?[([]$/, "");
}

export function cellOf(pieces: readonly Piece[]): Cell {
  if (pieces.length === 1) return collapsed(pieces[0]!.text);
  const [text, label] = [joined(pieces), labelOf(pieces)];
  const maker = pieces.find(({ aside }) => aside === "maker")?.text;
  return label === text ? text : { text, label, ...(maker && { maker }) };
}
