/** 1: the job could not be done, or only in part. 2: wrong usage. */
export type ExitCode = 1 | 2;

/** A fault that the user can fix. Its message names the cause, the place and the fix, and is shown with no stack. */
export class EloAuditError extends Error {
  override readonly name: string = "EloAuditError";
  readonly exitCode: ExitCode;

  constructor(message: string, exitCode: ExitCode = 1) {
    super(message);
    this.exitCode = exitCode;
  }
}

let atCommandLine = false;

/** From now on, messages name options by their flags. */
export function nameOptionsAsFlags(): void {
  atCommandLine = true;
}

/**
 * Names an option in a message: `option "allowPrivate"` to a program, `--allow-private` at the command line.
 * `typed` is what to type there, if that is not simply the name as a flag. Not for text that is stored or published.
 */
export function option(name: string, typed = `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`): string {
  return atCommandLine ? typed : `option "${name}"`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a Node system error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/** A body that is intact but of no use: a challenge page, an empty shell, no board. An earlier reading may serve. */
export class UnusableError extends EloAuditError {
  override readonly name: string = "UnusableError";
  /** Why, without the page's label. */
  readonly reason: string;

  constructor(label: string, reason: string) {
    super(`${label}: ${reason}`);
    this.reason = reason;
  }
}
