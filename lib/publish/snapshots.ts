import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Reading } from "../snapshots/reading.ts";
import { bodyPath, type Store } from "../snapshots/store.ts";
import { citedReadings } from "../workspace/evidence-file.ts";
import { uuidFor } from "./manifest.ts";
import { evidenceOf } from "./record.ts";
import type { SiteFolder } from "./site-folder.ts";

const WARC_FILE = "snapshots.warc.gz";

export function isSnapshotFile(path: string): boolean {
  return path === WARC_FILE || /^snapshots\/bodies\/\w\w\/\w{64}\.gz$/.test(path);
}

/**
 * The readings' bodies as WARC 1.1. They are `resource` records: a body is stored decoded, and an imported one never
 * had a response.
 */
async function warcOf(readings: Iterable<Reading>, site: SiteFolder): Promise<Buffer> {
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
export async function settleSnapshots(site: SiteFolder, store: Store, audits: readonly string[]): Promise<void> {
  const { publications, files } = site.manifest;
  const held = new Map<string, Reading>();
  for (const publication of publications) {
    for (const reading of citedReadings(evidenceOf(publication, (path) => site.read(path)))) {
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
  for (const path of Object.keys(files)) if (isSnapshotFile(path) && !needed.has(path)) site.remove(path);
  if (held.size > 0) site.put(WARC_FILE, await warcOf(held.values(), site));
}
