import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { cached, unique } from "../base/collections.ts";
import { EloAuditError } from "../base/errors.ts";
import { readIfPresent, sha256 } from "../base/files.ts";
import { isObject } from "../base/json.ts";
import type { Contents } from "../notebook/evidence.ts";
import { checkProfile } from "../profiles/schema.ts";
import { contradictions } from "../report/changes.ts";
import { fillSlots } from "../report/html/slots.ts";
import { isIntact, type Reading } from "../snapshots/reading.ts";
import { bodyPath, Store } from "../snapshots/store.ts";
import { StoredContents } from "../workspace/contents.ts";
import { type Edition, remakeEdition, thisBuild } from "../workspace/edition.ts";
import { readEvidence } from "../workspace/editions.ts";
import { boardIn, citedReadings, EVIDENCE_FILE, type EvidenceFile } from "../workspace/evidence-file.ts";
import { answerKey, Replay } from "../workspace/recording.ts";

export interface EditionCheck {
  folder: string;
  /** Each names a file and what differs in it. */
  differences: string[];
  /** Whether the figures and quotes were read again from the pages themselves. */
  extracted: boolean;
  /** The release that wrote it, if in other words than today's. Then its verdicts and figures are all that is checked. */
  builtBy: string | null;
}

/** A site, a workspace or an edition's own folder. */
export interface EditionsFolder {
  root: string;
  /** Whether a site may have filled the pages' slots, which it then checks itself. */
  slots: boolean;
  /** Extraction is shared by the editions that pin the same profiles. */
  contents: Map<string, Contents>;
}

/** Where two texts part, with a little of each. */
export function firstDifference(path: string, found: string, expected: string): string | null {
  if (found === expected) return null;
  let at = 0;
  while (found[at] === expected[at]) at++;
  const line = found.slice(0, at).split("\n").length;
  const start = Math.max(at - 30, at === 0 ? 0 : found.lastIndexOf("\n", at - 1) + 1);
  const excerpt = (text: string): string => JSON.stringify(text.slice(start, at + 30).split("\n")[0]);
  return `${path}:${line}: it has ${excerpt(found)}, and the evidence gives ${excerpt(expected)}.`;
}

/** Versions of Node may differ in the last digits of a power or a logarithm. */
export function approximately(data: unknown): string {
  return JSON.stringify(data, (_, value) => {
    if (isObject(value)) return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
    return typeof value === "number" ? Number(value.toPrecision(10)) : value;
  });
}

/** A record with a secret taken out of it no longer matches the hash in its id. */
const isAltered = (reading: Reading): boolean =>
  !isIntact(reading) && !/=hidden|%3dhidden|\.invalid\//i.test(JSON.stringify(reading));

/** What an edition records of itself, beside its verdicts and figures. */
const RECORDED = ["title", "description", "results", "drawn", "cited", "files"] as const;

/** A later extractor may see more in a page, so of another build's answers only the `printed` rows must agree. */
function unlikePages({ answers }: EvidenceFile, { evidence: again }: Edition, printed: string | null): string[] {
  // Format 1 recorded no type.
  const untyped = again.answers.map((answer) => ({ ...answer, type: undefined }));
  const extracted = new Map([...untyped, ...again.answers].map((answer) => [answerKey(answer), answer]));
  const outcome = ({ answer, unusable }: (typeof answers)[number]): string => {
    if (printed === null) return approximately([answer, unusable]);
    const rows = boardIn({ answer })?.rows.filter(({ name }) => printed.includes(name)) ?? [];
    return approximately(rows.map(({ name, rating, votes }) => [name, Math.round(rating), votes]));
  };
  return answers.flatMap((recorded) => {
    const found = extracted.get(answerKey(recorded));
    if (found ? outcome(found) === outcome(recorded) : printed !== null) return [];
    const asked = JSON.stringify(recorded.question.filter((part) => part !== null));
    return [`the snapshot of ${recorded.url} does not give what is recorded for ${asked}.`];
  });
}

/** Those of the named files that are there, as they were before a site filled their slots. */
function filesIn({ root, slots }: EditionsFolder, folder: string, names: readonly string[]): Map<string, string> {
  const files = new Map<string, string>();
  for (const name of names) {
    const content = readIfPresent(join(root, folder, name))?.toString();
    if (content !== undefined) files.set(name, slots && name === "index.html" ? fillSlots(content) : content);
  }
  return files;
}

function contentsFor({ root, contents }: EditionsFolder, { profiles }: EvidenceFile): Contents {
  return cached(contents, JSON.stringify(profiles), () => {
    const checked = profiles.map((profile) => checkProfile(profile, "a pinned profile"));
    return new StoredContents(new Store(root), checked);
  });
}

/** Makes an edition again from its own evidence and, where its pages are at hand, extracts that evidence again. */
export async function verifyEdition(where: EditionsFolder, folder: string): Promise<EditionCheck> {
  const { root } = where;
  const differences: string[] = [];
  const check: EditionCheck = { folder, differences, extracted: false, builtBy: null };
  const pathOf = (name: string): string => posix.join(folder, name);
  const fault = (what: string, name = EVIDENCE_FILE): number => differences.push(`${pathOf(name)}: ${what}`);
  try {
    const stored = readEvidence(root, folder);
    const isOurs = stored.build === thisBuild();
    for (const { id } of stored.readings.filter(isAltered))
      fault(`the reading ${id} no longer matches the hash in its id.`);
    const today = await remakeEdition(stored, new Replay(stored));
    const made = today.report.files;
    for (const what of contradictions(stored.results, today.report.results))
      fault(isOurs ? what : `by today's rules, ${what}`);

    const names = unique(["report.md", "index.html", ...Object.keys(stored.files), ...(isOurs ? made.keys() : [])]);
    const files = filesIn(where, folder, names);
    for (const name of names) if (!files.has(name)) differences.push(`${pathOf(name)} is missing.`);
    const unlike = [...files].flatMap(
      ([name, found]) => firstDifference(pathOf(name), found, made.get(name) ?? "") ?? [],
    );
    const misrecorded = RECORDED.filter(
      (field) => approximately(stored[field]) !== approximately(today.evidence[field]),
    );
    if (isOurs) {
      differences.push(...unlike);
      if (differences.length === 0)
        for (const field of misrecorded) fault(`its "${field}" is not what the rest of it gives.`);
    } else if (unlike.length + misrecorded.length > 0) {
      check.builtBy = stored.tool;
      for (const [name, found] of files)
        if (sha256(found) !== stored.files[name]) fault("it is not as it was built.", name);
      if (differences.length === 0) {
        const { unsupportedInEdition } = await import("./edition-facts.ts");
        for (const [name, what] of await unsupportedInEdition(files, stored, today)) fault(what, name);
      }
    }

    const held = ({ parts }: Reading): boolean => parts.every(({ sha256 }) => existsSync(join(root, bodyPath(sha256))));
    const cited = citedReadings(stored);
    check.extracted = cited.every(held);
    if (!cited.some(held)) return check;
    const again = await remakeEdition(stored, new Replay(stored, { contents: contentsFor(where, stored), held }));
    for (const what of unlikePages(stored, again, isOurs ? null : (files.get("report.md") ?? ""))) fault(what);
    const verdicts = contradictions({ ...stored.results, figures: [] }, again.report.results);
    if (differences.length === 0) for (const what of verdicts) fault(`from the snapshots, ${what}`);
  } catch (error) {
    // A stranger's evidence can be wrong in any way, and each of them is a failure to verify.
    if (!(error instanceof EloAuditError || error instanceof TypeError || error instanceof RangeError)) throw error;
    fault(`it cannot be recomputed: ${error.message}`);
  }
  return check;
}
