import { zipSync } from "fflate";
import readSheets from "read-excel-file/universal";
import { messageOf, UnusableError } from "../../base/errors.ts";
import { cellOfValue, type Document, MOST_CELLS, newTable, overLimit } from "./document.ts";

const UNNAMED = /^(?:sheet|tabelle|feuil(?:le)?|hoja|foglio|blad|planilha|лист)\s?\d*$/i;

/** A sheet is laid out in full from A1, so one far cell would fill memory. */
function cellsSpanned(sheet: string): number {
  let [rows, columns] = [0, 1];
  for (const [, letters = "", row] of sheet.matchAll(/\sr\s?=\s?["']([A-Z]*)(\d+)["']/g)) {
    rows = Math.max(rows, Number(row));
    const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
    columns = Math.max(columns, column);
  }
  return rows * columns;
}

/** Each sheet of an XLSX workbook is a table, under the sheet's name. Formulas give their saved results. */
export async function readWorkbook(files: ReadonlyMap<string, Buffer>, label: string): Promise<Document> {
  const cells = [...files.values()].reduce((sum, file) => sum + cellsSpanned(file.toString("latin1")), 0);
  if (cells > MOST_CELLS) throw new UnusableError(label, overLimit(MOST_CELLS, "cells"));
  // Packed again without compression, so that the library sees only the bytes that were counted.
  const sheets = await readSheets(zipSync(Object.fromEntries(files), { level: 0 }).buffer).catch((error) => {
    throw new UnusableError(label, `the workbook cannot be read (${messageOf(error)}). Save the sheet as CSV.`);
  });
  const items = sheets.map(({ sheet, data }) => {
    const rows = data.map((row) => row.map(cellOfValue));
    return newTable(rows, UNNAMED.test(sheet) ? "" : sheet);
  });
  return { title: null, dates: [], items };
}
