import { EloAuditError } from "../base/errors.ts";
import { didYouMean } from "../base/nearest.ts";
import { derive } from "./derive.ts";
import type { ValueOfName } from "./expressions/evaluate.ts";
import { parseExpression } from "./expressions/parse.ts";
import type { Problems } from "./problems.ts";
import type { Value } from "./values.ts";

interface Definition {
  line: number;
  work: () => Value | Promise<Value>;
  value?: Promise<Value>;
}

/** An audit's names. Each is worked out once, when first needed, so the order of blocks is the author's to choose. */
export class Scope {
  readonly problems: Problems;
  readonly #definitions = new Map<string, Definition>();
  readonly #outer: Scope | undefined;
  readonly #inProgress = new Set<string>();

  /** A name that it lacks is looked up in `outer`. */
  constructor(problems: Problems, outer?: Scope) {
    this.#outer = outer;
    this.problems = problems;
  }

  /** Gives the name as expressions spell it. */
  define(written: string, line: number, work: Definition["work"]): string {
    const name = written.replaceAll("-", "_");
    const earlier = this.#definitions.get(name);
    if (earlier)
      throw new EloAuditError(`"${name}" is already the name of something on line ${earlier.line}. Rename one.`);
    this.#definitions.set(name, { line, work });
    return name;
  }

  /** Keeps a name whose own definition is at fault, so that its uses are not blamed as well. */
  defineBroken(name: string, line: number): void {
    if (!this.#definitions.has(name.replaceAll("-", "_"))) this.define(name, line, () => this.problems.giveUp());
  }

  readonly names: ValueOfName = async (name) => {
    const definition = this.#definitions.get(name);
    if (!definition && this.#outer) return this.#outer.names(name);
    if (!definition)
      throw new EloAuditError(`nothing is named "${name}".${didYouMean(name, this.#definitions.keys())}`);
    if (this.#inProgress.has(name)) throw new EloAuditError(`"${name}" is defined in terms of itself.`);
    definition.value ??= this.problems.at(definition.line, async () => {
      this.#inProgress.add(name);
      try {
        // Waiting once keeps a long chain of names off the call stack.
        await undefined;
        return await definition.work();
      } finally {
        this.#inProgress.delete(name);
      }
    });
    return definition.value;
  };

  /** An expression as the author typed it. */
  evaluate(source: string, names: ValueOfName = this.names): Promise<Value> {
    return derive(parseExpression(source), names);
  }
}
