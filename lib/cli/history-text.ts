import { describeMoment } from "../base/days.ts";
import { grouped, signed, trimmed } from "../base/format.ts";
import type { HistoryPoint, RowHistory } from "../compare/history.ts";
import { hasInterval } from "../ratings/gap.ts";
import { toCsv } from "../report/csv.ts";
import { pagesOf, type Reading } from "../snapshots/reading.ts";
import { filledTable } from "./output.ts";

const hashesOf = (reading: Reading): string =>
  pagesOf(reading)
    .map(({ sha256 }) => sha256)
    .join(" ");
const bytesOf = (reading: Reading): number => pagesOf(reading).reduce((total, { size }) => total + size, 0);

function outcomeOf(reading: Reading, previous: Reading | undefined): string {
  if (reading.failure) return `failed: ${reading.failure}`;
  const pages = pagesOf(reading).length;
  const same = previous && hashesOf(previous) === hashesOf(reading);
  return [pages > 1 && `${pages} pages`, same && "same bytes as the one before", reading.note]
    .filter(Boolean)
    .join("; ");
}

export function readingsText(readings: readonly Reading[]): string {
  return filledTable<Reading>(
    [
      { title: "Observed", cell: ({ observed }) => describeMoment(observed) },
      { title: "Origin", cell: ({ origin }) => origin },
      { title: "SHA-256", cell: (reading) => hashesOf(reading).slice(0, 12) },
      { title: "Bytes", align: "right", cell: (reading) => (bytesOf(reading) ? grouped(bytesOf(reading)) : "") },
      { title: "Note", cell: outcomeOf },
    ],
    readings,
  );
}

export function readingsCsv(readings: readonly Reading[]): string {
  return toCsv(
    ["observed", "origin", "sha256", "bytes", "failure", "note"],
    readings.map((one) => [one.observed, one.origin, hashesOf(one), bytesOf(one), one.failure, one.note]),
  );
}

function rowText({ name, points }: RowHistory): string {
  const table = filledTable<HistoryPoint>(
    [
      { title: "Observed", cell: ({ at }) => describeMoment(at) },
      { title: "Origin", cell: ({ origin }) => origin },
      { title: "Rating", align: "right", cell: ({ rating }) => trimmed(rating) },
      {
        title: "95% interval",
        align: "right",
        cell: (point) => (hasInterval(point) ? `${trimmed(point.low)} to ${trimmed(point.high)}` : ""),
      },
      { title: "Rank", align: "right", cell: ({ rank }) => String(rank ?? "") },
      { title: "Votes", align: "right", cell: ({ votes }) => (votes === null ? "" : grouped(votes)) },
      { title: "Board's shift", align: "right", cell: ({ shift }) => (shift === null ? "" : signed(shift, 1)) },
      {
        title: "Own move",
        align: "right",
        cell: ({ move, newScale }) => (move !== null ? signed(move, 1) : newScale ? "new scale" : ""),
      },
      { title: "Listed as", cell: ({ listedAs }) => (listedAs === name ? "" : listedAs) },
    ],
    points,
  );
  const notes = points
    .filter(({ newScale }) => newScale)
    .map(({ at, scaleChanges, shift }) => {
      const cause = scaleChanges.join(" ") || `The whole board shifted by ${signed(shift!, 1)}, which is a new scale.`;
      return `By ${describeMoment(at)}: ${cause}`;
    });
  return [name, table, ...notes].join("\n");
}

export function rowsText(rows: readonly RowHistory[]): string {
  return rows.map(rowText).join("\n\n");
}

export function rowsCsv(rows: readonly RowHistory[]): string {
  return toCsv(
    "name observed origin board_date listed_as rating low high rank votes board_shift scale_change own_move".split(" "),
    rows.flatMap(({ name, points }) =>
      points.map(({ at, origin, boardDate, listedAs, rating, low, high, rank, votes, shift, scaleChanges, move }) => {
        return [
          name,
          at,
          origin,
          boardDate,
          listedAs,
          rating,
          low,
          high,
          rank,
          votes,
          shift,
          scaleChanges.join(" "),
          move,
        ];
      }),
    ),
  );
}
