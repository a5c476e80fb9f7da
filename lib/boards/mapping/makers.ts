import { type Cell, textOf } from "../../text/documents/document.ts";
import type { Row } from "../board.ts";
import { isBlank, nameIn } from "./cells.ts";
import type { Layout } from "./layout.ts";

// Arena has also written "Propretary".
const CLOSED = /^\W*(?:propr\w*|closed\b.*|private|commercial|api(?:[ -]only)?|not open\b.*)\W*$|^propri/i;
const DENIED = /^(?:false|no?|non|nein|não|нет|否|0)(?:$|[ ,;(])|^[✗✘✖×❌🔒🚫]/iu;
const UNSTATED = /^(?:unknown|undisclosed|unspecified|other|custom|tba)$/i;

function stated(cell: Cell | undefined): string {
  return cell === undefined || isBlank(cell) || /^unknown$/i.test(textOf(cell)) ? "" : nameIn(cell);
}

/** What follows the name in "model-2 Maker · Licence". */
function bylineIn(text: string, name: string): string[] {
  const dot = text.indexOf(" · ");
  const start = dot < 0 ? -1 : text.lastIndexOf(name, dot - name.length);
  return start < 0 ? [] : [text.slice(start + name.length, dot), text.slice(dot + 3)];
}

/** Adds who made a row, its licence and whether its weights are open, so far as the record says. */
export function addMakerAndLicence(row: Row, record: readonly Cell[], layout: Layout): void {
  const cell = record[layout.name];
  if (cell === row.name && (layout.maker ?? layout.licence ?? layout.open) === undefined) return;
  const byline = bylineIn(textOf(cell), row.name);
  if (byline.length === 0 && cell && typeof cell === "object" && cell.maker) byline.push(cell.maker);
  const maker = stated(layout.maker === undefined ? byline[0] : record[layout.maker]);
  const licence = stated(layout.licence === undefined ? byline[1] : record[layout.licence]);
  if (maker) row.maker = maker;
  if (licence) row.licence = licence;
  if (layout.open !== undefined) {
    const flag = stated(record[layout.open]);
    row.open = flag !== "" && !DENIED.test(flag) && !CLOSED.test(flag);
  } else if (licence && !UNSTATED.test(licence)) row.open = !CLOSED.test(licence);
}
