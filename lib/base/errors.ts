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

/** For a `catch`: gives back a fault of the kind that is expected there, and throws any other again. */
export function expected<Kind extends Error = EloAuditError>(
  error: unknown,
  kind: new (...args: never[]) => Kind = EloAuditError as never,
): Kind {
  if (error instanceof kind) return error;
  throw error;
}

/** A reading's fault without the tag that opens it. The tag stays in the reason, since old evidence records that. */
export const forReaders = (fault: string): string =>
  fault.replace("no board: it ", "the page ").replace("no board: ", "");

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
  EFBIG: "it would be larger than this system lets a file be. Raise that limit and try again: nothing stored was lost.",
  EMFILE: "too many files are open. Raise that limit, or close other programs.",
  ENAMETOOLONG: "the path is too long. Check it.",
  ELOOP: "its symbolic links go round in a circle. Check them.",
  EIO: "the disk reported a fault. Check the disk.",
};

/** A fault of the file system as an `EloAuditError`, and any other as it is. */
export function explained(error: unknown): unknown {
  const fault = SYSTEM_FAULTS[codeOf(error) ?? ""];
  if (!fault) return error;
  const message = `Cannot use ${(error as NodeJS.ErrnoException).path ?? "a file"}: ${fault}`;
  return Object.assign(new EloAuditError(message), { cause: error });
}

/** The same function, but for explaining the faults that it throws or rejects with. */
export function explaining<Job extends (...args: never[]) => unknown>(job: Job): Job {
  const fail = (error: unknown): never => {
    throw explained(error);
  };
  return ((...args) => {
    try {
      const result = job(...args);
      return result instanceof Promise ? result.catch(fail) : result;
    } catch (error) {
      return fail(error);
    }
  }) as Job;
}

/** For a `catch`, where a page that is of no use is as good as none. */
export function nullIfUnusable(error: unknown): null {
  expected(error, UnusableError);
  return null;
}
