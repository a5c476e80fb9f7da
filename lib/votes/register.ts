import { textOf } from "./cells.ts";

/** Numbers the distinct values of a column, such as players or voters. Space around a value does not count. */
export class Register {
  readonly names: string[] = [];
  readonly #numbers = new Map<unknown, number>();

  /** `check` is shown each new name, and may throw. */
  numberOf(cell: unknown, check: (name: string) => void): number {
    return this.#numbers.get(cell) ?? this.#enter(cell, check);
  }

  find(name: string): number | undefined {
    return this.#numbers.get(name.trim().normalize());
  }

  #enter(cell: unknown, check: (name: string) => void): number {
    // A string cut from a longer one keeps all of that in memory. A clone does not.
    const name = structuredClone(textOf(cell).normalize());
    let number = this.#numbers.get(name);
    if (number === undefined) {
      check(name);
      number = this.names.push(name) - 1;
      this.#numbers.set(name, number);
    }
    if (cell !== name && typeof cell !== "object") this.#numbers.set(structuredClone(cell), number);
    return number;
  }
}
