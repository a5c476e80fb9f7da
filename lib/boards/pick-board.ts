import { EloAuditError, option } from "../base/errors.ts";
import type { Board } from "./board.ts";
import { isOverall, slugOf } from "./mapping/names.ts";

const MOST_LISTED = 30;

function only(boards: readonly Board[]): Board | undefined {
  return boards.length === 1 ? boards[0] : undefined;
}

/** The board that all the others are parts of, as `text` is of `text/coding`, or else the overall one. */
function mainBoard(boards: readonly Board[]): Board | undefined {
  const shortest = boards.reduce((best, board) => (board.name.length < best.name.length ? board : best), boards[0]!);
  const outermost = boards.every((board) => board === shortest || board.name.startsWith(`${shortest.name}/`));
  const isMain = ({ name }: Board): boolean =>
    isOverall(name) || /^(?:current|latest)(?:.?(?:rating|ranking|elo)s?)?$/i.test(name);
  return outermost ? shortest : only(boards.filter(isMain));
}

/** The board of that name, whatever its case and punctuation; with no name, the page's main board. */
export function pickBoard(boards: readonly Board[], name: string | null, label: string): Board {
  const picked =
    name === null
      ? mainBoard(boards.filter(({ ranksOnly }) => !ranksOnly))
      : (boards.find((board) => board.name === name) ??
        only(boards.filter((board) => slugOf(board.name) === slugOf(name))));
  if (picked) return picked;
  const names = boards.slice(0, MOST_LISTED).map((board) => board.name);
  if (boards.length > MOST_LISTED) names.push(`and ${boards.length - MOST_LISTED} more`);
  const cause = name === null ? "holds several boards, and none is the overall one" : `has no board named "${name}"`;
  throw new EloAuditError(
    `${label} ${cause}. Name one with ${option("board")}, or with "board:" in an audit: ${names.join(", ")}.`,
  );
}
