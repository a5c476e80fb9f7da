import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { addDays, type Day, today } from "../base/days.ts";
import { grouped } from "../base/format.ts";

export const POST_PATH = "/blog/lumen-3";
export const BOARD_PATH = "/leaderboard";

type Entry = [name: string, rating: number, margin: number, votes: number];

const LAUNCH_BOARD: Entry[] = [
  ["Lumen 3", 1142.6, 11, 3120],
  ["Halcyon XL", 1136.1, 7, 14870],
  ["Brightwater 2", 1109.4, 6, 18455],
  ["Lumen 2", 1078.2, 6, 21034],
  ["Tessera Mini", 1031.9, 8, 9712],
  ["Inkwell", 987.5, 9, 7348],
];

const LATER_BOARD: Entry[] = [
  ["Marlow One", 1181.3, 12, 2894],
  ["Halcyon XL", 1133.8, 7, 15622],
  ["Lumen 3", 1124.9, 8, 7406],
  ["Brightwater 2", 1106.7, 6, 19130],
  ["Lumen 2", 1075.1, 6, 21790],
  ["Tessera Mini", 1029.2, 8, 10245],
  ["Inkwell", 984.4, 9, 7801],
];

const FICTION = "<footer>A fictional page for the elo-audit demo. No such model or board exists.</footer>";

/** `gain` is the figure that it gives for its private test. */
function post(date: Day, gain: number): string {
  return `<!doctype html><meta charset="utf-8"><title>Introducing Lumen 3 (fictional)</title>
<meta property="article:published_time" content="${date}">
<article><h1>Introducing Lumen 3</h1>
<p>Lumen 3 ranks <b>#1</b> on the Picture Arena, 64 Elo ahead of Lumen 2. It also leads Halcyon XL by 40 Elo.</p>
<p>In our internal evaluation, it gains ${gain} Elo over Lumen 2.</p></article>${FICTION}`;
}

function board(date: Day, entries: Entry[]): string {
  const rows = entries.map(([name, rating, margin, votes], index) => {
    return `<tr><td>${index + 1}<td>${name}<td>${rating}<td>±${margin}<td>${grouped(votes)}`;
  });
  return `<!doctype html><meta charset="utf-8"><title>Picture Arena (fictional)</title>
<h1>Picture Arena</h1><p>Last updated: ${date}</p>
<table><tr><th>Rank<th>Model<th>Elo<th>95% CI<th>Votes\n${rows.join("\n")}</table>${FICTION}`;
}

/** Serves the post and the board on loopback: as they were yesterday, and after `moveOn` as they are today. */
export async function serveDemoSite(): Promise<{ origin: string; moveOn(): void; close(): void }> {
  const launch = addDays(today(), -1);
  const pages = new Map([
    [POST_PATH, post(launch, 91)],
    [BOARD_PATH, board(launch, LAUNCH_BOARD)],
  ]);
  const server = createServer((request, response) => {
    const page = pages.get(request.url ?? "");
    response.writeHead(page ? 200 : 404, { "content-type": "text/html; charset=utf-8" }).end(page);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    moveOn: () => pages.set(POST_PATH, post(launch, 73)).set(BOARD_PATH, board(today(), LATER_BOARD)),
    close: () => server.close().closeAllConnections(),
  };
}
