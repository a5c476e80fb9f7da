import { collapsed } from "../../text/documents/document.ts";
import type { Board } from "../board.ts";

export const OVERALL = "overall";

export function slugOf(label: string): string {
  return label
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean)
    .join("-");
}

export function isOverall(name: string): boolean {
  return /^(?:overall|full|all|general|total)(?:-(?:leaderboard|rankings?|ratings?|elo))?$/i.test(name);
}

/** `text/coding`. The overall board of `text` is just `text`. */
export function nameOf(labels: readonly string[]): string {
  const named = labels.map(collapsed).filter(Boolean);
  const parts = named.filter((label, index) => label !== named[index - 1] && !(index > 0 && isOverall(label)));
  return parts.join("/") || OVERALL;
}

/** Boards that share a name are all numbered, so that none passes for the main one. */
export function withUniqueNames(boards: readonly Board[]): Board[] {
  const counts = new Map<string, number>();
  for (const { name } of boards) counts.set(name, (counts.get(name) ?? 0) + 1);
  const numbers = new Map<string, number>();
  return boards.map((board) => {
    if (counts.get(board.name) === 1) return board;
    const stem = board.name === OVERALL ? "board" : board.name;
    let number = numbers.get(stem) ?? 0;
    while (counts.has(`${stem}-${++number}`));
    numbers.set(stem, number);
    return { ...board, name: `${stem}-${number}` };
  });
}
