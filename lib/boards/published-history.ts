import { cumsum, sum } from "d3-array";
import { parquetMetadata, parquetRead, parquetReadObjects, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { cached, groupBy } from "../base/collections.ts";
import { type Day, dayOf } from "../base/days.ts";
import { messageOf, UnusableError } from "../base/errors.ts";
import { megabytes } from "../base/files.ts";
import { grouped } from "../base/format.ts";
import { readMoment } from "../base/moments.ts";

/** Arena's text history has 1.2 million rows. A small file can claim billions. */
const MOST_ROWS = 20_000_000;
const LARGEST_UNPACKED = 2 ** 31;

type Fields = Record<string, unknown>;

/** All the past boards of a site, in one file. */
export interface PublishedHistory {
  /** The days of publication, oldest first. */
  days: Day[];
  /** The file's own records of one such day, as plain JSON. */
  recordsOf(day: Day): Promise<Fields[]>;
}

function plain(value: unknown): unknown {
  if (value instanceof Date) return value.toISOString();
  return typeof value === "bigint" ? Number(value) : value;
}

async function open(body: Uint8Array): Promise<PublishedHistory> {
  const file = new Uint8Array(body).buffer;
  const metadata = parquetMetadata(file);
  const total = (key: "num_rows" | "total_byte_size"): number =>
    sum(metadata.row_groups, (group) => Number(group[key]));
  if (total("num_rows") > MOST_ROWS || total("total_byte_size") > LARGEST_UNPACKED)
    throw new Error(`it is over the limit of ${grouped(MOST_ROWS)} rows or ${megabytes(LARGEST_UNPACKED)} unpacked`);
  const columns = parquetSchema(metadata).children.map(({ element }) => element.name);
  const column = columns.find((name) => /^(?:.*(?:publish|snapshot).*)?date$/i.test(name));
  if (!column) throw new Error('it has no column such as "date" or "publish_date"');
  // Each day's unbroken runs of rows, from the one column: a million rows are never built.
  const runs = new Map<Day, { rowStart: number; rowEnd: number }[]>();
  const onChunk = ({ columnData, rowStart }: { columnData: ArrayLike<unknown>; rowStart: number }): void => {
    for (let start = 0, end = 1; start < columnData.length; start = end++) {
      const written = columnData[start];
      while (end < columnData.length && columnData[end]?.valueOf() === written?.valueOf()) end++;
      const moment = readMoment(String(plain(written)));
      if (moment) cached(runs, dayOf(moment), () => []).push({ rowStart: rowStart + start, rowEnd: rowStart + end });
    }
  };
  await parquetRead({ file, metadata, compressors, columns: [column], onChunk });
  const groupEnds = cumsum(metadata.row_groups, ({ num_rows }) => Number(num_rows));
  async function recordsOf(day: Day): Promise<Fields[]> {
    const ofDay = runs.get(day)!.sort((a, b) => a.rowStart - b.rowStart);
    const records: Fields[] = [];
    for (const inGroup of groupBy(ofDay, ({ rowStart }) => groupEnds.find((end) => rowStart < end)).values()) {
      const span = { rowStart: inGroup[0]!.rowStart, rowEnd: inGroup.at(-1)!.rowEnd };
      const rows = await parquetReadObjects({ file, metadata, compressors, ...span });
      for (const run of inGroup)
        for (const row of rows.slice(run.rowStart - span.rowStart, run.rowEnd - span.rowStart))
          records.push(Object.fromEntries(columns.map((name) => [name, plain(row[name])])));
    }
    return records;
  }
  return { days: [...runs.keys()].sort(), recordsOf };
}

/** Opens a Parquet file with a column of dates. */
export async function openHistory(body: Uint8Array, label: string): Promise<PublishedHistory> {
  const unusable = (error: unknown): never => {
    throw new UnusableError(label, `it cannot be read as a board's history in Parquet (${messageOf(error)}).`);
  };
  const { days, recordsOf } = await open(body).catch(unusable);
  return { days, recordsOf: (day) => recordsOf(day).catch(unusable) };
}
