import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unique } from "../base/collections.ts";
import { type Day, dayOf, type Moment } from "../base/days.ts";
import { option } from "../base/errors.ts";
import { parseDay } from "../base/moments.ts";
import type { Check } from "../checks/verdict.ts";
import { type Changes, changesSince } from "../report/changes.ts";
import { parseEditionName } from "../report/edition-name.ts";
import type { ClaimResult } from "../report/results.ts";
import { sourceNotice } from "../report/sections/notices.ts";
import { recoveryCommand } from "../report/sections/verdicts.ts";
import { bodyPath } from "../snapshots/store.ts";
import { type AuditError, auditFiles, auditNames, eachAudit, type LoadedAudit, linksOf, loadAudit } from "./audits.ts";
import { BuildCache } from "./build-cache.ts";
import {
  departure,
  type Edition,
  filesOf,
  lastGoodReading,
  latestOf,
  makeEdition,
  type Place,
  remakeEdition,
} from "./edition.ts";
import {
  editionFolder,
  intactFiles,
  listEditions,
  nextEdition,
  readEvidence,
  writeEdition,
  writeSignpost,
} from "./editions.ts";
import { EVIDENCE_FILE, type EvidenceFile } from "./evidence-file.ts";
import { type Readings, Replay } from "./recording.ts";
import { DamagedError } from "./stored-json.ts";
import { type JobOptions, Workspace } from "./workspace.ts";

export interface BuiltClaim extends ClaimResult {
  reason: string;
  nowReason: string;
  checks: Check[];
  /** The command that would fetch the reading which the verdict lacks. */
  recovery: string | null;
}

export interface BuiltAudit {
  name: string;
  title: string;
  edition: string;
  /** Paths from the workspace. */
  markdown: string;
  html: string;
  /** The numbers that calc blocks name. */
  values: Record<string, number>;
  claims: BuiltClaim[];
  /** What the latest readings changed. Null for a first edition that has not been read again. */
  changes: Changes | null;
  /** The day on which its sources were last read, if none of them failed. */
  lastRead: Day | null;
  /** Sources that are unread, or whose newest reading is not used. */
  notices: string[];
  /** Rating-like numbers typed in the prose that trace to nothing. */
  untraced: { line: number; text: string }[];
  /** The audits that it links to. */
  links: string[];
  /** The lines of `TODO` notes, which a draft leaves for its author. */
  todo: number[];
}

export interface BuildResult {
  audits: BuiltAudit[];
  /** One audit's errors do not hold up the others. */
  errors: AuditError[];
}

export interface BuildOptions extends Omit<JobOptions, "onSkip"> {
  /** Names or paths. By default, every audit. */
  audits?: readonly string[] | undefined;
  /** Readings after this day are ignored. */
  asOf?: string | undefined;
}

function describe(audit: LoadedAudit, { notebook, report, evidence }: Edition, unchanged: boolean): BuiltAudit {
  const folder = editionFolder(audit.name, evidence.edition);
  const read = lastGoodReading(notebook);

  return {
    name: audit.name,
    title: report.title,
    edition: evidence.edition,
    markdown: `${folder}/report.md`,
    html: `${folder}/index.html`,
    values: report.results.values,
    claims: notebook.claims.map(({ judgement: { onTheDay, now, wanted } }, index) => ({
      ...report.results.claims[index]!,
      reason: onTheDay.reason,
      nowReason: now.reason,
      checks: onTheDay.checks,
      recovery: wanted && recoveryCommand({ ...wanted, url: audit.wholeAddresses.get(wanted.url)! }),
    })),
    changes: unchanged ? changesSince(evidence, report.results) : report.changes,
    lastRead: read && dayOf(read),
    notices: notebook.summaries.flatMap((source) => sourceNotice(source) ?? []),
    untraced: notebook.untraced,
    links: unique(linksOf(audit).map(({ name }) => name)),
    todo: audit.todo,
  };
}

/** The time of the newest reading of an audit's sources. */
export function newestReading({ wholeAddresses }: LoadedAudit, readings: Readings): Moment | null {
  const lastTime = (url: string): Moment | undefined => {
    const id = readings.ids(url).at(-1);
    return id && readings.reading(url, id).observed;
  };
  return latestOf([...wholeAddresses.values()].map(lastTime));
}

/** Keeps `reports/` for the audits of a workspace, on its readings as they stand. */
export class Builder {
  readonly readings: Readings;
  readonly #workspace: Workspace;
  readonly #files: Map<string, string>;
  readonly #cache: BuildCache<BuiltAudit>;
  readonly #lookingBack: boolean;

  constructor(workspace: Workspace, asOf: Day | null = null) {
    this.#workspace = workspace;
    this.#files = auditFiles(workspace.root);
    this.#lookingBack = asOf !== null;
    this.readings = workspace.readings(asOf);
    this.#cache = new BuildCache(workspace, this.readings);
  }

  load(name: string): Promise<LoadedAudit> {
    return loadAudit(this.#workspace.root, name, this.#files);
  }

  make(audit: LoadedAudit, place: Place, readings: Readings = this.readings): Promise<Edition> {
    return makeEdition(audit, this.#workspace.evidenceFor(audit, readings), place, this.#workspace.profiles);
  }

  /** `reread` says that the sources have just been read, so that only a new edition is news. */
  async build(name: string, { reread = false } = {}): Promise<BuiltAudit> {
    const kept = reread || this.#lookingBack ? null : this.#cache.get(name);
    if (kept) return kept;
    const { root } = this.#workspace;
    const written = this.#cache.changedAt(this.#files.get(name)!);
    const audit = await this.load(name);
    const { edition, unchanged } = await this.#place(audit, reread);
    const { evidence } = edition;
    const folder = editionFolder(name, evidence.edition);
    writeEdition(root, folder, filesOf(edition));
    const built = describe(audit, edition, unchanged);
    const linked = [name, ...built.links];
    for (const each of linked) writeSignpost(root, each, { create: built.links.includes(each) });
    // A save during the build must not pass for built.
    if (this.#lookingBack || written !== this.#cache.changedAt(audit.file)) return built;
    const paths = [
      ...linked.flatMap((each) => [this.#files.get(each)!, `reports/${each}`]),
      ...listEditions(root, name).map((each) => `${editionFolder(name, each)}/${EVIDENCE_FILE}`),
      ...Object.keys(evidence.files).map((file) => `${folder}/${file}`),
      ...new Set(evidence.answers.flatMap(({ bodies }) => bodies.map(bodyPath))),
      "reports/.gitattributes",
    ];
    this.#cache.set(name, { paths, urls: [...audit.wholeAddresses.values()] }, built);
    return built;
  }

  /**
   * A new edition begins when new readings change what the report shows. Otherwise the newest is built again, with any
   * edit to the audit. A look back never rewrites an edition to say something else.
   */
  async #place(audit: LoadedAudit, reread: boolean): Promise<{ edition: Edition; unchanged: boolean }> {
    const newest = newestReading(audit, this.readings);
    const timeOf = (edition: string): Moment => parseEditionName(edition).time ?? "";
    const { root } = this.#workspace;
    const all = listEditions(root, audit.name);
    const editions = this.#lookingBack ? all.filter((each) => timeOf(each) <= (newest ?? "")) : all;
    let last: EvidenceFile | null = null;
    for (const [index, name] of editions.entries()) {
      const path = `${editionFolder(audit.name, name)}/${EVIDENCE_FILE}`;
      if (index === editions.length - 1 || this.#cache.isTouched(audit.name, path))
        last = await this.#open(audit, name, editions[index - 1]);
    }
    const fresh = { edition: nextEdition(editions, newest), previous: null };
    if (!last) return { edition: await this.make(audit, fresh), unchanged: false };

    const again = await this.make(audit, { edition: editions.at(-1)!, previous: last.previous });
    const since = await departure(last, again.evidence);
    if (this.#lookingBack ? !since.edited && !since.changed : !(since.reread && since.changed))
      return { edition: again, unchanged: reread || since.reread || (newest ?? "") > timeOf(last.edition) };
    // A rebuild that was cut short leaves files that disagree with the evidence, which can make them again.
    const folder = editionFolder(audit.name, editions.at(-1)!);
    if (!intactFiles(root, folder, last))
      writeEdition(root, folder, filesOf(await remakeEdition(last, new Replay(last))));
    return { edition: await this.make(audit, { ...fresh, previous: since.previous }), unchanged: false };
  }

  /** An edition's evidence. What a merge has left in conflict is made again, from the readings up to its time. */
  async #open(audit: LoadedAudit, edition: string, before: string | undefined): Promise<EvidenceFile> {
    const { root } = this.#workspace;
    const folder = editionFolder(audit.name, edition);
    try {
      return readEvidence(root, folder);
    } catch (error) {
      const isNewest = edition === listEditions(root, audit.name).at(-1);
      const inConflict = (): boolean => /^<{7} /m.test(readFileSync(join(root, folder, EVIDENCE_FILE), "utf8"));
      if (!(error instanceof DamagedError && (isNewest || inConflict()))) throw error;
    }
    const earlier = before && readEvidence(root, editionFolder(audit.name, before));
    const previous = earlier ? { edition: earlier.edition, results: earlier.results } : null;
    const then = this.#workspace.readings(parseEditionName(edition).time);
    const made = await this.make(audit, { edition, previous }, then);
    writeEdition(root, folder, filesOf(made));
    return made.evidence;
  }
}

/** Builds reports from snapshots alone: no network, and the same bytes every time. */
export async function buildAudits(options: BuildOptions = {}): Promise<BuildResult> {
  return buildIn(new Workspace(options.workspace), options);
}

/** As `buildAudits`, in a workspace that is kept open. */
export async function buildIn(workspace: Workspace, options: BuildOptions = {}): Promise<BuildResult> {
  const { audits, asOf, onProgress } = options;
  const builder = new Builder(workspace, asOf === undefined ? null : parseDay(asOf, option("asOf")));
  const names = auditNames(workspace.root, audits);
  const errors: AuditError[] = [];
  const build = (name: string, index: number): Promise<BuiltAudit> => {
    onProgress?.(`Building ${name}`, index, names.length);
    return builder.build(name);
  };
  return { audits: await eachAudit(names, errors, build), errors };
}
