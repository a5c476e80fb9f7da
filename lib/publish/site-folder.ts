import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as wait } from "node:timers/promises";
import { codeOf, EloAuditError } from "../base/errors.ts";
import { readIfPresent, sha256 } from "../base/files.ts";
import { RESTORE } from "../snapshots/record.ts";
import { writeIfChanged } from "../workspace/editions.ts";
import { MANIFEST_FILE, type Manifest } from "./manifest.ts";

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

/** Changes to a site, held back until it is sure that none would overwrite a file of someone else's. */
export class SiteFolder {
  readonly path: string;
  readonly manifest: Manifest;
  readonly #before: Manifest;
  readonly #pending = new Map<string, Buffer>();

  constructor(path: string, manifest: Manifest) {
    this.path = path;
    this.#before = structuredClone(manifest);
    this.manifest = manifest;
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

  remove(name: string): void {
    this.#pending.delete(name);
    delete this.manifest.files[name];
  }

  read(name: string): Buffer {
    const content = this.#pending.get(name) ?? readIfPresent(join(this.path, name));
    if (content) return content;
    throw new EloAuditError(`The site's ${name} is missing. ${RESTORE}`);
  }

  /**
   * The manifest names each new file before it is written, and lets go of each old one before it is deleted. So a run
   * that is cut short at any point can be redone.
   */
  write(): void {
    const isListed = ({ files }: Manifest, name: string): boolean => Object.hasOwn(files, name);
    const save = (manifest: Manifest, strays: string[]): void => {
      const files = Object.fromEntries(Object.entries(manifest.files).sort(([a], [b]) => (a < b ? -1 : 1)));
      const stored = { ...manifest, version: this.manifest.version, files, strays };
      writeIfChanged(join(this.path, MANIFEST_FILE), `${JSON.stringify(stored, null, 2)}\n`);
    };
    const [before, names] = [this.#before, [...this.#pending.keys()]];
    const added = names.filter((name) => !isListed(before, name));
    const removed = [...Object.keys(before.files), ...before.strays].filter((name) => !isListed(this.manifest, name));
    if (added.length > 0) save(before, [...before.strays, ...added]);
    for (const name of added) writeIfChanged(join(this.path, name), this.#pending.get(name)!);
    save(this.manifest, removed);
    for (const name of names)
      if (isListed(before, name)) writeIfChanged(join(this.path, name), this.#pending.get(name)!);
    for (const path of removed.map((name) => join(this.path, name)).filter((each) => existsSync(each))) {
      rmSync(path);
      removeIfEmpty(dirname(path));
    }
    save(this.manifest, []);
  }
}
