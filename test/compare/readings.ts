import { Store } from "../../lib/snapshots/store.ts";
import { newFolder } from "../support/folder.ts";

export const BOARD = "https://boards.example/images";

export const csvOf = (ratings, votes = {}) =>
  `name,rating,95% CI,votes\n${Object.entries(ratings)
    .map(([name, rating]) => `${name},${rating},±6,${votes[name] ?? 9000}\n`)
    .join("")}`;

/** Null stands for a failed reading. */
export function addReading(folder, observed, body, url = BOARD) {
  const parts =
    body === null
      ? []
      : [{ role: "page", asked: url, reached: url, status: 200, headers: {}, body: Buffer.from(body) }];
  new Store(folder.path).add({
    url,
    origin: "fetched",
    observed,
    note: null,
    failure: body === null ? "status 503" : null,
    parts,
  });
}

/** A workspace with one reading a day from 1 October 2026. */
export function withReadings(...bodies) {
  const folder = newFolder();
  bodies.forEach((body, index) => {
    addReading(folder, new Date(Date.UTC(2026, 9, index + 1)).toISOString().slice(0, 10), body);
  });
  return folder;
}
