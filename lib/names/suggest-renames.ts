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

const numbersIn = ({ name }: Row): string[] => name.match(/\d+/g) ?? [];

/** A name may gain or lose a date, but 13B and 33B are two models. */
function numbersAgree(before: Row, after: Row): boolean {
  const [was, is] = [numbersIn(before), numbersIn(after)];
  return was.every((number) => is.includes(number)) || is.every((number) => was.includes(number));
}

function couldBeSame(before: Row, after: Row, shift: number | null): boolean {
  const leeway = Math.max(LEEWAY, (before.high ?? 0) - (before.low ?? 0));
  return (shift === null || Math.abs(after.rating - shift - before.rating) <= leeway) && numbersAgree(before, after);
}

/** A row that left and a row that came, alike in name and rating. Never acted on: the two may be different models. */
export function suggestRenames(before: Board, after: Board, shift: number | null): Rename[] {
  const { onlyBefore, onlyAfter } = matchBoards(before, after);
  const arrivals = onlyAfter.slice(0, MOST_TRIED);
  const guesses = onlyBefore.slice(0, MOST_TRIED).flatMap((gone) => {
    const names = arrivals.filter((row) => couldBeSame(gone, row, shift)).map(({ name }) => name);
    return nearestNames(gone.name, names, 1).map((to) => ({ from: gone.name, to }));
  });
  // Where several rows point to one arrival, the nearest name keeps it.
  return guesses.filter(({ from, to }) => {
    const claimants = guesses.filter((guess) => guess.to === to).map((guess) => guess.from);
    return claimants.length === 1 || nearestNames(to, claimants, 1)[0] === from;
  });
}
