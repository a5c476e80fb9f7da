import { EloAuditError } from "../base/errors.ts";
import { readNamedFile } from "../base/files.ts";
import { normalAddress } from "../snapshots/address.ts";
import { LARGEST_BODY, type Reading } from "../snapshots/reading.ts";
import { namedPath, type Store } from "../snapshots/store.ts";
import { parsePastMoment, savedPart } from "./part.ts";

export interface ImportOptions {
  /** The address that the file is a copy of. */
  url: string;
  /** When the page was seen: a day or an instant. */
  at: string;
  /** The figures were typed, not saved. */
  transcribed?: boolean | undefined;
  /** Where the copy or the figures came from. Reports print it. */
  note?: string | undefined;
}

/** Stores a saved page or export. The same bytes for the same address and time are stored once. */
export function importFile(store: Store, file: string, { url, at, transcribed, note }: ImportOptions): Reading {
  const address = normalAddress(url);
  const observed = parsePastMoment(at);
  const body = readNamedFile(namedPath(store.workspace, file), LARGEST_BODY);
  if (body.length === 0) throw new EloAuditError(`${file} is empty. Save the page again.`);
  return store.addOnce({
    url: address,
    origin: transcribed ? "transcribed" : "imported",
    observed,
    note: note?.trim() || null,
    failure: null,
    parts: [savedPart(address, body)],
  });
}
