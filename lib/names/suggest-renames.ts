import { oncePer } from "../base/collections.ts";
import { nearestNames } from "../base/nearest.ts";
import type { Board, Row } from "../boards/board.ts";
import { matchBoards } from "./match-rows.ts";

export interface Rename {
  from: string;
  to: string;
}

/** Each name is set against every other, so only the highest unmatched rows are tried. */
const MOST_TRIED = 300;
/** How far, in points, a row without a wider interval may have moved and still be taken for the same one. */
const LEEWAY = 25;

const numbersIn = oncePer(({ name }: Row): string[] => name.match(/\d+/g) ?? []);

/** A name may gain or lose a date, but 13B and 33B are two models. */
function numbersAgree(before: Row, after: Row): boolean {
  const [was, is] = [numbersIn(before), numbersIn(after)];
  return was.every((number) => is.includes(number)) || is.every((number) => was.includes(number));
}

const firstWord = oncePer(({ name }: Row): string | undefined => name.toLowerCase().match(/\p{L}+/u)?.[0]);

/** A renamed row keeps its votes, but for the few that a board strikes out. Null if either has no count. */
const votesGrewBy = ({ votes: was }: Row, { votes: is }: Row): number | null => (was && is !== null ? is / was : null);

/** The arrival that a row may have become: one with a like name, else one that carries its figures on. */
function successorOf(gone: Row, arrivals: readonly Row[], shift: number | null): string | undefined {
  const width = (gone.high ?? 0) - (gone.low ?? 0);
  const distance = ({ rating }: Row): number => (shift === null ? 0 : Math.abs(rating - shift - gone.rating));
  const near = arrivals.filter(
    (row) => distance(row) <= Math.max(LEEWAY, width) && (votesGrewBy(gone, row) ?? 1) >= 0.9,
  );
  const alike = near.filter((row) => numbersAgree(gone, row)).map(({ name }) => name);
  // A model that was tested under a code name has nothing of it left but its figures, and perhaps its maker.
  const carriesOn = (row: Row): boolean => {
    const isSame = width > 0 && row.rating === gone.rating && row.low === gone.low && row.high === gone.high;
    const isKin = firstWord(row) === firstWord(gone) || (gone.maker !== undefined && row.maker === gone.maker);
    const votesContinue = (votesGrewBy(gone, row) ?? 2) <= 1.25;
    return isSame ? isKin || votesContinue : isKin && votesContinue && distance(row) <= width / 2;
  };
  return (
    nearestNames(gone.name, alike, 1)[0] ?? near.filter(carriesOn).sort((a, b) => distance(a) - distance(b))[0]?.name
  );
}

/** A row that left and a row that came, which look like one. Never acted on: the two may be different models. */
export function suggestRenames(before: Board, after: Board, shift: number | null): Rename[] {
  const { onlyBefore, onlyAfter } = matchBoards(before, after);
  const arrivals = onlyAfter.slice(0, MOST_TRIED);
  const guesses = onlyBefore.slice(0, MOST_TRIED).flatMap((gone) => {
    const to = successorOf(gone, arrivals, shift);
    return to === undefined ? [] : { from: gone.name, to };
  });
  // Where several rows point to one arrival, the nearest name keeps it.
  return guesses.filter(({ from, to }) => {
    const claimants = guesses.filter((guess) => guess.to === to).map((guess) => guess.from);
    return claimants.length === 1 || nearestNames(to, claimants, 1)[0] === from;
  });
}
