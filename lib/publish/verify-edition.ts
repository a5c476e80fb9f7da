import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { EloAuditError } from "../base/errors.ts";
import { readIfPresent, sha256 } from "../base/files.ts";
import { VERSION } from "../base/package.ts";
import { readAudit } from "../notebook/audit.ts";
import type { Contents } from "../notebook/evidence.ts";
import { evaluateAudit } from "../notebook/notebook.ts";
import { checkProfile } from "../profiles/schema.ts";
import { fillSlots } from "../report/html/slots.ts";
import { type Report, renderReport } from "../report/report.ts";
import type { Results } from "../report/results.ts";
import { isIntact } from "../snapshots/record.ts";
import { bodyPath, Store } from "../snapshots/store.ts";
import { StoredContents } from "../workspace/contents.ts";
import { readEvidence } from "../workspace/editions.ts";
import { EVIDENCE_FILE, type EvidenceFile, type RecordedAnswer } from "../workspace/evidence-file.ts";
import { findingKey, pinnedReadings, Recording } from "../workspace/recording.ts";

export interface EditionCheck {
  folder: string;
  /** Each names a file and what differs in it. */
  differences: string[];
  /** Whether the figures and quotes were read again from the pages themselves. */
  extracted: boolean;
  /** Set when another version wrote the edition, whose wording may fairly differ. */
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
function approximately(data: unknown): string {
  return JSON.stringify(data, (_, value) => (typeof value === "number" ? Number(value.toPrecision(10)) : value));
}

/** Each result by its name, without the wording. */
function outcomesOf({ values, claims, figures }: Results): Map<string, string> {
  return new Map([
    ...Object.entries(values).map(([name, value]) => [`the value ${name}`, approximately(value)] as const),
    ...claims.map(
      ({ id, verdict, now, quote }) => [`the claim ${id}`, `${verdict}, now ${now}, quote ${quote}`] as const,
    ),
    ...figures.map(({ key, shown }) => [`the figure ${key}`, shown] as const),
  ]);
}

function resultDifferences(recorded: Results, recomputed: Results): string[] {
  const outcomes = outcomesOf(recomputed);
  return [...outcomesOf(recorded)].flatMap(([name, was]) =>
    outcomes.get(name) === was
      ? []
      : [`${name} is recorded as ${was}, and comes out as ${outcomes.get(name) ?? "nothing"}.`],
  );
}

function findingDifferences(recorded: readonly RecordedAnswer[], { findings }: Recording): string[] {
  const outcome = (finding: RecordedAnswer | undefined): string => approximately([finding?.answer, finding?.unusable]);
  return recorded.flatMap((finding) => {
    if (outcome(finding) === outcome(findings.get(findingKey(finding)))) return [];
    const asked = JSON.stringify(finding.question.filter((part) => part !== null));
    return [`the snapshot of ${finding.url} does not give what is recorded for ${asked}.`];
  });
}

async function recompute(
  evidence: EvidenceFile,
  answers: Contents | RecordedAnswer[],
): Promise<{ report: Report; recording: Recording }> {
  const recording = new Recording(pinnedReadings(evidence.readings), answers);
  const notebook = await evaluateAudit(await readAudit(evidence.audit.name, evidence.audit.text), recording);
  return { report: await renderReport(notebook, evidence.previous), recording };
}

/** Recomputes editions from their own evidence and, where the folder has the bodies, extracts that evidence again. */
export class EditionVerifier {
  readonly #root: string;
  /** Extraction is shared by the editions that pin the same profiles. */
  readonly #contents = new Map<string, Contents>();

  constructor(root: string) {
    this.#root = root;
  }

  async verify(folder: string): Promise<EditionCheck> {
    const check: EditionCheck = { folder, differences: [], extracted: false, builtBy: null };
    const inEvidence = (faults: string[]): number =>
      check.differences.push(...faults.map((fault) => `${posix.join(folder, EVIDENCE_FILE)}: ${fault}`));
    try {
      const evidence = readEvidence(this.#root, folder);
      if (evidence.tool !== VERSION) check.builtBy = evidence.tool;
      const altered = evidence.readings.filter((reading) => !isIntact(reading));
      inEvidence(altered.map(({ id }) => `the reading ${id} no longer matches the hash in its id.`));
      const { report } = await recompute(evidence, evidence.findings);
      inEvidence(resultDifferences(evidence.results, report.results));
      check.differences.push(...this.#fileDifferences(folder, evidence, check.builtBy ? null : report));
      const bodies = evidence.findings.flatMap(({ bodies }) => bodies);
      check.extracted = bodies.every((hash) => existsSync(join(this.#root, bodyPath(hash))));
      if (!check.extracted) return check;
      const again = await recompute(evidence, this.#contentsFor(evidence));
      // A later extractor may see more in a page, so across versions only the results must agree.
      inEvidence(
        check.builtBy
          ? resultDifferences(evidence.results, again.report.results)
          : findingDifferences(evidence.findings, again.recording),
      );
    } catch (error) {
      // A stranger's evidence can be wrong in any way, and each of them is a failure to verify.
      if (!(error instanceof EloAuditError || error instanceof TypeError || error instanceof RangeError)) throw error;
      inEvidence([`it cannot be recomputed: ${error.message}`]);
    }
    return check;
  }

  /** Against the recomputed report or, with none, against the recorded hashes. */
  #fileDifferences(folder: string, { files }: EvidenceFile, report: Report | null): string[] {
    return [...new Set([...Object.keys(files), ...(report?.files.keys() ?? [])])].flatMap((name) => {
      const path = posix.join(folder, name);
      const stored = readIfPresent(join(this.#root, path))?.toString();
      if (stored === undefined) return `${path} is missing.`;
      const found = name === "index.html" ? fillSlots(stored) : stored;
      if (report) return firstDifference(path, found, report.files.get(name) ?? "") ?? [];
      return sha256(found) === files[name] ? [] : `${path} is not as it was built.`;
    });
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
