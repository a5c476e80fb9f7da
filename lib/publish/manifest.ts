import { join } from "node:path";
import * as v from "valibot";
import { PLAIN_NAME, readIfPresent, sha256 } from "../base/files.ts";
import { editionNameSchema, hashSchema, parseStored, plainNameSchema } from "../workspace/stored-json.ts";

export const MANIFEST_FILE = "site.json";
export const MANIFEST_VERSION = 2;

const isPlain = (part: string): boolean => PLAIN_NAME.test(part) || /^\.(nojekyll|gitattributes)$/.test(part);
const path = v.pipe(
  v.string(),
  v.check((written) => written.split("/").every(isPlain)),
);
const instant = v.pipe(v.string(), v.isoTimestamp());

const PUBLICATION = v.object({
  /** The audit's name now. */
  audit: plainNameSchema,
  edition: editionNameSchema,
  /** 0 for the edition as first published, then 1 for its first correction, and so on. */
  correction: v.pipe(v.number(), v.integer(), v.minValue(0)),
  /** From the site's root. It stays where it is when the audit is renamed. */
  folder: path,
  published: instant,
  /** Whether it puts right what was published before. A new edition can too. */
  corrects: v.boolean(),
  /** The publisher's reason for a correction. */
  reason: v.nullable(v.string()),
  /** The last day on which its sources were read and changed nothing. */
  readAgain: v.nullable(v.pipe(v.string(), v.isoDate())),
});

const WITHDRAWAL = v.object({
  audit: plainNameSchema,
  at: instant,
  reason: v.string(),
  /** Where its editions were. */
  folders: v.array(path),
  /** Of its words, so that it stays down under another name. */
  textHash: hashSchema,
});

const MANIFEST = v.object({
  version: v.picklist([1, MANIFEST_VERSION]),
  /** The release and the build of elo-audit that last wrote the site's own pages. */
  tool: v.string(),
  build: v.nullable(v.string()),
  /** The feed's. */
  id: v.pipe(v.string(), v.regex(/^urn:uuid:[0-9a-f-]{36}$/)),
  title: v.string(),
  baseUrl: v.nullable(v.pipe(v.string(), v.regex(/^https?:\/\/\S+\/$/))),
  publications: v.array(PUBLICATION),
  withdrawals: v.array(WITHDRAWAL),
  /** Each former name of an audit, with its name now. */
  moved: v.record(plainNameSchema, plainNameSchema),
  /** The SHA-256 of every file that `publish` wrote, by its path. No other file is ever touched. */
  files: v.record(path, hashSchema),
  /** Files that a publish was adding or removing when it was cut short. The next one deletes them. */
  strays: v.array(path),
});

/** One published version of an edition. Its text and evidence never change. */
export type Publication = v.InferOutput<typeof PUBLICATION>;

/** What is left of an audit that was taken down. */
export type Withdrawal = v.InferOutput<typeof WITHDRAWAL>;

/** What a site holds. docs/formats.md describes it. */
export type Manifest = v.InferOutput<typeof MANIFEST>;

/** A version 8 UUID made from a name, so that publishing again gives the same ids. */
export function uuidFor(name: string): string {
  return sha256(name).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "urn:uuid:$1-$2-8$3-8$4-$5");
}

export function folderFor(audit: string, edition: string, correction: number): string {
  return `${audit}/${correction === 0 ? edition : `${edition}-correction-${correction}`}`;
}

/** Format 1 kept a copy of each edition's title, description and differences. They now come from the evidence alone. */
function upgrade(first: Manifest): Manifest {
  const publications = first.publications.map(({ audit, edition, correction, published }) => {
    const folder = folderFor(audit, edition, correction);
    return { audit, edition, correction, folder, published, corrects: correction > 0, reason: null, readAgain: null };
  });
  const id = uuidFor(`feed ${publications[0]?.folder} ${publications[0]?.published}`);
  return { ...first, build: null, id, publications, withdrawals: [], moved: {}, strays: [] };
}

/** Null where nothing has been published. */
export function readManifest(site: string): Manifest | null {
  const text = readIfPresent(join(site, MANIFEST_FILE))?.toString();
  return text === undefined ? null : parseStored<Manifest>(text, MANIFEST_FILE, MANIFEST_VERSION, MANIFEST, upgrade);
}
