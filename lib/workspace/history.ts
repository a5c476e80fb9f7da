import { EloAuditError, UnusableError } from "../base/errors.ts";
import type { Board } from "../boards/board.ts";
import { pickBoard } from "../boards/pick-board.ts";
import { type RowHistory, rowHistories } from "../compare/history.ts";
import type { BoardReading } from "../compare/timeline.ts";
import type { ColumnNames } from "../profiles/profile.ts";
import type { Reading } from "../snapshots/reading.ts";
import { Store } from "../snapshots/store.ts";
import { boardReader } from "./board-reader.ts";
import { type AddressRef, pageOfReading, parseRef, readingIds } from "./refs.ts";
import type { InWorkspace } from "./workspace.ts";

export interface HistoryOptions extends InWorkspace {
  /** One board of several. */
  board?: string | undefined;
  columns?: ColumnNames | undefined;
  /** Told of each reading that is passed over. */
  onSkip?: ((message: string) => void) | undefined;
  onProgress?: ((done: number, total: number) => void) | undefined;
}

function addressOf(written: string): AddressRef {
  const ref = parseRef(written);
  if ("url" in ref) return ref;
  throw new EloAuditError(
    `"${written}" is not an address, and only an address has a history. To give a file one, import it with its git history.`,
    2,
  );
}

/** Every reading of an address, failed ones too, oldest first. `ADDRESS@DATE` stops at that day. */
export function readings(ref: string, { workspace = process.cwd() }: HistoryOptions = {}): Reading[] {
  const address = addressOf(ref);
  const store = new Store(workspace);
  return readingIds(store, address).map((id) => store.reading(address.url, id));
}

async function boardReadings(all: readonly Reading[], options: HistoryOptions): Promise<BoardReading[]> {
  const { workspace = process.cwd(), board: name = null, columns, onSkip, onProgress } = options;
  const store = new Store(workspace);
  const readBoards = boardReader(workspace, columns);
  // A board that is read daily is often unchanged.
  const seen = new Map<string, Board>();

  async function boardOf(reading: Reading): Promise<Board | EloAuditError> {
    const key = [reading.origin, ...reading.parts.map(({ sha256 }) => sha256)].join();
    if (!reading.failure && seen.has(key)) return seen.get(key)!;
    const page = pageOfReading(store, reading);
    if (reading.failure) return new UnusableError(page.label, reading.failure);
    try {
      return seen.set(key, pickBoard(await readBoards(page), name, page.label)).get(key)!;
    } catch (error) {
      if (error instanceof EloAuditError) return error;
      throw error;
    }
  }

  const usable: BoardReading[] = [];
  const faults: EloAuditError[] = [];
  for (const [index, reading] of all.entries()) {
    onProgress?.(index, all.length);
    const board = await boardOf(reading);
    if (board instanceof EloAuditError) faults.push(board);
    else usable.push({ source: reading.url, reading, board });
  }
  if (usable.length === 0) throw faults.at(-1);
  for (const { message } of faults) onSkip?.(`Passed over ${message}`);
  return usable;
}

/** The named rows' ratings in every usable reading of an address. */
export async function history(
  ref: string,
  names: readonly string[],
  options: HistoryOptions = {},
): Promise<RowHistory[]> {
  return rowHistories(await boardReadings(readings(ref, options), options), names);
}
