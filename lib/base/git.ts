import { type SpawnOptions, spawn } from "node:child_process";
import { buffer } from "node:stream/consumers";
import { codeOf, EloAuditError } from "./errors.ts";

export interface GitCall {
  cwd: string;
  input?: string;
  /** Added to the environment. */
  env?: Record<string, string>;
}

/** Runs git. A refusal comes back as `fault`, in git's own words, for the caller to explain. */
export async function runGit(
  args: string[],
  { cwd, input = "", env }: GitCall,
): Promise<{ output: Buffer; fault: string | null }> {
  const { $, quote } = await import("zx/core");
  // The arguments go to git as a list, so there need be no shell, and none can read them.
  const withoutShell = (_command: string, _none: string[], options: SpawnOptions) =>
    spawn("git", ["--literal-pathspecs", ...args], { ...options, shell: false });
  const options = { cwd, input, env: { ...process.env, ...env }, quiet: true, nothrow: true };
  const run = $({ ...options, quote, spawn: withoutShell as typeof spawn })`git`;
  // zx's own result is text, which would damage a binary file.
  const [output, { exitCode, stderr, cause }] = await Promise.all([buffer(run.stdout), run]);
  if (codeOf(cause) === "ENOENT") throw new EloAuditError("This needs git, which is not on PATH. Install it.");
  const lines = stderr.trim().split("\n");
  const fault = lines.find((line) => /^(fatal|error): /.test(line)) ?? lines[0]!;
  return { output, fault: exitCode === 0 ? null : fault.replace(/^(fatal|error): |\.$/g, "") };
}
