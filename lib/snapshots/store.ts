import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join, relative } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { EloAuditError } from "../base/errors.ts";
import { listFolder, readIfPresent, sha256, writeAtomically } from "../base/files.ts";
import { normalAddress } from "./address.ts";
import {
  datedAhead,
  IMPORTED_ORIGINS,
  idStart,
  LARGEST_BODY,
  type NewPart,
  type NewReading,
  type Part,
  parseRecord,
  READING_VERSION,
  RESTORE,
  type Reading,
  readingId,
  timeOfId,
} from "./reading.ts";

/** On a board, this takes about half the time of gzip's usual level, for 8% more space. */
const COMPRESSION_LEVEL = 4;
/** The ending of a file that says why the reading of its name is not used. */
const ASIDE = ".aside";

/** The hash keeps addresses apart; the host is there for people. Valid on Windows and macOS. */
function addressFolder(url: string): string {
  const address = normalAddress(url);
  const host = new URL(address).hostname.replace(/[^a-z0-9]+/g, "-").slice(0, 40);
  return `snapshots/readings/${host}-${sha256(address).slice(0, 16)}`;
}

export function bodyPath(hash: string): string {
  return `snapshots/bodies/${hash.slice(0, 2)}/${hash}.gz`;
}

/** A file that the user named, which is taken from the workspace. The path stays short, since messages repeat it. */
export function namedPath(workspace: string, file: string): string {
  return isAbsolute(file) ? file : join(relative(".", workspace), file);
}

function recordPath(url: string, id: string): string {
  return `${addressFolder(url)}/${id}.json`;
}

async function writeInBackground(path: string, content: Uint8Array | string): Promise<void> {
  const draft = join(dirname(path), `.${randomUUID()}.tmp`);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, content, { flush: true });
    await rename(draft, path);
  } catch (error) {
    if (existsSync(draft)) await rm(draft);
    throw Object.assign(error as Error, { path });
  }
}

function idsAmong(names: readonly string[], ending: string): string[] {
  return names.filter((name) => name.endsWith(ending)).map((name) => name.slice(0, -ending.length));
}

/**
 * The append-only store under `<workspace>/snapshots`. Every file is named by its content and renamed into place,
 * bodies before the record that names them, so a kill or a second writer loses nothing.
 */
export class Store {
  readonly workspace: string;
  #lastStored = 0;
  /** The files that wait for the end of `together`, by path. */
  #waiting: Map<string, Uint8Array | string> | null = null;

  constructor(workspace: string) {
    this.workspace = workspace;
  }

  add({ url, origin, observed, note = null, failure = null, parts }: NewReading): Reading {
    // Readings added within one millisecond still keep their order.
    this.#lastStored = Math.max(Date.now(), this.#lastStored + 1);
    const facts: Omit<Reading, "id"> = {
      version: READING_VERSION,
      url: normalAddress(url),
      origin,
      observed,
      stored: new Date(this.#lastStored).toISOString(),
      note,
      failure,
      parts: parts.map((part) => this.#addBody(part)),
    };
    const reading = { id: readingId(facts), ...facts };
    this.#write(recordPath(url, reading.id), `${JSON.stringify(reading, null, 2)}\n`);
    return reading;
  }

  /** As `add`, unless the same copy stands for that time already. Pass `ids` to list them once for many. */
  addOnce(reading: NewReading, ids: readonly string[] = this.ids(reading.url)): Reading {
    const id = ids.findLast((each) => each.startsWith(idStart(reading.observed)));
    if (!id) return this.add(reading);
    const held = this.reading(reading.url, id);
    const hashes = reading.parts.map((part) => this.#addBody(part).sha256).join();
    if (held.origin === reading.origin && held.parts.map((part) => part.sha256).join() === hashes) return held;
    // A correction must sort after what it corrects, whatever the clock says.
    this.#lastStored = Math.max(this.#lastStored, Date.parse(held.stored));
    return this.add(reading);
  }

  /** Writes all that `work` adds at once, since a disk confirms a hundred files about as fast as ten in turn. */
  async together<Result>(work: () => Result): Promise<Result> {
    const files = new Map<string, Uint8Array | string>();
    this.#waiting = files;
    let result: Result;
    try {
      result = work();
    } finally {
      this.#waiting = null;
    }
    for (const folder of ["snapshots/bodies", "snapshots/readings"]) {
      const written = [...files].filter(([path]) => path.startsWith(folder));
      await Promise.all(written.map(([path, content]) => writeInBackground(join(this.workspace, path), content)));
    }
    return result;
  }

  /** Leaves a reading out of `ids` from now on. Its record stays, since an edition may rest on it. */
  setAside(url: string, id: string, reason: string): void {
    this.#write(`${addressFolder(url)}/${id}${ASIDE}`, `${reason}\n`);
  }

  /** An address's reading ids, oldest first, less any from a clock that ran ahead. Each starts with the day observed. */
  ids(url: string): string[] {
    const ids = this.idsOfAnyTime(url);
    return ids.slice(0, ids.length - datedAhead(ids).length);
  }

  /** Less those set aside, and imports replaced by a later one for the same time. Only records that share a time are opened. */
  idsOfAnyTime(url: string): string[] {
    const names = listFolder(join(this.workspace, addressFolder(url)));
    const aside = new Set(idsAmong(names, ASIDE));
    const ids = idsAmong(names, ".json").filter((id) => !aside.has(id));
    const times = ids.map(timeOfId);
    const imports = ids
      .filter((_id, index) => times[index] === times[index - 1] || times[index] === times[index + 1])
      .filter((id) => IMPORTED_ORIGINS.includes(this.reading(url, id).origin));
    const replaced = new Set(imports.filter((id, index) => timeOfId(id) === timeOfId(imports[index + 1] ?? "")));
    return ids.filter((id) => !replaced.has(id));
  }

  reading(url: string, id: string): Reading {
    return this.readingAt(recordPath(url, id));
  }

  /** The path of every record, from the workspace. */
  recordPaths(): string[] {
    return this.#pathsByAddress().flat();
  }

  /** Every address that has a reading. One record of each is opened. */
  addresses(): string[] {
    return this.#pathsByAddress().flatMap((paths) => paths.slice(-1).map((path) => this.readingAt(path).url));
  }

  readingAt(path: string): Reading {
    const text = readIfPresent(join(this.workspace, path))?.toString();
    if (text === undefined) throw new EloAuditError(`${path} is missing. ${RESTORE}`);
    const reading = parseRecord(text, path);
    // Names give the address and the order, so a moved record would pass for another board's or another day's.
    const own = recordPath(reading.url, reading.id);
    if (path === own) return reading;
    throw new EloAuditError(`${path} is out of place: it is the record ${own}. Move it back, or delete it if a copy.`);
  }

  /** A body, checked against its hash. */
  body(hash: string): Buffer {
    const body = this.#intactBody(hash);
    if (body) return body;
    const fault = existsSync(join(this.workspace, bodyPath(hash))) ? "damaged: it does not match its hash" : "missing";
    throw new EloAuditError(`${bodyPath(hash)} is ${fault}. ${RESTORE}`);
  }

  #write(path: string, content: Uint8Array | string): void {
    if (this.#waiting) this.#waiting.set(path, content);
    else writeAtomically(join(this.workspace, path), content, { durable: true });
  }

  /** The paths in a folder, all from the workspace. */
  #list(folder: string): string[] {
    return listFolder(join(this.workspace, folder)).map((name) => `${folder}/${name}`);
  }

  #pathsByAddress(): string[][] {
    const folders = this.#list("snapshots/readings").filter((path) => /-[0-9a-f]{16}$/.test(path));
    return folders.map((folder) => this.#list(folder).filter((path) => path.endsWith(".json")));
  }

  #intactBody(hash: string): Buffer | null {
    const packed = readIfPresent(join(this.workspace, bodyPath(hash)));
    if (!packed) return null;
    try {
      // Room far beyond a small body would bring on collections.
      const chunkSize = Math.min(2 ** 20, 1024 + 8 * packed.length);
      const body = gunzipSync(packed, { chunkSize, maxOutputLength: LARGEST_BODY });
      return sha256(body) === hash ? body : null;
    } catch {
      return null;
    }
  }

  /** Storing the same bytes again mends a damaged copy. */
  #addBody({ body, ...part }: NewPart): Part {
    const hash = sha256(body);
    if (!this.#intactBody(hash)) this.#write(bodyPath(hash), gzipSync(body, { level: COMPRESSION_LEVEL }));
    return { ...part, sha256: hash, size: body.length };
  }
}
