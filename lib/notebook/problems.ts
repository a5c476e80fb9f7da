import { EloAuditError, expected } from "../base/errors.ts";

const MOST_PROBLEMS = 100;

/** Stops work that depends on something whose own problem is already listed. */
class AlreadyListed extends Error {}

/** Gathers a file's errors, so that its author sees them all at once. */
export class Problems {
  readonly file: string;
  readonly #found: { line: number; message: string }[] = [];

  constructor(file: string) {
    this.file = file;
  }

  add(line: number, message: string): void {
    this.#found.push({
      line,
      message: message.startsWith(`${this.file}:`) ? message : `${this.file}:${line}: ${message}`,
    });
  }

  /** Abandons the work in hand, whose problems have been added. */
  giveUp(): never {
    throw new AlreadyListed();
  }

  /** Runs `work`, and blames `line` if it fails. The failure carries on up to the nearest `attempt`. */
  async at<Result>(line: number, work: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      this.add(line, expected(error).message);
      return this.giveUp();
    }
  }

  /** As `at`, but a failure ends here, as null. */
  async attempt<Result>(line: number, work: () => Result | Promise<Result>): Promise<Result | null> {
    if (this.#found.length >= MOST_PROBLEMS) return null;
    try {
      return await this.at(line, work);
    } catch (error) {
      if (error instanceof AlreadyListed) return null;
      throw error;
    }
  }

  throwIfAny(): void {
    if (this.#found.length === 0) return;
    const messages = this.#found.toSorted((a, b) => a.line - b.line).map(({ message }) => message);
    const rest = this.#found.length >= MOST_PROBLEMS ? [`${this.file}: stopped after ${MOST_PROBLEMS} errors.`] : [];
    throw new EloAuditError([...new Set(messages), ...rest].join("\n"));
  }
}
