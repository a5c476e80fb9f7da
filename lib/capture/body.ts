import { isUtf8 } from "node:buffer";
import { promisify } from "node:util";
import { brotliDecompress, gunzip, inflate } from "node:zlib";
import { codeOf } from "../base/errors.ts";
import { megabytes } from "../base/files.ts";
import { ReadFailure } from "./failure.ts";

type Decoder = (packed: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>;

const ZSTD_START = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);

/** Node has zstd of its own only from version 22.15. */
const unzstd: Decoder = async (packed, { maxOutputLength }) => {
  const { Decompress } = await import("fzstd");
  const chunks: Uint8Array[] = [];
  let size = 0;
  new Decompress((chunk) => {
    size += chunk.length;
    if (size > maxOutputLength) throw tooLarge(maxOutputLength);
    chunks.push(chunk);
  }).push(packed, true);
  return Buffer.concat(chunks);
};

const DECODERS = new Map<string, Decoder>([
  ["gzip", promisify(gunzip)],
  ["x-gzip", promisify(gunzip)],
  ["deflate", promisify(inflate)],
  ["br", promisify(brotliDecompress)],
]);

export const ACCEPT_ENCODING = "gzip, br";

export function tooLarge(limit: number): ReadFailure {
  return new ReadFailure(
    `The body is over the size limit of ${megabytes(limit)}. Download it and store it with \`elo-audit import\`.`,
  );
}

/**
 * Undoes a Content-Encoding. Unlike `fetch`, it refuses a compressed stream that ends early. An archive's header may
 * be missing or untrue, so the bytes have the last word.
 */
export async function decode(body: Buffer, encoding: string | undefined, limit: number): Promise<Buffer> {
  const name = encoding?.trim().toLowerCase() ?? "";
  const decoder = body.subarray(0, 4).equals(ZSTD_START) ? unzstd : DECODERS.get(name);
  if (!decoder && (["", "identity", "none", "false", "utf-8"].includes(name) || isUtf8(body))) return body;
  if (!decoder) throw new ReadFailure("The body is compressed in a way that was not asked for.");
  return decoder(body, { maxOutputLength: limit }).catch((error) => {
    if (error instanceof ReadFailure || codeOf(error) === "ERR_BUFFER_TOO_LARGE") throw tooLarge(limit);
    if (isUtf8(body)) return body;
    throw new ReadFailure("The compressed body is damaged or cut off. Try again later.", { passing: true });
  });
}
