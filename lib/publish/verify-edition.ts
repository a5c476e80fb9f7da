import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { EloAuditError } from "../base/errors.ts";
import { readIfPresent, sha256 } from "../base/files.ts";
import { isObject } from "../base/json.ts";
import type { Contents } from "../notebook/evidence.ts";
import { checkProfile } from "../profiles/schema.ts";
import { contradictions } from "../report/changes.ts";
import { fillSlots } from "../report/html/slots.ts";
import type { Reading } from "../snapshots/reading.ts";
import { isIntact } from "../snapshots/record.ts";
import { bodyPath, Store } from "../snapshots/store.ts";
import { StoredContents } from "../workspace/contents.ts";
import { type Edition, remakeEdition, thisBuild } from "../workspace/edition.ts";
import { readEvidence } from "../workspace/editions.ts";
import {
  boardIn,
  citedReadings,
  EVIDENCE_FILE,
  type EvidenceFile,
  type RecordedAnswer,
} from "../workspace/evidence-file.ts";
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
function unlikePages({ answers }: EvidenceFile, again: Edition, printed: string | null): string[] {
  const extracted = new Map(
    again.evidence.answers.map((answer) => [answerKey({ ...answer, type: undefined }), answer]),
  );
  const exact = new Map(again.evidence.answers.map((answer) => [answerKey(answer), answer]));
  const outcome = ({ answer, unusable }: RecordedAnswer): string => {
    if (printed === null) return approximately([answer, unusable]);
    const rows = boardIn({ answer })?.rows ?? [];
    return approximately(
      rows.flatMap(({ name, rating, votes }) => (printed.includes(name) ? [name, Math.round(rating), votes] : [])),
    );
  };
  return answers.flatMap((recorded) => {
    const found = exact.get(answerKey(recorded)) ?? extracted.get(answerKey(recorded));
    if (found ? outcome(found) === outcome(recorded) : printed !== null) return [];
    const asked = JSON.stringify(recorded.question.filter((part) => part !== null));
    return [`the snapshot of ${recorded.url} does not give what is recorded for ${asked}.`];
  });
}

/** Each verdict and figure in another build's files, and in what its evidence gives a site to show. */
async function unsupportedIn(
  files: Map<string, string>,
  stored: EvidenceFile,
  today: Edition,
): Promise<[string, string][]> {
  const [{ editionFacts }, { linesOf, recordedLines }, { unlikePage, unsupported }] = await Promise.all([
    import("./edition-facts.ts"),
    import("./lines.ts"),
    import("./statements.ts"),
  ]);
  const todays = new Map([...today.report.files].map(([name, content]) => [name, linesOf(name, content)]));
  const found = new Map([...files].map(([name, content]) => [name, linesOf(name, content)]));
  const [markdown, page] = [found.get("report.md")!, found.get("index.html")!];
  const facts = await editionFacts(stored, today, { stored: markdown, today: [...todays.values()].flat() });
  const texts: [string, string[], string[]][] = [
    // Charts may have been numbered otherwise.
    ...[...found].map(([name, lines]): [string, string[], string[]] => {
      const same = [...todays].filter(([other]) => posix.extname(other) === posix.extname(name));
      return [name, lines, same.flatMap(([, each]) => each)];
    }),
    [EVIDENCE_FILE, recordedLines(stored), recordedLines(today.evidence)],
  ];
  return texts.flatMap(([name, lines, expected]) => {
    const fault = unsupported(lines, expected, facts) ?? (lines === markdown ? unlikePage(markdown, page) : null);
    return fault ? [[name, fault] as [string, string]] : [];
  });
}

/** Makes editions again from their own evidence and, where the folder has the pages, extracts that evidence again. */
export class EditionVerifier {
  readonly #root: string;
  /** Extraction is shared by the editions that pin the same profiles. */
  readonly #contents = new Map<string, Contents>();

  constructor(root: string) {
    this.#root = root;
  }

  /** `slots` is set where a site may have filled the page's slots, which it then checks itself. */
  async verify(folder: string, { slots }: { slots: boolean }): Promise<EditionCheck> {
    const check: EditionCheck = { folder, differences: [], extracted: false, builtBy: null };
    const fault = (name: string, what: string): number =>
      check.differences.push(`${posix.join(folder, name)}: ${what}`);
    const inEvidence = (faults: string[]): unknown => faults.map((what) => fault(EVIDENCE_FILE, what));
    try {
      const stored = readEvidence(this.#root, folder);
      const isOurs = stored.build === thisBuild();
      inEvidence(
        stored.readings.filter(isAltered).map(({ id }) => `the reading ${id} no longer matches the hash in its id.`),
      );
      const today = await remakeEdition(stored, new Replay(stored));
      const rules = isOurs ? "" : `by today's rules, `;
      inEvidence(contradictions(stored.results, today.report.results).map((what) => rules + what));

      const files = this.#filesIn(
        folder,
        [...Object.keys(stored.files), ...(isOurs ? today.report.files.keys() : [])],
        slots,
        check,
      );
      const unlike = [...files].flatMap(
        ([name, found]) => firstDifference(posix.join(folder, name), found, today.report.files.get(name) ?? "") ?? [],
      );
      const misrecorded = RECORDED.filter(
        (field) => approximately(stored[field]) !== approximately(today.evidence[field]),
      );
      if (isOurs) {
        check.differences.push(...unlike);
        if (check.differences.length === 0)
          inEvidence(misrecorded.map((field) => `its "${field}" is not what the rest of it gives.`));
      } else if (unlike.length + misrecorded.length > 0) {
        check.builtBy = stored.tool;
        for (const [name, found] of files)
          if (sha256(found) !== stored.files[name]) fault(name, "it is not as it was built.");
        if (check.differences.length === 0)
          for (const [name, what] of await unsupportedIn(files, stored, today)) fault(name, what);
      }

      const held = ({ parts }: Reading): boolean =>
        parts.every(({ sha256 }) => existsSync(join(this.#root, bodyPath(sha256))));
      const cited = citedReadings(stored);
      check.extracted = cited.every(held);
      if (!cited.some(held)) return check;
      const again = await remakeEdition(stored, new Replay(stored, { contents: this.#contentsFor(stored), held }));
      inEvidence(unlikePages(stored, again, isOurs ? null : (files.get("report.md") ?? "")));
      const verdicts = contradictions({ ...stored.results, figures: [] }, again.report.results);
      if (check.differences.length === 0) inEvidence(verdicts.map((what) => `from the snapshots, ${what}`));
    } catch (error) {
      // A stranger's evidence can be wrong in any way, and each of them is a failure to verify.
      if (!(error instanceof EloAuditError || error instanceof TypeError || error instanceof RangeError)) throw error;
      inEvidence([`it cannot be recomputed: ${error.message}`]);
    }
    return check;
  }

  #filesIn(folder: string, names: string[], slots: boolean, { differences }: EditionCheck): Map<string, string> {
    const files = new Map<string, string>();
    for (const name of new Set(["report.md", "index.html", ...names])) {
      const content = readIfPresent(join(this.#root, folder, name))?.toString();
      if (content === undefined) differences.push(`${posix.join(folder, name)} is missing.`);
      else files.set(name, slots && name === "index.html" ? fillSlots(content) : content);
    }
    return files;
  }

  #contentsFor({ profiles }: EvidenceFile): Contents {
    const key = JSON.stringify(profiles);
    if (!this.#contents.has(key)) {
      const checked = profiles.map((profile) => checkProfile(profile, "a pinned profile"));
      this.#contents.set(key, new StoredContents(new Store(this.#root), checked));
    }
    return this.#contents.get(key)!;
  }
}
