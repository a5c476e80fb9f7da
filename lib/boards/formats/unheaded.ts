import { readNumber } from "../cell-numbers.ts";
import { splitCells } from "../header-row.ts";
import { slugOf } from "../mapping/names.ts";
import { type PageContext, printedList, type RecordList } from "../records.ts";
import { factsInNotes } from "./notes.ts";

/** `3. Ash 2 - 1500 Elo`, `Ash=1500`, `Ash 2 (1500)`. */
const TYPED =
  /^\s*(?:#?(\d+)[.):]? +|[-*•] )?(\S.*?)(?: ?[=:#(]| [-–—]| ) *([\d.,]+(?: ?(?:±|\+\/-) ?[\d.]+)?)(?: elo)?\)?\s*$/i;

function isRating(cell: string): boolean {
  const figure = cell.split(/±|\+\/-/)[0]!;
  return [readNumber(figure, "."), readNumber(figure, ",")].some(
    (value) => value !== null && value >= 100 && value < 5000,
  );
}

/** Null unless the line has a name, perhaps after a place, and then just one figure that could be a rating. */
function recordOf(line: string, delimiter: string | undefined): string[] | null {
  const split = delimiter ? splitCells(line, delimiter).data[0]! : (TYPED.exec(line)?.slice(1) ?? []);
  const cells = split.map((cell) => cell?.trim()).filter(Boolean);
  const [place = "", name = "", ...rest] = /^\d+$/.test(cells[0] ?? "") ? cells : ["", ...cells];
  const [rating, another] = rest.filter(isRating);
  return rating && !another && /\p{L}/u.test(name) && name.split(" ").length <= 8 ? [place, name, rating] : null;
}

/** A file that is nothing but names and ratings, a line each, perhaps under titles. Its values alone must show that. */
export function unheadedLists(text: string, context: PageContext): RecordList[] {
  const sections = [{ notes: [] as string[], records: [] as string[][], lines: [] as number[] }];
  if (Object.keys(context.given).length > 0) return [];
  const lines = text.split(/\r\n?|\n/);
  const last = lines.findLast((line) => /\d/.test(line))?.slice(0, 300) ?? "";
  const delimiter = [..."\t;|,"].find((sign) => last.includes(sign) && recordOf(last, sign));
  for (const [at, line] of lines.entries()) {
    // A pandas series is headed by a 0.
    if (!/[^\s,;"0]/.test(line)) continue;
    const record = line.length < 300 && !/^#+ ?\D/.test(line) ? recordOf(line, delimiter) : null;
    if (record) sections.at(-1)!.lines[sections.at(-1)!.records.push(record) - 1] = at + 1;
    else if (!/^#|^[^\d,;\t]{1,80}:\s*$/.test(line)) return [];
    else if (sections.at(-1)!.records.length > 0) sections.push({ notes: [line], records: [], lines: [] });
    else sections.at(-1)!.notes.push(line);
  }
  const areYears = (records: string[][]): boolean =>
    records.every(([, , figure]) => /^(?:19\d\d|20[0-3]\d)$/.test(figure!));
  return sections
    .filter(({ records }) => records.length > 2 && !areYears(records))
    .map(({ notes, records, lines }) => {
      const place = (index: number): string => `line ${lines[index]}`;
      const list = printedList({
        context,
        columns: ["#", "name", "score"],
        records,
        place,
        facts: factsInNotes(notes),
      });
      return sections.length > 1 ? { ...list, labels: [slugOf(notes.at(-1) ?? "")] } : list;
    });
}
