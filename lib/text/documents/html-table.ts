import type { Cell, Table } from "./document.ts";

const WIDEST = 200;

function spanOf(written: string | undefined, most: number): number {
  return written === undefined ? 1 : Math.min(Math.max(Number.parseInt(written, 10) || 1, 1), most);
}

/** Lays a table's cells out on a grid as they arrive, repeating merged ones. */
export class TableBuilder {
  readonly table: Table;
  #row: Cell[] | null = null;
  /** How many of the row's cells were written in it. */
  #written = 0;
  /** By column: a cell from above, and how many more rows it covers. */
  #hanging: { cell: Cell; rows: number }[] = [];

  constructor(id: string, hidden: boolean) {
    this.table = { kind: "table", id, caption: "", rows: [], hidden };
  }

  addCell(cell: Cell, { colspan, rowspan }: Record<string, string>): void {
    this.#row ??= [];
    this.#written++;
    const rows = spanOf(rowspan, 65_534) - 1;
    for (let copies = spanOf(colspan, WIDEST); copies > 0 && this.#row.length < WIDEST; copies--) {
      this.#fillFromAbove(this.#row);
      if (rows > 0) this.#hanging[this.#row.length] = { cell, rows };
      this.#row.push(cell);
    }
  }

  /** Returns how many places merged cells fill in the row, beyond their own. */
  endRow(): number {
    if (!this.#row) return 0;
    for (this.#fillFromAbove(this.#row); this.#row.length < this.#hanging.length; this.#fillFromAbove(this.#row)) {
      this.#row.push("");
    }
    const copies = Math.max(this.#row.length - this.#written, 0);
    this.#written = 0;
    this.table.rows.push(this.#row);
    this.#row = null;
    return copies;
  }

  /** No cell reaches from a table's head into its body. */
  endSection(): void {
    this.#hanging = [];
  }

  #fillFromAbove(row: Cell[]): void {
    for (let above = this.#hanging[row.length]; above && above.rows > 0; above = this.#hanging[row.length]) {
      above.rows--;
      row.push(above.cell);
    }
  }
}
