import { parquetMetadata, parquetReadObjects, parquetSchema, type SchemaTree } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { messageOf, UnusableError } from "../../base/errors.ts";
import { LARGEST_UNPACKED_MB } from "../decode.ts";
import { type Cell, cellOfValue, type Document, MOST_CELLS, newTable, overLimit } from "./document.ts";

/** The columns, with those inside a struct. A list is one column. */
function leavesOf({ children }: SchemaTree): SchemaTree[] {
  return children.flatMap((child) =>
    child.children.length > 0 && !child.element.converted_type ? leavesOf(child) : [child],
  );
}

function cellAt(record: object, { path, element }: SchemaTree): Cell {
  const value = path.reduce<unknown>((outer, key) => (outer as Record<string, unknown> | undefined)?.[key], record);
  // A 32-bit 1288.42 would come out as 1288.4200439453125.
  return cellOfValue(element.type === "FLOAT" && typeof value === "number" ? Number(value.toPrecision(7)) : value);
}

/** A Parquet file is one table. */
export async function readParquet(bytes: Uint8Array, label: string): Promise<Document> {
  try {
    const file = new Uint8Array(bytes).buffer;
    const metadata = parquetMetadata(file);
    const columns = leavesOf(parquetSchema(metadata));
    const chunks = metadata.row_groups.flatMap((group) => group.columns.flatMap(({ meta_data }) => meta_data ?? []));
    const total = (key: "num_values" | "total_uncompressed_size"): number =>
      chunks.reduce((sum, chunk) => sum + Number(chunk[key]), 0);
    if (Math.max(total("num_values"), Number(metadata.num_rows)) > MOST_CELLS)
      throw new UnusableError(label, overLimit(MOST_CELLS, "cells"));
    if (total("total_uncompressed_size") > LARGEST_UNPACKED_MB * 2 ** 20)
      throw new UnusableError(label, overLimit(LARGEST_UNPACKED_MB, "MB, unpacked"));
    const records = await parquetReadObjects({ file, metadata, compressors });
    const rows = [
      columns.map(({ path }) => path.join(".")),
      ...records.map((record) => columns.map((column) => cellAt(record, column))),
    ];
    return { title: null, dates: [], items: [newTable(rows)] };
  } catch (error) {
    if (error instanceof UnusableError) throw error;
    throw new UnusableError(label, `the Parquet file cannot be read (${messageOf(error)}). Save it again.`);
  }
}
