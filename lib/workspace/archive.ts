import { type ArchiveOptions, readArchive as readCapture } from "../capture/archive.ts";
import type { Reading } from "../snapshots/reading.ts";
import { challengeIn } from "../text/challenge.ts";

/** Stores the archive's nearest capture that is not a challenge page, which `capture/` alone cannot tell. */
export function readArchive(url: string, at: string, options: ArchiveOptions): Promise<Reading> {
  const faultOf: ArchiveOptions["faultOf"] = ({ body, headers }) =>
    challengeIn({ bodies: [body], contentType: headers["content-type"] ?? null, url, label: url, transcribed: false });
  return readCapture(url, at, { faultOf, ...options });
}
