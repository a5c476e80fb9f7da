import { present } from "../base/collections.ts";
import { counted } from "../base/format.ts";
import { describeEdition } from "../report/edition-name.ts";
import { VERDICT_LABELS } from "../report/wording.ts";
import type { BuildResult, BuiltAudit, BuiltClaim } from "../workspace/build.ts";
import { clearProgress, print, printJson, warn } from "./output.ts";

const CHANGED = 3;
const MOST_UNTRACED = 20;

export interface SummaryOptions {
  json?: boolean | undefined;
  /** Exit with 3 if a verdict or a quote changed. */
  check?: boolean | undefined;
  /** The sources were just read, so one that cannot be used means the job was done only in part. */
  reread?: boolean | undefined;
}

function claimLines({ verdict, now, title, reason, nowReason, quote, recovery }: BuiltClaim): string[] {
  const details = present([
    reason,
    now !== verdict && `Now ${now}: ${nowReason}`,
    quote !== "found" && `The quote is ${quote}.`,
    recovery && `To get a reading of that day: ${recovery}`,
  ]);
  return [`  ${VERDICT_LABELS[verdict].padEnd(10)} ${title}`, ...details.map((line) => " ".repeat(13) + line)];
}

function changeLine({ changes, edition, lastRead }: BuiltAudit): string | null {
  if (!changes) return null;
  const { verdicts, quotes, figures, since } = changes;
  if (since === edition) return lastRead && `  Read again on ${lastRead}: no verdict, quote or figure has changed.`;
  const counts = `${counted(verdicts.length, "verdict")}, ${counted(quotes.length, "quote")}`;
  return `  Changed since ${describeEdition(since)}: ${counts}, ${counted(figures.length, "figure")}.`;
}

export function auditSummary(audit: BuiltAudit, reportPath: string = audit.html): string {
  const claims = audit.claims.flatMap(claimLines);
  return present([`${audit.name}: ${audit.title}`, ...claims, changeLine(audit), `  Report: ${reportPath}`]).join("\n");
}

export function warnings({ name, notices, untraced, todo }: BuiltAudit): string[] {
  const file = `audits/${name}.md`;
  const typed = untraced.slice(0, MOST_UNTRACED).map(({ line, text }) => {
    return `${file}:${line}: "${text}" is typed in the prose and traces to nothing. Quote or compute it.`;
  });
  return present([
    ...notices.map((notice) => `${file}: ${notice}`),
    ...typed,
    untraced.length > MOST_UNTRACED && `${file}: and ${untraced.length - MOST_UNTRACED} more.`,
    todo.length > 0 && `${file}:${todo[0]}: ${counted(todo.length, "TODO note")} left to settle.`,
  ]);
}

/** Prints what `build`, `run` or `new` made, and sets the exit code. */
export function printBuild(result: BuildResult, { json, check, reread }: SummaryOptions = {}): void {
  const { audits, errors } = result;
  clearProgress();
  if (json) printJson(result);
  else if (audits.length > 0) print(audits.map((audit) => auditSummary(audit)).join("\n\n"));
  for (const line of [...audits.flatMap(warnings), ...errors.map(({ message }) => message)]) warn(line);
  const changed = audits.some(({ changes }) => changes && changes.verdicts.length + changes.quotes.length > 0);
  if (errors.length > 0 || (reread && audits.some(({ notices }) => notices.length > 0))) process.exitCode = 1;
  else if (check && changed) process.exitCode = CHANGED;
}
