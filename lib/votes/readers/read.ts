import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { codeOf, UnusableError } from "../../base/errors.ts";
import { decodeStream, isGzip, whyBinary } from "../../text/decode.ts";
import type { Page } from "../../text/page.ts";
import type { Intake } from "../intake.ts";

export const CHUNK_BYTES = 1 << 16;
const LARGEST_HELD_MB = 512;

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** A file of votes that is read as it comes, and never held whole. */
export interface VoteStream {
  /** How messages name it. */
  label: string;
  /** From the start, once. */
  chunks: Chunks;
  /** Its descriptor or its bytes, if it can also be read in any order, as Parquet needs. */
  whole?: number | Uint8Array | undefined;
  contentType?: string | null;
}

function* chunksOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
}

export function streamsOf({ label, bodies, contentType }: Page): VoteStream[] {
  return bodies.map((body, index) => ({
    label: bodies.length > 1 ? `${label}, page ${index + 1}` : label,
    chunks: chunksOf(body),
    whole: body,
    contentType,
  }));
}

/** A stream's first bytes, and the stream with those still in it. */
async function peek(chunks: Chunks, length = CHUNK_BYTES): Promise<[Buffer, AsyncIterable<Uint8Array>]> {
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

/** By how the text starts, since a name or a Content-Type may be missing or wrong. The first that matches reads it. */
const TEXT_FORMATS = [
  { starts: /^\s*(?:\{\s*["}]|\[\s*(?:[{[]|\]\s*$))/, load: () => import("./json.ts") },
  { starts: /^[ \t]*\[(?:Event|White|Black|Result) +"(?!"[^\]])/m, load: () => import("./pgn.ts") },
  { starts: /^/, load: () => import("./delimited.ts") },
];

async function* gunzipped(chunks: AsyncIterable<Uint8Array>, label: string): AsyncGenerator<Uint8Array> {
  try {
    // A fault in either stream comes out of the iteration.
    yield* pipeline(Readable.from(chunks), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  } catch (error) {
    if (!codeOf(error)?.startsWith("Z_")) throw error;
    throw new UnusableError(label, "the gzip file is damaged or cut short. Save it again.");
  }
}

async function heldWhole(chunks: Chunks, label: string): Promise<Uint8Array> {
  const [bytes] = await peek(chunks, LARGEST_HELD_MB * 2 ** 20);
  if (bytes.length < LARGEST_HELD_MB * 2 ** 20) return bytes;
  throw new UnusableError(
    label,
    `gzipped or piped Parquet is over the limit of ${LARGEST_HELD_MB} MB. Give the plain file.`,
  );
}

/** Reads a file of any known format, gzipped or not, into the intake. */
export async function readVotes({ label, chunks, whole, contentType }: VoteStream, intake: Intake): Promise<void> {
  let [start, bytes] = await peek(chunks);
  const gzipped = isGzip(start);
  if (gzipped) [start, bytes] = await peek(gunzipped(bytes, label));
  if (start.toString("latin1", 0, 4) === "PAR1") {
    const { readParquet } = await import("./parquet.ts");
    return readParquet(whole !== undefined && !gzipped ? whole : await heldWhole(bytes, label), label, intake);
  }
  const rest = decodeStream(bytes, contentType);
  const head: string = (await rest.next()).value ?? "";
  const fault = head.trim() === "" ? "it is empty." : whyBinary(head);
  if (fault) throw new UnusableError(label, fault);
  const { read } = await TEXT_FORMATS.find(({ starts }) => starts.test(head))!.load();
  await read({ label, head, rest, line: 1 }, intake);
}
