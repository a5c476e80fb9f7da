import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { cached } from "../base/collections.ts";
import { readIfPresent, sha256, writeAtomically } from "../base/files.ts";
import { parseJsonOrNull } from "../base/json.ts";
import { thisBuild } from "./edition.ts";
import type { Readings } from "./recording.ts";
import type { Workspace } from "./workspace.ts";

const FOLDER = ".elo-audit";
const cacheFile = (name: string): string => `${FOLDER}/${name}.json`;

/** All that a build read or wrote, beside the tool and the profiles. */
interface Inputs {
  /** From the workspace. */
  paths: string[];
  urls: string[];
}

/** What each audit's last build gave, for as long as nothing that it rests on is touched. It can always be deleted. */
export class BuildCache<Built> {
  readonly #root: string;
  readonly #readings: Readings;
  readonly #setting: string;
  readonly #listings = new Map<string, string>();

  constructor({ root, profiles }: Workspace, readings: Readings) {
    this.#root = root;
    this.#readings = readings;
    this.#setting = sha256(thisBuild() + JSON.stringify(profiles));
  }

  get(name: string): Built | null {
    const text = readIfPresent(join(this.#root, cacheFile(name)))?.toString() ?? "";
    const kept = parseJsonOrNull(text) as (Inputs & { stamp: string; built: Built }) | null;
    return kept?.paths && kept.urls && kept.stamp === this.#stamp(kept) ? kept.built : null;
  }

  /** Whether a file has been touched since the audit was last built here. */
  isTouched(name: string, path: string): boolean {
    return this.changedAt(path) >= this.changedAt(cacheFile(name));
  }

  set(name: string, inputs: Inputs, built: Built): void {
    const ignore = join(this.#root, FOLDER, ".gitignore");
    if (!existsSync(ignore)) writeAtomically(ignore, "*\n");
    writeAtomically(
      join(this.#root, cacheFile(name)),
      JSON.stringify({ ...inputs, stamp: this.#stamp(inputs), built }),
    );
  }

  /** No program can set this time, so a cache that came with a stranger's workspace never matches. */
  changedAt(path: string): number {
    return statSync(join(this.#root, path), { throwIfNoEntry: false })?.ctimeMs ?? 0;
  }

  #stamp({ paths, urls }: Inputs): string {
    const listings = urls.map((url) => cached(this.#listings, url, () => sha256(this.#readings.ids(url).join())));
    return sha256([this.#setting, paths.map((path) => this.changedAt(path)), listings].join());
  }
}
