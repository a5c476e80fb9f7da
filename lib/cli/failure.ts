import { codeOf, EloAuditError, messageOf, nameOptionsAsFlags } from "../base/errors.ts";
import { warn } from "./output.ts";

nameOptionsAsFlags();

const SYSTEM_FAULTS: Record<string, string> = {
  ENOENT: "there is no such file or folder. Check the path.",
  EISDIR: "it is a folder, and a file is needed.",
  ENOTDIR: "part of the path is a file, and a folder is needed.",
  EEXIST: "a file is in the way. Move it and try again.",
  EACCES: "permission was denied. Check who may read and write it.",
  EPERM: "permission was denied. Check who may read and write it.",
  EROFS: "the disk is read-only. Work in a folder that you can write to.",
  ENOSPC: "the disk is full. Free some space and try again: nothing stored was lost.",
  EDQUOT: "your disk quota is used up. Free some space and try again: nothing stored was lost.",
};

function describe(error: unknown): string {
  if (error instanceof EloAuditError) return error.message;
  const fault = SYSTEM_FAULTS[codeOf(error) ?? ""];
  if (fault) return `Cannot use ${(error as NodeJS.ErrnoException).path ?? "a file"}: ${fault}`;
  if (process.env.ELO_AUDIT_DEBUG && error instanceof Error) return error.stack ?? error.message;
  return `Unexpected fault: ${messageOf(error)}. Set ELO_AUDIT_DEBUG=1 for the details to put in a bug report.`;
}

/** Says what went wrong and sets the exit code. */
export function reportFailure(error: unknown): void {
  warn(describe(error));
  process.exitCode = error instanceof EloAuditError ? error.exitCode : 1;
}
