import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Moment } from "../base/days.ts";
import { listFolder, readIfPresent, sha256, writeAtomically } from "../base/files.ts";
import { compareEditions, editionName, isEditionName, parseEditionName } from "../report/edition-name.ts";
import { EVIDENCE_FILE, type EvidenceFile, parseEvidence } from "./evidence-file.ts";

export function editionFolder(audit: string, edition: string): string {
  return `reports/${audit}/${edition}`;
}

/** Oldest first. A folder with no evidence file is a build that was cut short, and no edition. */
export function listEditions(root: string, audit: string): string[] {
  return listFolder(join(root, "reports", audit))
    .filter((name) => isEditionName(name) && existsSync(join(root, editionFolder(audit, name), EVIDENCE_FILE)))
    .sort(compareEditions);
}

/** A name that comes after those `taken`: the time of the newest reading, numbered if it is no later than theirs. */
export function nextEdition(taken: readonly string[], newest: Moment | null): string {
  const first = editionName({ time: newest, number: 1 });
  const last = taken.toSorted(compareEditions).at(-1);
  if (!last || compareEditions(last, first) < 0) return first;
  const { time, number } = parseEditionName(last);
  return editionName({ time, number: number + 1 });
}

export function readEvidence(root: string, folder: string): EvidenceFile {
  const path = `${folder}/${EVIDENCE_FILE}`;
  return parseEvidence(readFileSync(join(root, path), "utf8"), path);
}

/** An edition's files, or null if any is not as its evidence says. */
export function intactFiles(root: string, folder: string, { files }: EvidenceFile): Map<string, string> | null {
  const read = (name: string): string => readIfPresent(join(root, folder, name))?.toString() ?? "";
  const found = new Map([...Object.keys(files), EVIDENCE_FILE].map((name) => [name, read(name)]));
  return Object.entries(files).every(([name, hash]) => sha256(found.get(name)!) === hash) ? found : null;
}

/** Leaves a file alone if it is already right, so that watchers and git see only real changes. */
export function writeIfChanged(path: string, content: string | Uint8Array): void {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  if (!readIfPresent(path)?.equals(bytes)) writeAtomically(path, bytes);
}

/** Files are checked byte for byte, so git must not convert their line endings. */
export const GIT_ATTRIBUTES = "* -text\n";

export function writeEdition(root: string, folder: string, files: ReadonlyMap<string, string>): void {
  const stale = listFolder(join(root, folder)).filter((name) => /^chart-.*\.svg$/.test(name) && !files.has(name));
  for (const [name, content] of files) writeIfChanged(join(root, folder, name), content);
  for (const name of stale) rmSync(join(root, folder, name));
  const attributes = join(root, "reports/.gitattributes");
  if (!existsSync(attributes)) writeAtomically(attributes, GIT_ATTRIBUTES);
}

/** `reports/<audit>/index.html` leads to the latest edition. It is there for the audits that others link to. */
export function writeSignpost(root: string, audit: string, { create }: { create: boolean }): void {
  const path = join(root, "reports", audit, "index.html");
  if (!create && !existsSync(path)) return;
  const latest = listEditions(root, audit).at(-1);
  const target = `${latest}/index.html`;
  const body = latest
    ? `<meta http-equiv="refresh" content="0; url=${target}"><a href="${target}">The latest edition</a>`
    : "This audit has not been built yet.";
  writeIfChanged(path, `<!doctype html><title>The latest edition</title>${body}\n`);
}
