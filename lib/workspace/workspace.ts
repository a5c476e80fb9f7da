import { resolve } from "node:path";
import type { Moment } from "../base/days.ts";
import { loadProfiles } from "../profiles/load.ts";
import type { Profile } from "../profiles/profile.ts";
import { withoutSecrets } from "../snapshots/address.ts";
import type { Reading } from "../snapshots/reading.ts";
import { Store } from "../snapshots/store.ts";
import type { LoadedAudit } from "./audits.ts";
import { StoredContents } from "./contents.ts";
import { type Readings, Recording } from "./recording.ts";

export interface InWorkspace {
  /** The folder that holds `audits/` and `snapshots/`. By default, the current one. */
  workspace?: string | undefined;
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
    return {
      ids: (url) => {
        if (!listed.has(url)) {
          const ids = this.store.ids(url);
          listed.set(url, end ? ids.filter((id) => id.slice(0, end.length) <= end) : ids);
        }
        return listed.get(url)!;
      },
      reading: (url, id) => {
        if (!opened.has(id)) opened.set(id, this.store.reading(url, id));
        return opened.get(id)!;
      },
    };
  }

  /** An audit's evidence. No secret in an address gets past here, so none can reach a report. */
  evidenceFor({ head, wholeSources }: LoadedAudit, readings: Readings = this.readings()): Recording {
    const whole = new Map(Object.entries(head.sources).map(([name, { url }]) => [url, wholeSources[name]!.url]));
    const shown: Readings = {
      ids: (url) => readings.ids(whole.get(url)!),
      reading: (url, id) => asShown(readings.reading(whole.get(url)!, id), url),
    };
    return new Recording(shown, this.contents);
  }
}
