import { interned } from "../cells.ts";

const SLOT_BITS = 14;
const SLOTS = 2 ** SLOT_BITS;
/** A slot holds a cell's size, then the cell itself. */
const SLOT_WORDS = 16;
const LONGEST = 4 * (SLOT_WORDS - 1);

/**
 * Cuts cells out of a text, and hands back the very same string each time that a cell recurs. A `Map` finds such a
 * string at once, while hashing and comparing a fresh slice for each name and label would be a fifth of a fit's time.
 */
export class Cutter {
  readonly #strings: string[] = new Array(SLOTS).fill("");
  readonly #words = new Int32Array(SLOTS * SLOT_WORDS);
  #text = "";
  #bytes = Buffer.alloc(0);
  #view: DataView = new DataView(this.#bytes.buffer);
  /** Bytes to a character. */
  #width = 1;

  load(text: string): void {
    const room = 2 * text.length + 4;
    if (this.#bytes.length < room) {
      this.#bytes = Buffer.alloc(2 * room);
      this.#view = new DataView(this.#bytes.buffer, this.#bytes.byteOffset);
    }
    this.#text = text;
    this.#width = /[^\0-\xff]/.test(text) ? 2 : 1;
    this.#bytes.write(text, this.#width === 1 ? "latin1" : "utf16le");
  }

  cut(start: number, end: number): string {
    const length = (end - start) * this.#width;
    if (length === 0 || length > LONGEST) return this.#text.slice(start, end);
    const view = this.#view;
    const words = this.#words;
    const from = start * this.#width;
    const whole = (length - 1) >> 2;
    // Shifting drops whatever follows the cell from its last word.
    const last = view.getInt32(from + 4 * whole, true) << (-8 * length);
    let hash = last;
    for (let word = 0; word < whole; word++)
      hash = Math.imul(hash ^ (hash >>> 15), 31) ^ view.getInt32(from + 4 * word, true);
    const slot = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) >>> (32 - SLOT_BITS);
    const at = slot * SLOT_WORDS + 1;
    const size = length * 2 + this.#width;
    if (words[at - 1] === 0) {
      words[at - 1] = size;
      for (let word = 0; word < whole; word++) words[at + word] = view.getInt32(from + 4 * word, true);
      words[at + whole] = last;
      this.#strings[slot] = interned(this.#text.slice(start, end));
    }
    let differences = (words[at - 1]! ^ size) | (words[at + whole]! ^ last);
    for (let word = 0; word < whole; word++) differences |= words[at + word]! ^ view.getInt32(from + 4 * word, true);
    return differences === 0 ? this.#strings[slot]! : this.#text.slice(start, end);
  }
}
