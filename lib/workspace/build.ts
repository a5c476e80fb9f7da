import { sha256 } from "../base/files.ts";
import { parseDay } from "../base/moments.ts";
import { VERSION } from "../base/package.ts";
import type { Check } from "../checks/verdict.ts";
import type { Audit } from "../notebook/audit.ts";
import { evaluateAudit, type Notebook } from "../notebook/notebook.ts";
import { profileFor } from "../profiles/match.ts";
import type { Changes } from "../report/changes.ts";
import { type Report, renderReport } from "../report/report.ts";
import type { ClaimResult } from "../report/results.ts";
import { sourceNotice } from "../report/sections/notices.ts";
import { recoveryCommand } from "../report/sections/verdicts.ts";
import { type AuditError, auditNames, eachAudit, loadAudit } from "./audits.ts";
import { editionFolder, placeEdition, writeEdition } from "./editions.ts";
import { EVIDENCE_FILE, EVIDENCE_VERSION, evidenceText } from "./evidence-file.ts";
import { type Readings, Recording } from "./recording.ts";
import { type InWorkspace, Workspace } from "./workspace.ts";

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
  /** Null for a first edition. */
  changes: Changes | null;
  /** Sources that are unread, or whose newest reading is not used. */
  notices: string[];
  /** Rating-like numbers typed in the prose that trace to nothing. */
  untraced: { line: number; text: string }[];
  /** The lines of `# TODO` notes, which a draft leaves for its author. */
  todo: number[];
}

export interface BuildResult {
  audits: BuiltAudit[];
  /** One audit's errors do not hold up the others. */
  errors: AuditError[];
}

export interface BuildOptions extends InWorkspace {
  /** Names or paths. By default, every audit. */
  audits?: readonly string[] | undefined;
  /** Readings after this day are ignored. */
  asOf?: string | undefined;
}

function describe({ audit, claims, untraced }: Notebook, report: Report, edition: string): BuiltAudit {
  const folder = editionFolder(audit.name, edition);
  return {
    name: audit.name,
    title: report.title,
    edition,
    markdown: `${folder}/report.md`,
    html: `${folder}/index.html`,
    values: report.results.values,
    claims: claims.map(({ judgement: { onTheDay, now, wanted } }, index) => ({
      ...report.results.claims[index]!,
      reason: onTheDay.reason,
      nowReason: now.reason,
      checks: onTheDay.checks,
      recovery: wanted && recoveryCommand(wanted),
    })),
    changes: report.changes,
    notices: report.sources.flatMap((source) => sourceNotice(source) ?? []),
    untraced,
    todo: audit.text.split("\n").flatMap((line, index) => (/^\s*# TODO\b/.test(line) ? [index + 1] : [])),
  };
}

export async function buildAudit(
  workspace: Workspace,
  audit: Audit,
  readings: Readings,
  lookingBack = false,
): Promise<BuiltAudit> {
  const recording = new Recording(readings, workspace.contents);
  const notebook = await evaluateAudit(audit, recording);
  const pinned = { name: audit.name, text: audit.text };
  const { edition, previous, replaces } = placeEdition(
    workspace.root,
    pinned,
    [...recording.readings.values()],
    lookingBack,
  );
  const report = await renderReport(notebook, previous);
  const evidence = evidenceText({
    version: EVIDENCE_VERSION,
    tool: VERSION,
    edition,
    title: report.title,
    description: report.description,
    audit: pinned,
    files: Object.fromEntries([...report.files].map(([name, content]) => [name, sha256(content)])),
    results: report.results,
    previous,
    profiles: [...new Set(report.sources.flatMap(({ url }) => profileFor(workspace.profiles, url) ?? []))],
    readings: [...recording.readings.values()].sort((a, b) => (a.id < b.id ? -1 : 1)),
    findings: [...recording.findings.values()],
  });
  const files = new Map([...report.files, [EVIDENCE_FILE, evidence]]);
  writeEdition(workspace.root, editionFolder(audit.name, edition), files, replaces);
  return describe(notebook, report, edition);
}

/** Builds reports from snapshots alone: no network, and the same bytes every time. */
export async function buildAudits(options: BuildOptions = {}): Promise<BuildResult> {
  return buildIn(new Workspace(options.workspace), options);
}

/** As `buildAudits`, in a workspace that is kept open. */
export async function buildIn(workspace: Workspace, { audits, asOf }: BuildOptions = {}): Promise<BuildResult> {
  const readings = workspace.readings(asOf === undefined ? null : parseDay(asOf, "--as-of"));
  const errors: AuditError[] = [];
  const build = async (name: string): Promise<BuiltAudit> =>
    buildAudit(workspace, await loadAudit(workspace.root, name), readings, asOf !== undefined);
  return { audits: await eachAudit(auditNames(workspace.root, audits), errors, build), errors };
}
