import { isObject, type JsonObject } from "../../base/json.ts";
import { textOf } from "../../text/documents/document.ts";
import { columnsFor } from "../mapping/columns.ts";
import type { PageContext, RecordList } from "../records.ts";
import { flatten } from "./json-shapes.ts";

const CATEGORY = /(?:categor|tag|accent|style|subject|language)\w*(?:\.slug|\.name)?$|^(?:slug|name|label)$/i;

/** Artificial Analysis gives each row a list of its ratings by category. Each category is a board within the main one. */
export function categoryLists(
  main: RecordList,
  objects: readonly JsonObject[],
  { columns: given }: PageContext,
): RecordList[] {
  const [name] = columnsFor("name", main.columns, given);
  const inherited = (["name", "id", "maker", "licence", "open"] as const).flatMap((field) =>
    columnsFor(field, main.columns, given).slice(0, 1),
  );
  const keys = new Set(
    objects.slice(0, 50).flatMap((row) => Object.keys(row).filter((key) => Array.isArray(row[key]))),
  );
  if (name === undefined || Object.keys(given).length > 0) return [];
  return [...keys].flatMap((key) => {
    const entries = objects.flatMap((row, owner) => {
      const list = row[key];
      return Array.isArray(list) ? list.filter(isObject).map((entry) => ({ entry, owner })) : [];
    });
    const { columns, records } = flatten(entries.map(({ entry }) => entry));
    const labelling = columns.flatMap((column, index) => (CATEGORY.test(column) ? [index] : []));
    if (labelling.length === 0 || columnsFor("rating", columns, {}).length === 0) return [];
    const kept = columns.flatMap((column, index) =>
      labelling.includes(index) || column.includes(".") || column === "id" ? [] : [index],
    );
    const rows = records.flatMap((record, index) => {
      const category = [...new Set(labelling.map((at) => textOf(record[at])))].filter(Boolean).join("/");
      const owner = main.records[entries[index]!.owner]!;
      return category
        ? [[category, ...inherited.map((at) => owner[at] ?? null), ...kept.map((at) => record[at] ?? null)]]
        : [];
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
