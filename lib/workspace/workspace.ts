import { resolve } from "node:path";
import { cached } from "../base/collections.ts";
import type { Moment } from "../base/days.ts";
import type { Outcome, ReadOptions, Wanted } from "../capture/read.ts";
import { loadProfiles } from "../profiles/load.ts";
import type { Profile } from "../profiles/profile.ts";
import { withoutSecrets } from "../snapshots/address.ts";
import type { Reading } from "../snapshots/reading.ts";
import { Store } from "../snapshots/store.ts";
import type { LoadedAudit } from "./audits.ts";
import { StoredContents } from "./contents.ts";
import { type Readings, Recording } from "./recording.ts";
import type { RefOptions } from "./refs.ts";

export interface InWorkspace {
  /** The folder that holds `audits/` and `snapshots/`. By default, the current one. */
  workspace?: string | undefined;
}

/** For a job that goes through many readings. */
export interface JobOptions extends InWorkspace, Pick<RefOptions, "onSkip"> {
  onProgress?: ((label: string, done: number, total: number) => void) | undefined;
}

/** A record as others may see it, under the address that its audit shows. */
function asShown(reading: Reading, url: string): Reading {
  const { note, failure, parts } = reading;
  return {
    ...reading,
    url,
    note: note && withoutSecrets(note),
    failure: failure && withoutSecrets(failure),
    parts: parts.map((part) => ({ ...part, asked: withoutSecrets(part.asked), reached: withoutSecrets(part.reached) })),
  };
}

/** A folder of audits, snapshots and reports. Kept open, it extracts each page only once. */
export class Workspace {
  readonly root: string;
  readonly store: Store;
  readonly profiles: Profile[];
  readonly contents: StoredContents;

  constructor(root = ".") {
    this.root = resolve(root);
    this.store = new Store(this.root);
    this.profiles = loadProfiles(this.root);
    this.contents = new StoredContents(this.store, this.profiles);
  }

  /** The readings as they stand now, without those observed after the day or instant `through`. */
  readings(through: Moment | null = null): Readings {
    const [listed, opened] = [new Map<string, string[]>(), new Map<string, Reading>()];
    const end = through?.replaceAll(":", "");
    const until = (ids: string[]): string[] => (end ? ids.filter((id) => id.slice(0, end.length) <= end) : ids);
    return {
      ids: (url) => cached(listed, url, () => until(this.store.ids(url))),
      reading: (url, id) => cached(opened, id, () => this.store.reading(url, id)),
    };
  }

  /** Takes a reading of each address. */
  async read(wanted: readonly Wanted[], options: Omit<ReadOptions, "store">): Promise<Outcome[]> {
    const { readAddresses } = await import("../capture/read.ts");
    return readAddresses(wanted, { ...options, store: this.store, profiles: this.profiles });
  }

  /** An audit's evidence. No secret in an address gets past here, so none can reach a report. */
  evidenceFor({ wholeAddresses: whole }: LoadedAudit, readings: Readings = this.readings()): Recording {
    const shown: Readings = {
      ids: (url) => readings.ids(whole.get(url)!),
      reading: (url, id) => asShown(readings.reading(whole.get(url)!, id), url),
    };
    return new Recording(shown, this.contents);
  }
}
