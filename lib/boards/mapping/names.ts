import { groupBy } from "../../base/collections.ts";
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

/** Boards of mostly the same rows on different dates. */
function isHistory(boards: readonly Board[]): boolean {
  const names = new Set(boards[0]!.rows.map(({ name }) => name));
  const isDated = new Set(boards.flatMap(({ date }) => date ?? [])).size === boards.length;
  return isDated && boards.every(({ rows }) => rows.filter(({ name }) => names.has(name)).length > rows.length / 2);
}

/** Of boards that share a name, the newest of a history keeps it. Others are numbered, so that none passes for the main one. */
export function makeNamesUnique(boards: readonly Board[]): void {
  const byName = groupBy(boards, ({ name }) => name);
  for (const [name, namesakes] of byName) {
    if (namesakes.length === 1) continue;
    if (isHistory(namesakes)) {
      const older = namesakes.toSorted((a, b) => (a.date! < b.date! ? 1 : -1)).slice(1);
      for (const board of older) board.name = `${name}/${board.date}`;
      continue;
    }
    let number = 0;
    for (const board of namesakes) {
      do board.name = `${name === OVERALL ? "board" : name}-${++number}`;
      while (byName.has(board.name));
    }
  }
}
