import { EloAuditError, explained, messageOf, nameOptionsAsFlags } from "../base/errors.ts";
import { warn } from "./output.ts";

nameOptionsAsFlags();

function describe(error: unknown): string {
  if (error instanceof EloAuditError) return error.message;
  if (process.env.ELO_AUDIT_DEBUG && error instanceof Error) return error.stack ?? error.message;
  return `Unexpected fault: ${messageOf(error)}. Set ELO_AUDIT_DEBUG=1 for the details to put in a bug report.`;
}

/** Says what went wrong and sets the exit code. */
export function reportFailure(error: unknown): void {
  warn(describe(explained(error)));
  process.exitCode = error instanceof EloAuditError ? error.exitCode : 1;
}
