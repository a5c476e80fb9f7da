import { EloAuditError } from "../base/errors.ts";
import { didYouMeanRow } from "../names/spellings.ts";
import { ALIASES_FILE, recordAlias } from "../profiles/aliases.ts";
import { boardReader } from "./board-reader.ts";
import { extractRef, parseRef } from "./refs.ts";
import { type InWorkspace, Workspace } from "./workspace.ts";

export interface Alias {
  url: string;
  spelling: string;
  row: string;
  /** Where it is recorded, from the workspace. */
  file: string;
}

/** Records that a spelling, or a former name, is a row of the board at an address. The row must be listed there. */
export async function addAlias(
  board: string,
  spelling: string,
  row: string,
  options: InWorkspace = {},
): Promise<Alias> {
  const ref = parseRef(board);
  if ("file" in ref) throw new EloAuditError(`${board} is not an address. An alias belongs to a board's address.`, 2);
  if (spelling.trim() === "") throw new EloAuditError("The spelling is empty.", 2);
  const { root, store } = new Workspace(options.workspace);
  const { content, label } = await extractRef(store, board, boardReader(root));
  const rows = content.flatMap((each) => each.rows);
  if (!rows.some(({ name }) => name === row))
    throw new EloAuditError(`${label} has no row named "${row}".${didYouMeanRow({ rows }, row)}`);
  recordAlias(root, ref.url, spelling.trim(), row);
  return { url: ref.url, spelling: spelling.trim(), row, file: ALIASES_FILE };
}
