import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { unique } from "../base/collections.ts";
import { EloAuditError, expected } from "../base/errors.ts";
import { listFolder } from "../base/files.ts";
import { Store } from "../snapshots/store.ts";
import type { BuildOptions } from "../workspace/build.ts";
import { editionFolder, listEditions } from "../workspace/editions.ts";
import { EVIDENCE_FILE } from "../workspace/evidence-file.ts";
import { MANIFEST_FILE, readManifest } from "./manifest.ts";
import { type EditionCheck, type EditionsFolder, verifyEdition } from "./verify-edition.ts";

export interface Verification {
  kind: "site" | "workspace" | "edition";
  editions: EditionCheck[];
  /** In a workspace: how many readings were checked against their hashes. */
  readings: number;
  /** Everything that differs, the editions' own included. Empty when it all verifies. */
  differences: string[];
}

/** The records and bodies that do not match their hashes. */
function checkStore(store: Store, records: readonly string[]): string[] {
  const damaged: string[] = [];
  const read = <Found>(open: () => Found): Found | [] => {
    try {
      return open();
    } catch (error) {
      damaged.push(expected(error).message);
      return [];
    }
  };
  const parts = records.flatMap((path) => read(() => store.readingAt(path).parts));
  for (const hash of unique(parts.map(({ sha256 }) => sha256))) read(() => store.body(hash));
  return damaged;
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
  const where: EditionsFolder = { root, slots: kind !== "workspace", contents: new Map() };
  const editions: EditionCheck[] = [];
  for (const [index, each] of folders.entries()) {
    onProgress?.(`Verifying ${each}`, index, folders.length);
    editions.push(await verifyEdition(where, each));
  }
  const differences = [...editions.flatMap((each) => each.differences), ...checkStore(store, records)];
  // The site's own pages are made from its editions, so they can be judged only by sound ones.
  if (manifest && differences.length === 0)
    differences.push(...(await (await import("./verify-site.ts")).checkSite(root, manifest)));
  return { kind, editions, readings: records.length, differences };
}
