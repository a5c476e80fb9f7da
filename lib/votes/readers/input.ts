const PIECE = 1 << 16;

/** Bytes that can be read in any order, as Parquet needs. */
export interface Slices {
  byteLength: number;
  slice(start: number, end?: number): ArrayBuffer | Promise<ArrayBuffer>;
}

/** A file of votes that is read as it comes, and never held whole. */
export interface VoteStream {
  /** How messages name it. */
  label: string;
  /** From the start, once. */
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  /** Spares a Parquet file from being held whole. */
  slices?: Slices | undefined;
  contentType?: string | null;
}

export function slicesOf(bytes: Uint8Array): Slices {
  return { byteLength: bytes.length, slice: (start, end) => new Uint8Array(bytes.subarray(start, end)).buffer };
}

export function* chunksOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += PIECE) yield bytes.subarray(start, start + PIECE);
}

/** A stream's first bytes, and the stream with those still in it. */
export async function peek(chunks: VoteStream["chunks"], length: number): Promise<[Buffer, AsyncIterable<Uint8Array>]> {
  const rest = (async function* () {
    yield* chunks;
  })();
  const first: Uint8Array[] = [];
  for (let taken = 0; taken < length; ) {
    const { done, value } = await rest.next();
    if (done) break;
    first.push(value);
    taken += value.length;
  }
  const head = Buffer.concat(first);
  async function* whole(): AsyncGenerator<Uint8Array> {
    try {
      yield head;
      yield* rest;
    } finally {
      await rest.return();
    }
  }
  return [head, whole()];
}
