/** Pivots applied to the matrix at a time, so that it passes through the cache once for all of them. */
const PANEL = 48;
const TILE = 3;
const SMALLEST_PIVOT = 1e-10;

/** A matrix to fill in for `invert`. It is padded to whole tiles, with rows that touch no other. */
export function identity(size: number): Float64Array[] {
  const length = Math.ceil(size / TILE) * TILE;
  return Array.from({ length }, (_, row) => new Float64Array(length).fill(1, row, row + 1));
}

/** Subtracts panel × panelᵀ from one band of the lower triangle, in tiles whose nine sums stay in registers. */
function subtractProducts(rows: Float64Array[], panel: Float64Array, row: number): void {
  for (let column = 0; column <= row; column += TILE) {
    // biome-ignore format: the tile, as it lies in the matrix
    let s00 = 0, s01 = 0, s02 = 0,
        s10 = 0, s11 = 0, s12 = 0,
        s20 = 0, s21 = 0, s22 = 0;
    const end = (row + 1) * PANEL;
    for (let left = row * PANEL, right = column * PANEL; left < end; left++, right++) {
      const r0 = panel[right]!;
      const r1 = panel[right + PANEL]!;
      const r2 = panel[right + 2 * PANEL]!;
      let factor = panel[left]!;
      s00 += factor * r0;
      s01 += factor * r1;
      s02 += factor * r2;
      factor = panel[left + PANEL]!;
      s10 += factor * r0;
      s11 += factor * r1;
      s12 += factor * r2;
      factor = panel[left + 2 * PANEL]!;
      s20 += factor * r0;
      s21 += factor * r1;
      s22 += factor * r2;
    }
    subtractThree(rows[row]!, column, s00, s01, s02);
    subtractThree(rows[row + 1]!, column, s10, s11, s12);
    subtractThree(rows[row + 2]!, column, s20, s21, s22);
  }
}

function subtractThree(values: Float64Array, at: number, first: number, second: number, third: number): void {
  values[at]! -= first;
  values[at + 1]! -= second;
  values[at + 2]! -= third;
}

/** Sweeping on pivot k, with column c, subtracts vvᵀ for v = (c − eₖ) / √cₖ, and 2 from entry (k, k). */
function addPivot(rows: Float64Array[], panel: Float64Array, pivot: number): boolean {
  const place = pivot % PANEL;
  for (let row = 0; row < rows.length; row++) {
    let entry = rows[Math.max(row, pivot)]![Math.min(row, pivot)]!;
    for (let earlier = 0; earlier < place; earlier++)
      entry -= panel[row * PANEL + earlier]! * panel[pivot * PANEL + earlier]!;
    panel[row * PANEL + place] = entry;
  }
  const height = panel[pivot * PANEL + place]!--;
  if (!(height > SMALLEST_PIVOT)) return false;
  for (let row = 0; row < rows.length; row++) panel[row * PANEL + place]! /= Math.sqrt(height);
  rows[pivot]![pivot]! -= 2;
  return true;
}

/**
 * Turns a positive definite matrix, given by its lower triangle, into its whole inverse by the sweep operator
 * (Goodnight 1979). Returns the first row that depends on those before it, or null if all went well.
 *
 * This is not left to a library because those for JavaScript work a row at a time on several copies of the matrix,
 * which at 5,000 players takes many minutes. This needs n³/2 products and no copy.
 */
export function invert(rows: Float64Array[], onProgress: (share: number) => void): number | null {
  const size = rows.length;
  const scales = Float64Array.from(rows, (values, row) => 1 / Math.sqrt(values[row]!));
  const rescale = (sign: number): void => {
    for (const [row, values] of rows.entries())
      for (let column = 0; column <= row; column++) values[column]! *= sign * scales[row]! * scales[column]!;
  };
  const empty = scales.findIndex((scale) => !Number.isFinite(scale));
  if (empty >= 0) return empty;
  rescale(1);
  const panel = new Float64Array(size * PANEL);
  for (let start = 0; start < size; start += PANEL) {
    onProgress(start / size);
    panel.fill(0);
    for (let pivot = start; pivot < Math.min(start + PANEL, size); pivot++)
      if (!addPivot(rows, panel, pivot)) return pivot;
    for (let row = 0; row < size; row += TILE) subtractProducts(rows, panel, row);
  }
  rescale(-1);
  for (let row = 0; row < size; row++)
    for (let column = 0; column < row; column++) rows[column]![row] = rows[row]![column]!;
  return null;
}
