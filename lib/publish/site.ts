import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as wait } from "node:timers/promises";
import { unique } from "../base/collections.ts";
import { codeOf, EloAuditError } from "../base/errors.ts";
import { readIfPresent, sha256 } from "../base/files.ts";
import { compareEditions } from "../report/edition-name.ts";
import { RESTORE } from "../snapshots/reading.ts";
import { writeIfChanged } from "../workspace/editions.ts";
import { EVIDENCE_FILE, type EvidenceFile, parseEvidence } from "../workspace/evidence-file.ts";
import { MANIFEST_FILE, type Manifest, type Publication } from "./manifest.ts";

const LOCK_FILE = ".publishing";
const LONGEST_WAIT_MS = 120_000;

function removeIfEmpty(folder: string): void {
  if (readdirSync(folder).length === 0) rmdirSync(folder);
}

/** Whether the lock's process has ended. An empty lock is still being written. */
function isAbandoned(lock: string): boolean {
  const pid = Number(readIfPresent(lock)?.toString());
  try {
    if (pid > 0) process.kill(pid, 0);
    return false;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/** Does `work` when no other publish is at work on the site. */
export async function inTurn<Result>(site: string, work: () => Promise<Result>): Promise<Result> {
  const [lock, start] = [join(site, LOCK_FILE), Date.now()];
  let created: string | undefined;
  for (;;) {
    created = mkdirSync(site, { recursive: true }) ?? created;
    try {
      writeFileSync(lock, String(process.pid), { flag: "wx" });
      break;
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
    }
    if (isAbandoned(lock)) rmSync(lock, { force: true });
    else if (Date.now() - start < LONGEST_WAIT_MS) await wait(50);
    else throw new EloAuditError(`Another publish is at work on the site. If none is, delete ${lock}.`);
  }
  try {
    return await work();
  } finally {
    rmSync(lock, { force: true });
    if (created) removeIfEmpty(site);
  }
}

/** A site's folder. Changes are held back until it is sure that none would overwrite a file of someone else's. */
export class Site {
  readonly path: string;
  readonly manifest: Manifest;
  readonly #before: Manifest;
  readonly #pending = new Map<string, Buffer>();

  constructor(path: string, manifest: Manifest) {
    this.path = path;
    this.#before = structuredClone(manifest);
    this.manifest = manifest;
  }

  /** Those that are up, in the order in which they first went out. */
  get audits(): string[] {
    return unique(this.manifest.publications.map(({ audit }) => audit));
  }

  /** Oldest first, and an edition before its corrections. */
  publicationsOf(name: string): Publication[] {
    return this.manifest.publications
      .filter(({ audit }) => audit === name)
      .sort((a, b) => compareEditions(a.edition, b.edition) || a.correction - b.correction);
  }

  evidenceOf({ folder }: Publication): EvidenceFile {
    const path = `${folder}/${EVIDENCE_FILE}`;
    return parseEvidence(this.read(path).toString(), path);
  }

  read(name: string): Buffer {
    const content = this.#pending.get(name) ?? readIfPresent(join(this.path, name));
    if (content) return content;
    throw new EloAuditError(`The site's ${name} is missing. ${RESTORE}`);
  }

  put(name: string, content: string | Buffer): void {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    const isOurs = Object.hasOwn(this.#before.files, name) || this.#before.strays.includes(name);
    if (!isOurs && readIfPresent(join(this.path, name))?.equals(bytes) === false) {
      throw new EloAuditError(
        `The site already has a ${name} that elo-audit did not write. Move it, or publish to another place.`,
      );
    }
    this.#pending.set(name, bytes);
    this.manifest.files[name] = sha256(bytes);
  }

  removeWhere(isUnwanted: (name: string) => boolean): void {
    for (const name of Object.keys(this.manifest.files).filter(isUnwanted)) {
      this.#pending.delete(name);
      delete this.manifest.files[name];
    }
  }

  /**
   * The manifest names each new file before it is written, and lets go of each old one before it is deleted. So a run
   * that is cut short at any point can be redone.
   */
  write(): void {
    const [before, after] = [this.#before, this.manifest];
    const write = (name: string): void => writeIfChanged(join(this.path, name), this.#pending.get(name)!);
    const save = (manifest: Manifest, strays: string[]): void => {
      const files = Object.fromEntries(Object.entries(manifest.files).sort(([a], [b]) => (a < b ? -1 : 1)));
      const stored = { ...manifest, version: after.version, files, strays };
      writeIfChanged(join(this.path, MANIFEST_FILE), `${JSON.stringify(stored, null, 2)}\n`);
    };
    const names = [...this.#pending.keys()];
    const added = names.filter((name) => !Object.hasOwn(before.files, name));
    const removed = [...Object.keys(before.files), ...before.strays].filter(
      (name) => !Object.hasOwn(after.files, name),
    );
    if (added.length > 0) save(before, [...before.strays, ...added]);
    added.forEach(write);
    save(after, removed);
    names.filter((name) => Object.hasOwn(before.files, name)).forEach(write);
    for (const path of removed.map((name) => join(this.path, name)).filter(existsSync)) {
      rmSync(path);
      removeIfEmpty(dirname(path));
    }
    save(after, []);
  }
}
