import { present, unique } from "../../base/collections.ts";
import type { JsonObject } from "../../base/json.ts";
import { textOf } from "../../text/documents/document.ts";
import { columnsFor } from "../mapping/columns.ts";
import type { RecordList } from "../records.ts";
import { flatten, objectsIn } from "./json-shapes.ts";

const CATEGORY = /(?:categor|tag|accent|style|subject|language)\w*(?:\.slug|\.name)?$|^(?:slug|name|label)$/i;
const INHERITED = ["name", "id", "maker", "licence", "open"] as const;

/** Artificial Analysis gives each row a list of its ratings by category. Each category is a board within the main one. */
export function categoryLists(main: RecordList, objects: readonly JsonObject[]): RecordList[] {
  if (Object.keys(main.context.given).length > 0 || columnsFor("name", main.columns).length === 0) return [];
  const inherited = INHERITED.flatMap((field) => columnsFor(field, main.columns).slice(0, 1));
  const keys = objects.slice(0, 50).flatMap((row) => Object.keys(row).filter((key) => Array.isArray(row[key])));
  return unique(keys).flatMap((key) => {
    const entries = objects.flatMap((row, at) => objectsIn(row[key]).map((entry) => ({ entry, at })));
    const { columns, records } = flatten(entries.map(({ entry }) => entry));
    const labelling = [...columns.keys()].filter((at) => CATEGORY.test(columns[at]!));
    if (labelling.length === 0 || columnsFor("rating", columns).length === 0) return [];
    const kept = [...columns.keys()].filter((at) => !labelling.includes(at) && !/\.|^id$/.test(columns[at]!));
    const rows = records.flatMap((record, index) => {
      const category = present(unique(labelling.map((at) => textOf(record[at])))).join("/");
      const owner = main.records[entries[index]!.at]!;
      const cells = [category, ...inherited.map((at) => owner[at] ?? null), ...kept.map((at) => record[at] ?? null)];
      return category ? [cells] : [];
    });
    const { totalRows: _rows, totalVotes: _votes, anchor: _anchor, scraped: _scraped, ...facts } = main.facts;
    return {
      ...main,
      labels: main.labels.length > 0 ? main.labels : ["overall"],
      columns: ["board", ...inherited.map((at) => main.columns[at]!), ...kept.map((at) => columns[at]!)],
      records: rows,
      place: (index: number) => `"${key}" of "${textOf(rows[index]![1])}"`,
      facts,
    };
  });
}
