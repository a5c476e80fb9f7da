import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { EloAuditError } from "../base/errors.ts";
import { listFolder } from "../base/files.ts";
import { Store } from "../snapshots/store.ts";
import type { BuildOptions } from "../workspace/build.ts";
import { editionFolder, listEditions } from "../workspace/editions.ts";
import { EVIDENCE_FILE } from "../workspace/evidence-file.ts";
import { MANIFEST_FILE, readManifest } from "./manifest.ts";
import { type EditionCheck, EditionVerifier } from "./verify-edition.ts";

export interface Verification {
  kind: "site" | "workspace" | "edition";
  editions: EditionCheck[];
  /** In a workspace: how many readings were checked against their hashes. */
  readings: number;
  /** Everything that differs, the editions' own included. Empty when it all verifies. */
  differences: string[];
}

function faultIn(check: () => unknown): string[] {
  try {
    check();
    return [];
  } catch (error) {
    if (!(error instanceof EloAuditError)) throw error;
    return [error.message];
  }
}

function checkStore(store: Store, records: readonly string[]): string[] {
  const hashes = new Set<string>();
  const damaged = records.flatMap((path) =>
    faultIn(() => {
      for (const { sha256 } of store.readingAt(path).parts) hashes.add(sha256);
    }),
  );
  return [...damaged, ...[...hashes].flatMap((hash) => faultIn(() => store.body(hash)))];
}

function workspaceEditions(root: string): string[] {
  return listFolder(join(root, "reports")).flatMap((audit) =>
    listEditions(root, audit).map((edition) => editionFolder(audit, edition)),
  );
}

/** Rechecks a published site, a workspace's snapshots and reports, or one edition's folder. It changes nothing. */
export async function verify(
  folder = ".",
  { onProgress }: Pick<BuildOptions, "onProgress"> = {},
): Promise<Verification> {
  const root = resolve(folder);
  const store = new Store(root);
  const manifest = readManifest(root);
  const kind = manifest ? "site" : existsSync(join(root, EVIDENCE_FILE)) ? "edition" : "workspace";
  const folders =
    manifest?.publications.map((each) => each.folder) ?? (kind === "edition" ? ["."] : workspaceEditions(root));
  const records = kind === "workspace" ? store.recordPaths() : [];
  if (!manifest && folders.length + records.length === 0) {
    throw new EloAuditError(
      `${folder} holds no site, snapshots or reports. Name the folder that has ${MANIFEST_FILE} or reports/.`,
    );
  }
  const verifier = new EditionVerifier(root);
  const editions: EditionCheck[] = [];
  for (const [index, each] of folders.entries()) {
    onProgress?.(`Verifying ${each}`, index, folders.length);
    editions.push(await verifier.verify(each, { slots: kind !== "workspace" }));
  }
  const differences = [...editions.flatMap((each) => each.differences), ...checkStore(store, records)];
  // The site's own pages are made from its editions, so they can be judged only by sound ones.
  if (manifest && differences.length === 0)
    differences.push(...(await (await import("./verify-site.ts")).checkSite(root, manifest)));
  return { kind, editions, readings: records.length, differences };
}
