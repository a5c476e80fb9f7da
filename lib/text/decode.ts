import { pipeline } from "node:stream";
import { gunzipSync } from "node:zlib";
import { DecodeStream, decodeBuffer, type SnifferOptions } from "encoding-sniffer";
import { codeOf, UnusableError } from "../base/errors.ts";

export const LARGEST_UNPACKED_MB = 256;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** A body's bytes, out of their gzip wrapping if they have one. */
export function unpacked(body: Uint8Array, label: string): Uint8Array {
  if (!isGzip(body)) return body;
  try {
    return gunzipSync(body, { maxOutputLength: LARGEST_UNPACKED_MB * 2 ** 20, chunkSize: 1 << 20 });
  } catch (error) {
    const tooLarge = codeOf(error) === "ERR_BUFFER_TOO_LARGE";
    const fault = tooLarge ? `unpacks to over the limit of ${LARGEST_UNPACKED_MB} MB` : "is damaged. Save it again";
    throw new UnusableError(label, `the gzip file ${fault}.`);
  }
}

const optionsFor = (contentType: string | null): SnifferOptions => ({
  transportLayerEncodingLabel: /charset="?([\w-]+)/i.exec(contentType ?? "")?.[1] ?? "",
  defaultEncoding: "utf-8",
});

/** As a browser reads bytes, but with UTF-8 as the default. */
export function decodeText({ buffer, byteOffset, length }: Uint8Array, contentType: string | null): string {
  return decodeBuffer(Buffer.from(buffer, byteOffset, length), optionsFor(contentType));
}

/** The same for a stream of data, in which only a byte-order mark counts: a `<meta>` tag would be part of some cell. */
export function decodeStream(
  chunks: AsyncIterable<Uint8Array>,
  contentType: string | null = null,
): AsyncIterableIterator<string> {
  const decoder = new DecodeStream({ ...optionsFor(contentType), maxBytes: 4 });
  // A fault in the source comes out of the iteration.
  return pipeline(chunks, decoder, () => {})[Symbol.asyncIterator]();
}

/** Why decoded bytes are no text, or null. */
export function whyBinary(text: string): string | null {
  if (text.startsWith("PK\u0003\u0004")) return "it is a workbook or a zip archive. Save the sheet as CSV.";
  if (text.startsWith("\ufffd\ufffd\u0011")) return "it is an old Office file. Save it as XLSX or CSV.";
  return text.slice(0, 1000).includes("\0") ? "it is not text. Save it as UTF-8 text, CSV, JSON or HTML." : null;
}
