import type { Profile } from "../profiles/profile.ts";
import type { NewPart } from "../snapshots/reading.ts";
import { KEY_ECHOED, keyFor } from "./api-key.ts";
import type { Client } from "./client.ts";
import type { Held } from "./conditional.ts";
import { IMPORT_INSTEAD, ReadFailure, statusFailure } from "./failure.ts";
import { readPages } from "./paging.ts";
import { type Capture, partOf } from "./part.ts";

/** Reads an address over HTTP. Parts join `capture` as they arrive, so that a failure keeps what came before it. */
export async function fetchInto(
  capture: Capture,
  url: URL,
  client: Client,
  profile: Profile | null,
  copy: Held | null,
): Promise<void> {
  const { key, advice } = keyFor(url, profile?.apiKey, client.network.env);

  async function readPage(asked: URL, held: Held | null = null): Promise<NewPart> {
    // Validators belong to the address that gave them, which a redirect may no longer lead to.
    const heldFor = (hop: URL): Held | null => (hop.href === held?.part.reached ? held : null);
    const answer = await client.get(asked, (hop) => ({ ...heldFor(hop)?.conditions, ...key?.headersFor(hop) }));
    const { status } = answer;
    const fresh = partOf(asked, key?.removeFrom(answer) ?? answer);
    const unchanged = status === 304 && heldFor(answer.url)?.part;
    const part = unchanged ? { ...unchanged, status } : fresh;
    if (key?.echoed) capture.note = KEY_ECHOED;
    if (part.body.length > 0) capture.parts.push(part);
    if (advice && (status === 401 || status === 403))
      throw new ReadFailure(`The site blocked the request (HTTP ${status}). ${advice} ${IMPORT_INSTEAD}`);
    const failure = unchanged ? null : statusFailure(status);
    if (failure) throw new ReadFailure(failure);
    if (part.body.length === 0) throw new ReadFailure("The site sent an empty page. Try again later.");
    return part;
  }

  if (profile?.paging) await readPages(url, profile.paging, client.network.limits, readPage);
  else await readPage(url, copy);
}
