import { statSync } from "node:fs";
import { basename } from "node:path";
import { instantOf } from "../../base/days.ts";
import { EloAuditError } from "../../base/errors.ts";
import { sha256 } from "../../base/files.ts";
import { extractBoards } from "../../boards/boards.ts";
import { importFile } from "../../capture/import-file.ts";
import type { NetworkOptions } from "../../capture/options.ts";
import type { Reading } from "../../snapshots/reading.ts";
import { extractText } from "../../text/text.ts";
import { extractRef, pageOfFile, parseRef } from "../refs.ts";
import type { Workspace } from "../workspace.ts";

/** A post or a board to draft from. */
export interface Input {
  /** An address to read now, ADDRESS@DATE for a reading already stored, or a file. */
  ref: string;
  /** The address that a file is a copy of. */
  url?: string | undefined;
  /** When a file was saved. */
  at?: string | undefined;
  /** Read an address in a browser. */
  render?: boolean | undefined;
}

type Role = "post" | "board";

/** Extracts the file first, so that one of no use is not stored. */
async function importInput(
  { store, profiles }: Workspace,
  { ref: file, url, at }: Input,
  role: Role,
): Promise<Reading> {
  const page = pageOfFile(file, url);
  // The hash keeps two files of one name from passing for two readings of one source.
  const address =
    url ?? `https://local.invalid/${sha256(page.bodies[0]!).slice(0, 8)}/${encodeURIComponent(basename(file))}`;
  const dates = role === "board" ? (await extractBoards(page, { profiles })).flatMap(({ date }) => date ?? []) : [];
  if (role === "post") await extractText(page);
  if (at !== undefined) return importFile(store, file, { url: address, at });
  // A saved board shows its own day and no later one, however lately the file was copied.
  const modified = instantOf(new Date(Math.min(statSync(file).mtimeMs, Date.now())));
  const stated = dates
    .filter((date) => date <= modified)
    .sort()
    .at(-1);
  const note = `When it was saved is not known: this is ${stated ? "the board's own date" : "the file's modification time"}.`;
  return importFile(store, file, { url: address, at: stated ?? modified, note });
}

/** A snapshot of each input, in order: the post, then its boards. */
export async function gather(workspace: Workspace, inputs: Input[], network: NetworkOptions): Promise<Reading[]> {
  const { store, profiles } = workspace;
  const refs = inputs.map(({ ref, url, at }) => {
    const parsed = parseRef(ref);
    if ("file" in parsed || (url ?? at) === undefined) return parsed;
    throw new EloAuditError(`${ref} is an address. Only a file can be given an origin and a time.`, 2);
  });
  const wanted = refs.flatMap((ref, index) =>
    "url" in ref && !ref.day ? { url: ref.url, render: inputs[index]!.render } : [],
  );
  const outcomes =
    wanted.length > 0
      ? await (await import("../../capture/read.ts")).readAddresses(wanted, { ...network, store, profiles })
      : [];
  const failures = outcomes.flatMap(({ url, failure }) => (failure ? `${url}: ${failure}` : []));
  if (failures.length > 0) throw new EloAuditError(failures.join("\n"));
  const readings: Reading[] = [];
  for (const [index, ref] of refs.entries()) {
    const input = inputs[index]!;
    if ("file" in ref) readings.push(await importInput(workspace, input, index === 0 ? "post" : "board"));
    else if (ref.day) readings.push((await extractRef(store, input.ref, async () => null)).reading!);
    else readings.push(outcomes.find(({ url }) => url === ref.url)!.reading!);
  }
  return readings;
}
