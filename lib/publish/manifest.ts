import { join } from "node:path";
import * as v from "valibot";
import type { Day, Moment } from "../base/days.ts";
import { PLAIN_NAME, readIfPresent, sha256 } from "../base/files.ts";
import { compareEditions } from "../report/edition-name.ts";
import { editionNameSchema, hashSchema, parseStored, plainNameSchema } from "../workspace/stored-json.ts";

export const MANIFEST_FILE = "site.json";
export const MANIFEST_VERSION = 2;

/** One published version of an edition. Its text and evidence never change. */
export interface Publication {
  /** The audit's name now. */
  audit: string;
  edition: string;
  /** 0 for the edition as first published, then 1 for its first correction, and so on. */
  correction: number;
  /** From the site's root. It stays where it is when the audit is renamed. */
  folder: string;
  published: Moment;
  /** Whether it puts right what was published before. A new edition can too. */
  corrects: boolean;
  /** The publisher's reason for a correction. */
  reason: string | null;
  /** The last day on which its sources were read and changed nothing. */
  readAgain: Day | null;
}

/** What is left of an audit that was taken down. */
export interface Withdrawal {
  audit: string;
  at: Moment;
  reason: string;
  /** Where its editions were. */
  folders: string[];
  /** Of its words, so that it stays down under another name. */
  textHash: string;
}

/** What a site holds. docs/formats.md describes it. */
export interface Manifest {
  version: 1 | typeof MANIFEST_VERSION;
  /** The release and the build of elo-audit that last wrote the site's own pages. */
  tool: string;
  build: string | null;
  /** The feed's. */
  id: string;
  title: string;
  /** Ends in a slash. */
  baseUrl: string | null;
  publications: Publication[];
  withdrawals: Withdrawal[];
  /** Each former name of an audit, with its name now. */
  moved: Record<string, string>;
  /** The SHA-256 of every file that `publish` wrote, by its path. No other file is ever touched. */
  files: Record<string, string>;
  /** Files that a publish was adding or removing when it was cut short. The next one deletes them. */
  strays: string[];
}

/** A version 8 UUID made from a name, so that publishing again gives the same ids. */
export function uuidFor(name: string): string {
  return sha256(name).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "urn:uuid:$1-$2-8$3-8$4-$5");
}

export function folderFor({
  audit,
  edition,
  correction,
}: Pick<Publication, "audit" | "edition" | "correction">): string {
  return `${audit}/${correction === 0 ? edition : `${edition}-correction-${correction}`}`;
}

const isPlain = (part: string): boolean => PLAIN_NAME.test(part) || /^\.(nojekyll|gitattributes)$/.test(part);
const path = v.pipe(
  v.string(),
  v.check((written) => written.split("/").every(isPlain)),
);
const instant = v.pipe(v.string(), v.isoTimestamp());

const SHAPE = v.looseObject({
  version: v.picklist([1, MANIFEST_VERSION]),
  tool: v.string(),
  build: v.nullable(v.string()),
  id: v.pipe(v.string(), v.regex(/^urn:uuid:[0-9a-f-]{36}$/)),
  title: v.string(),
  baseUrl: v.nullable(v.pipe(v.string(), v.regex(/^https?:\/\/\S+\/$/))),
  publications: v.array(
    v.object({
      audit: plainNameSchema,
      edition: editionNameSchema,
      correction: v.pipe(v.number(), v.integer(), v.minValue(0)),
      folder: path,
      published: instant,
      corrects: v.boolean(),
      reason: v.nullable(v.string()),
      readAgain: v.nullable(v.pipe(v.string(), v.isoDate())),
    }),
  ),
  withdrawals: v.array(
    v.object({ audit: plainNameSchema, at: instant, reason: v.string(), folders: v.array(path), textHash: hashSchema }),
  ),
  moved: v.record(plainNameSchema, plainNameSchema),
  files: v.record(path, hashSchema),
  strays: v.array(path),
});

/** Format 1 kept a copy of each edition's title, description and differences. They now come from the evidence alone. */
function upgrade(first: Manifest): Manifest {
  const publications = first.publications.map(({ audit, edition, correction, published }) => {
    const folder = folderFor({ audit, edition, correction });
    return { audit, edition, correction, folder, published, corrects: correction > 0, reason: null, readAgain: null };
  });
  const id = uuidFor(`feed ${publications[0]?.folder} ${publications[0]?.published}`);
  return { ...first, build: null, id, publications, withdrawals: [], moved: {}, strays: [] };
}

/** Null where nothing has been published. */
export function readManifest(site: string): Manifest | null {
  const text = readIfPresent(join(site, MANIFEST_FILE))?.toString();
  return text === undefined ? null : parseStored<Manifest>(text, MANIFEST_FILE, MANIFEST_VERSION, SHAPE, upgrade);
}

/** Oldest first, and an edition before its corrections. */
export function publicationsOf({ publications }: Manifest, name: string): Publication[] {
  return publications
    .filter(({ audit }) => audit === name)
    .sort((a, b) => compareEditions(a.edition, b.edition) || a.correction - b.correction);
}

/** Why an audit is down. Null once it has been published again. */
export function withdrawalOf({ publications, withdrawals }: Manifest, name: string): Withdrawal | null {
  if (publications.some(({ audit }) => audit === name)) return null;
  return withdrawals.findLast(({ audit }) => audit === name) ?? null;
}
