import { slugOf } from "../mapping/names.ts";
import type { PageContext, RecordList } from "../records.ts";
import { factsInNotes } from "./notes.ts";

const PLACE = /^\s*(?:#?(\d+)(?:[.):,;\t]\s*| +(?=\p{L}))|[-*•] )?/u;
/** Three or four digits that stand alone, with any margin. */
const RATING = /(?<=[\s,;=:#|(])\d{3,4}(?:\.\d+)?(?: ?(?:±|\+\/-) ?[\d.]+)?(?=$|[\s,;|)])/g;
const SEPARATORS = " \t,;=:#|(-–—";

/** Null unless the line has a name and then just one figure that could be a rating. */
function recordOf(line: string): string[] | null {
  const [lead = "", place = ""] = PLACE.exec(line)!;
  const rest = line.slice(lead.length).trimEnd();
  const [rating, another] = rest.matchAll(RATING);
  if (!rating || another) return null;
  let end = rating.index;
  while (end > 0 && SEPARATORS.includes(rest[end - 1]!)) end--;
  const name = rest.slice(0, end).replace(/^"(.*)"$/, "$1");
  // A sentence with a figure in it goes on in words, and a cell before the figure is no part of the name.
  const isProse = /^ (?!elo$)\p{L}/iu.test(rest.slice(rating.index + rating[0].length)) || name.split(" ").length > 6;
  const delimiter = /[,;\t|]/.exec(rest.slice(end, rating.index))?.[0];
  const isCells = delimiter !== undefined && !rest.startsWith('"') && name.includes(delimiter);
  return /\p{L}/u.test(name) && !isProse && !isCells ? [place, name, rating[0]] : null;
}

/** A file that is nothing but names and ratings, a line each, perhaps under titles. Its values alone must show that. */
export function unheadedLists(text: string, { columns }: PageContext): RecordList[] {
  const sections = [{ notes: [] as string[], records: [] as string[][], lines: [] as number[] }];
  if (Object.keys(columns).length > 0) return [];
  for (const [at, line] of text.split(/\r\n?|\n/).entries()) {
    if (!line.trim()) continue;
    const record = line.length < 300 && !/^#+ ?\D/.test(line) ? recordOf(line) : null;
    if (record) sections.at(-1)!.lines[sections.at(-1)!.records.push(record) - 1] = at + 1;
    else if (!/^#|^[^\d,;\t]{1,80}:\s*$/.test(line)) return [];
    else if (sections.at(-1)!.records.length > 0) sections.push({ notes: [line], records: [], lines: [] });
    else sections.at(-1)!.notes.push(line);
  }
  const areYears = (records: string[][]): boolean =>
    records.every(([, , figure]) => /^(?:19\d\d|20[0-3]\d)$/.test(figure!));
  return sections
    .filter(({ records }) => records.length > 2 && !areYears(records))
    .map(({ notes, records, lines }) => ({
      labels: sections.length > 1 ? [slugOf(notes.at(-1) ?? "")] : [],
      path: "",
      columns: ["#", "name", "score"],
      records,
      place: (index) => `line ${lines[index]}`,
      facts: factsInNotes(notes),
      printed: true,
    }));
}
