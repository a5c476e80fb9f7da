import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { codeOf, UnusableError } from "../../base/errors.ts";
import { decodeStream, isGzip, whyBinary } from "../../text/decode.ts";
import type { Receiver } from "../sheet.ts";
import { peek, type Slices, slicesOf, type VoteStream } from "./input.ts";
import type { TextReader } from "./scan.ts";

const HEAD_BYTES = 1 << 16;
const LARGEST_HELD_MB = 512;

/** By how the text starts, since a name or a Content-Type may be missing or wrong. The first that matches reads it. */
const TEXT_FORMATS: { starts: RegExp; load: () => Promise<{ read: TextReader }> }[] = [
  { starts: /^\s*(?:\{\s*["}]|\[\s*(?:[{[]|\]\s*$))/, load: () => import("./json.ts") },
  { starts: /^[ \t]*\[(?:Event|White|Black|Result) +"(?!"[^\]])/m, load: () => import("./pgn.ts") },
  { starts: /^/, load: () => import("./delimited.ts") },
];

async function* gunzipped(chunks: AsyncIterable<Uint8Array>, label: string): AsyncGenerator<Uint8Array> {
  try {
    // A fault in either stream comes out of the iteration.
    yield* pipeline(Readable.from(chunks), createGunzip({ chunkSize: 1 << 16 }), () => {});
  } catch (error) {
    if (!codeOf(error)?.startsWith("Z_")) throw error;
    throw new UnusableError(label, "the gzip file is damaged or cut short. Save it again.");
  }
}

async function heldWhole(chunks: AsyncIterable<Uint8Array>, label: string): Promise<Slices> {
  const [bytes] = await peek(chunks, LARGEST_HELD_MB * 2 ** 20);
  if (bytes.length < LARGEST_HELD_MB * 2 ** 20) return slicesOf(bytes);
  throw new UnusableError(
    label,
    `gzipped or piped Parquet is over the limit of ${LARGEST_HELD_MB} MB. Give the plain file.`,
  );
}

/** Reads a file of any known format, gzipped or not, into the receiver. */
export async function readVotes({ label, chunks, slices, contentType }: VoteStream, receiver: Receiver): Promise<void> {
  let [start, bytes] = await peek(chunks, HEAD_BYTES);
  const gzipped = isGzip(start);
  if (gzipped) [start, bytes] = await peek(gunzipped(bytes, label), HEAD_BYTES);
  if (start.toString("latin1", 0, 4) === "PAR1") {
    const { readParquet } = await import("./parquet.ts");
    return readParquet(slices && !gzipped ? slices : await heldWhole(bytes, label), label, receiver);
  }
  const pieces = decodeStream(bytes, contentType);
  const head: string = (await pieces.next()).value ?? "";
  const fault = head.trim() === "" ? "it is empty." : whyBinary(head);
  if (fault) throw new UnusableError(label, fault);
  async function* all(): AsyncGenerator<string> {
    yield head;
    yield* pieces;
  }
  const { read } = await TEXT_FORMATS.find(({ starts }) => starts.test(head))!.load();
  await read({ label, head, pieces: all() }, receiver);
}
