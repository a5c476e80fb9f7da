import type { Outcomes } from "../ties.ts";

/** The number of a player, or of any other parameter, takes 16 bits. */
export const MOST_PLAYERS = 65_000;

/** Votes between two numbered players, under the same conditions, counted for `a`. */
export interface Meeting extends Outcomes {
  a: number;
  b: number;
  /** Neither side was first or at home. */
  neutral: boolean;
  cluster: number;
  /** How far a exceeds b on each control. */
  contrasts: number[];
}

/** The part of a new array that is not yet written to takes no memory, so long strides leave the least garbage. */
function enlarged<Column extends Int32Array | Float32Array | Float64Array>(column: Column): Column {
  const larger = new (column.constructor as new (length: number) => Column)(column.length * 4);
  larger.set(column);
  return larger;
}

const FIRST_CAPACITY = 1024;
/** Looking cells up together lets the processor wait for many parts of memory at once. */
const BATCH = 512;

/**
 * Votes, counted as they stream past. A cell holds votes with one result that a fit cannot tell apart, so memory does
 * not grow with them. With controls, or if the order must be kept, every vote has its own.
 */
export class Tally {
  cells = 0;
  count = new Float64Array(FIRST_CAPACITY);
  contrasts: Float32Array[];
  /** Two words a cell: its players, 16 bits each; then its cluster, a bit for neutral ground, and two for the result. */
  #keys = new Int32Array(2 * FIRST_CAPACITY);
  /** A hash table of cells, each plus one. A `Map` would need a string or a boxed number for every vote. */
  #slots: Int32Array | null;
  /** How many cells it holds. */
  #merged = 0;

  constructor(controls: number, inOrder: boolean) {
    this.contrasts = Array.from({ length: controls }, () => new Float32Array(FIRST_CAPACITY));
    this.#slots = controls > 0 || inOrder ? null : new Int32Array(2 * FIRST_CAPACITY);
  }

  a(cell: number): number {
    return this.#keys[2 * cell]! >>> 16;
  }

  b(cell: number): number {
    return this.#keys[2 * cell]! & 0xffff;
  }

  /** What `a` scored, in half points. */
  halves(cell: number): number {
    return this.#keys[2 * cell + 1]! & 3;
  }

  isNeutral(cell: number): boolean {
    return (this.#keys[2 * cell + 1]! & 4) !== 0;
  }

  cluster(cell: number): number {
    return this.#keys[2 * cell + 1]! >> 3;
  }

  add({ a, b, wins, ties, losses, neutral, cluster, contrasts }: Meeting): void {
    const players = (a << 16) | b;
    const conditions = (cluster << 3) | (neutral ? 4 : 0);
    if (wins > 0) this.#add(players, conditions | 2, wins, contrasts);
    if (ties > 0) this.#add(players, conditions | 1, ties, contrasts);
    if (losses > 0) this.#add(players, conditions, losses, contrasts);
  }

  headToHead(player: number, rival: number): Outcomes {
    const byHalves: [number, number, number] = [0, 0, 0];
    for (let cell = 0; cell < this.cells; cell++) {
      if (this.a(cell) === player && this.b(cell) === rival) byHalves[this.halves(cell)]! += this.count[cell]!;
      if (this.a(cell) === rival && this.b(cell) === player) byHalves[2 - this.halves(cell)]! += this.count[cell]!;
    }
    return { wins: byHalves[2], ties: byHalves[1], losses: byHalves[0] };
  }

  /** Joins the newest cells to their likes. Call it after the last vote. */
  merge(): void {
    const [slots, keys, count] = [this.#slots, this.#keys, this.count];
    if (!slots) return;
    for (let cell = this.#merged; cell < this.cells; cell++) {
      const slot = this.#slotOf(keys[2 * cell]!, keys[2 * cell + 1]!);
      if (slots[slot]! > 0) count[slots[slot]! - 1]! += count[cell]!;
      else {
        keys[2 * this.#merged] = keys[2 * cell]!;
        keys[2 * this.#merged + 1] = keys[2 * cell + 1]!;
        count[this.#merged] = count[cell]!;
        slots[slot] = ++this.#merged;
      }
    }
    this.cells = this.#merged;
  }

  #add(players: number, rest: number, votes: number, contrasts: number[]): void {
    const cell = this.cells++;
    this.#keys[2 * cell] = players;
    this.#keys[2 * cell + 1] = rest;
    this.count[cell] = votes;
    for (let control = 0; control < contrasts.length; control++) this.contrasts[control]![cell] = contrasts[control]!;
    if (this.cells === this.count.length) this.#grow();
    if (this.cells === this.#merged + BATCH) this.merge();
  }

  #slotOf(players: number, rest: number): number {
    const slots = this.#slots!;
    const keys = this.#keys;
    const mixed = Math.imul(players ^ Math.imul(rest, 0x85ebca6b), 0x9e3779b1);
    for (let place = mixed ^ (mixed >>> 15); ; place++) {
      const slot = place & (slots.length - 1);
      const at = 2 * slots[slot]! - 2;
      if (at < 0 || (keys[at] === players && keys[at + 1] === rest)) return slot;
    }
  }

  #grow(): void {
    this.#keys = enlarged(this.#keys);
    this.count = enlarged(this.count);
    this.contrasts = this.contrasts.map(enlarged);
    if (!this.#slots) return;
    this.#slots = new Int32Array(this.#keys.length);
    for (let cell = 0; cell < this.#merged; cell++)
      this.#slots[this.#slotOf(this.#keys[2 * cell]!, this.#keys[2 * cell + 1]!)] = cell + 1;
  }
}
