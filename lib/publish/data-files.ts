// The data that a site offers beside its reports: the boards as CSV and, if asked for, the saved pages.
import { readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { present } from "../base/collections.ts";
import { dayOf } from "../base/days.ts";
import type { Board } from "../boards/board.ts";
import { isOverall } from "../boards/mapping/names.ts";
import { toCsv } from "../report/csv.ts";
import type { Reading } from "../snapshots/reading.ts";
import { bodyPath, type Store } from "../snapshots/store.ts";
import { boardIn, citedReadings, type EvidenceFile } from "../workspace/evidence-file.ts";
import { uuidFor } from "./manifest.ts";
import type { Site } from "./site.ts";

const CSV_HEADER = ["name", "rating", "low", "high", "votes", "rank", "best_rank", "worst_rank"];
const WARC_FILE = "snapshots.warc.gz";

/** The boards in the evidence, each with those of the readings `among` that gave it. */
export function boardsOf(evidence: EvidenceFile, among: Reading[]): { board: Board; url: string; from: Reading[] }[] {
  return evidence.answers.flatMap(({ url, bodies, answer }) => {
    const board = boardIn({ answer });
    const gaveIt = (reading: Reading): boolean => reading.url === url && reading.parts[0]?.sha256 === bodies[0];
    return board ? { board, url, from: among.filter(gaveIt) } : [];
  });
}

function slug(text: string): string {
  const words = text.toLowerCase().replace(/[^a-z0-9]+/g, "-");
  return words.slice(0, 40).replace(/^-|-$/g, "");
}

/** The figures of each board that an edition draws on, as CSV, by file name. */
export function boardFiles(evidence: EvidenceFile): Map<string, string> {
  const files = new Map<string, string>();
  for (const { board, url, from } of boardsOf(evidence, citedReadings(evidence))) {
    if (from.length === 0) continue;
    const { hostname, pathname } = new URL(url);
    const parts = [
      hostname,
      parse(pathname).name,
      isOverall(board.name) ? "" : board.name,
      dayOf(from.at(-1)!.observed),
    ];
    const stem = present(parts.map(slug)).join("-");
    let name = `${stem}.csv`;
    for (let copy = 2; files.has(name); copy++) name = `${stem}_${copy}.csv`;
    const rows = board.rows.map(({ name, rating, low, high, votes, rank, rankRange }) => {
      return [name, rating, low, high, votes, rank, rankRange?.[0], rankRange?.[1]];
    });
    files.set(name, toCsv(CSV_HEADER, rows));
  }
  return files;
}

export function isSnapshotFile(path: string): boolean {
  return path === WARC_FILE || /^snapshots\/bodies\/\w\w\/\w{64}\.gz$/.test(path);
}

/**
 * The readings' bodies as WARC 1.1. They are `resource` records: a body is stored decoded, and an imported one never
 * had a response.
 */
async function warcOf(readings: Iterable<Reading>, site: Site): Promise<Buffer> {
  const { WARCRecord, WARCSerializer } = await import("warcio");
  const members: Buffer[] = [];
  for (const { id, observed, origin, parts } of readings) {
    for (const [index, { role, reached, headers, sha256 }] of parts.entries()) {
      const warcHeaders = {
        "WARC-Record-ID": `<${uuidFor(`${id} ${index}`)}>`,
        "Content-Type": headers["content-type"] ?? "application/octet-stream",
        "Elo-Audit-Origin": origin,
      };
      const url = role === "screenshot" ? `urn:screenshot:${reached}` : reached;
      const date = observed.includes("T") ? observed : `${observed}T00:00:00Z`;
      const facts = { url, date, type: "resource", warcVersion: "WARC/1.1", warcHeaders } as const;
      const body = gunzipSync(site.read(bodyPath(sha256)));
      members.push(gzipSync(await WARCSerializer.serialize(WARCRecord.create(facts, [body]))));
    }
  }
  return Buffer.concat(members);
}

/** Adds the pages that the figures and quotes of `audits` rest on, and takes away any that no edition rests on. */
export async function settleSnapshots(site: Site, store: Store, audits: readonly string[]): Promise<void> {
  const { publications, files } = site.manifest;
  const held = new Map<string, Reading>();
  for (const publication of publications) {
    for (const reading of citedReadings(site.evidenceOf(publication))) {
      const lacking = reading.parts.filter(({ sha256 }) => !(bodyPath(sha256) in files));
      if (lacking.length > 0 && !audits.includes(publication.audit)) continue;
      for (const { sha256 } of lacking) {
        // Reading it first checks it against its hash.
        store.body(sha256);
        site.put(bodyPath(sha256), readFileSync(join(store.workspace, bodyPath(sha256))));
      }
      held.set(reading.id, reading);
    }
  }
  const needed = new Set([...held.values()].flatMap(({ parts }) => parts.map(({ sha256 }) => bodyPath(sha256))));
  site.removeWhere((path) => isSnapshotFile(path) && !needed.has(path));
  if (held.size > 0) site.put(WARC_FILE, await warcOf(held.values(), site));
}
