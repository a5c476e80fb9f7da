import { fstatSync, readSync } from "node:fs";
import { type AsyncBuffer, parquetMetadataAsync, parquetScan, parquetSchema, type SchemaTree } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { unique } from "../../base/collections.ts";
import { messageOf, UnusableError } from "../../base/errors.ts";
import { grouped } from "../../base/format.ts";
import type { Intake } from "../intake.ts";
import { valueAt } from "./records.ts";

/** A row group is decoded whole. Writers make them a million rows at most, unless told otherwise. */
const LARGEST_GROUP = 20_000_000;

function pathsIn({ children }: SchemaTree): string[][] {
  return children.flatMap((child) => {
    const isStruct = !child.element.converted_type && !child.element.logical_type;
    return [child.path, ...(isStruct ? pathsIn(child) : [])];
  });
}

/** hyparquet's own way to read a file is slower. */
function slicesOf(whole: number | Uint8Array): AsyncBuffer {
  const byteLength = typeof whole === "number" ? fstatSync(whole).size : whole.length;
  const slice = (start: number, end = byteLength): ArrayBuffer => {
    if (typeof whole !== "number") return new Uint8Array(whole.subarray(start, end)).buffer;
    const bytes = new Uint8Array(Math.min(end, byteLength) - start);
    readSync(whole, bytes, 0, bytes.length, start);
    return bytes.buffer;
  };
  return { byteLength, slice };
}

/** Decodes only the wanted columns, one row group at a time. */
export async function readParquet(whole: number | Uint8Array, label: string, intake: Intake): Promise<void> {
  const file = slicesOf(whole);
  const decoding = async <Result>(work: () => Promise<Result>): Promise<Result> => {
    try {
      return await work();
    } catch (error) {
      throw new UnusableError(label, `the Parquet file cannot be read (${messageOf(error)}). Save it again.`);
    }
  };
  const metadata = await decoding(() => parquetMetadataAsync(file));
  const paths = await decoding(async () => pathsIn(parquetSchema(metadata)));
  const where = (row: number): string => `${label}: row ${row}`;
  const { sheet, wanted } = intake.open({ columns: paths.map((path) => path.join(".")), where });
  const roots = wanted.map((column) => paths[column]![0]!);
  const scan = await decoding(() => parquetScan({ file, metadata, compressors, columns: unique(roots) }));
  const cells: unknown[] = [];
  for (const { rowStart, rowEnd } of scan.ranges) {
    if (rowEnd - rowStart > LARGEST_GROUP)
      throw new UnusableError(
        label,
        `a row group is over the limit of ${grouped(LARGEST_GROUP)} rows. Save smaller ones.`,
      );
    const data = await decoding(() =>
      Promise.all(roots.map((column) => scan.readColumn({ column, rowStart, rowEnd }))),
    );
    for (let row = 0; row < rowEnd - rowStart; row++) {
      for (let index = 0; index < wanted.length; index++)
        cells[wanted[index]!] = valueAt(data[index]![row], paths[wanted[index]!]!, 1);
      sheet.take(cells, rowStart + row + 1);
    }
  }
  sheet.close();
}
