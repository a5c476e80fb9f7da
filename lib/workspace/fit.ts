import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { refuseFolder } from "../base/files.ts";
import { namedPath, Store } from "../snapshots/store.ts";
import type { Page } from "../text/page.ts";
import { type Fit, fitVotes, type OnProgress } from "../votes/fit.ts";
import type { FitOptions } from "../votes/options.ts";
import { CHUNK_BYTES } from "../votes/readers/read.ts";
import { extractRef, parseRef } from "./refs.ts";
import type { InWorkspace } from "./workspace.ts";

export interface FitContext extends InWorkspace {
  onProgress?: OnProgress | undefined;
  /** Told of each reading that is passed over. */
  onSkip?: ((message: string) => void) | undefined;
}

/** Blocking reads: handing each chunk over from another thread takes longer than reading it. */
function* chunksOfFile(file: number, onRead: (bytes: number) => void): Generator<Uint8Array> {
  for (let total = 0; ; onRead(total)) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = readSync(file, chunk);
    if (length === 0) return;
    total += length;
    yield chunk.subarray(0, length);
  }
}

async function fitFile(path: string, options: FitOptions, onProgress?: OnProgress): Promise<Fit> {
  const file = openSync(path, "r");
  try {
    const facts = fstatSync(file);
    refuseFolder(path, facts);
    // A pipe has no size, and cannot be read out of order.
    const size = facts.isFile() ? facts.size : undefined;
    const chunks = chunksOfFile(file, (read) => onProgress?.("Reading votes", size && read / size));
    return await fitVotes({ label: path, chunks, whole: size ? file : undefined }, options, onProgress);
  } finally {
    closeSync(file);
  }
}

/** Fits the votes in a file, which is streamed, or in the last usable reading of an address or `ADDRESS@DATE`. */
export async function fitRef(written: string, options: FitOptions = {}, context: FitContext = {}): Promise<Fit> {
  const { workspace = process.cwd(), onProgress, onSkip } = context;
  const ref = parseRef(written);
  if ("file" in ref) return fitFile(namedPath(workspace, ref.file), options, onProgress);
  const fitPage = (page: Page): Promise<Fit> => fitVotes(page, options, onProgress);
  return (await extractRef(new Store(workspace), written, fitPage, { onSkip })).content;
}
