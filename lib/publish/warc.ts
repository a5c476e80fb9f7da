import { gzipSync } from "node:zlib";
import { WARCRecord, WARCSerializer } from "warcio";
import type { Reading } from "../snapshots/reading.ts";
import type { Store } from "../snapshots/store.ts";
import { uuidFor } from "./feed.ts";

/**
 * The readings' bodies as WARC 1.1. They are `resource` records: a body is stored decoded, and an imported one never
 * had a response.
 */
export async function warcOf(readings: readonly Reading[], store: Store): Promise<Buffer> {
  const members: Buffer[] = [];
  for (const { id, observed, origin, parts } of readings) {
    for (const [index, { role, reached, headers, sha256 }] of parts.entries()) {
      const warcHeaders = {
        "WARC-Record-ID": `<${uuidFor(`${id} ${index}`)}>`,
        "Content-Type": headers["content-type"] ?? "application/octet-stream",
        "Elo-Audit-Origin": origin,
      };
      const url = role === "screenshot" ? `urn:screenshot:${reached}` : reached;
      const facts = { url, date: observed, type: "resource", warcVersion: "WARC/1.1", warcHeaders } as const;
      members.push(gzipSync(await WARCSerializer.serialize(WARCRecord.create(facts, [store.body(sha256)]))));
    }
  }
  return Buffer.concat(members);
}
