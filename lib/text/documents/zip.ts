import { Unzip, UnzipInflate } from "fflate";
import { messageOf, UnusableError } from "../../base/errors.ts";
import { LARGEST_UNPACKED_MB } from "../decode.ts";

/** Deflate gives at most about a thousand bytes for one, so a step this long cannot run far past the limit. */
const STEP = 16_384;
const MOST_FILES = 5000;

/** The files of a zip archive. Their bytes are counted as they come, since the sizes that it states may be false. */
export function unzipped(bytes: Uint8Array, label: string): Map<string, Buffer> {
  const files = new Map<string, Buffer>();
  let [size, opened] = [0, 0];
  const archive = new Unzip((file) => {
    if (file.name.endsWith("/") || /^__MACOSX\/|\/(?:media|printerSettings)\//.test(file.name)) return;
    if (++opened > MOST_FILES) throw new Error(`it holds over the limit of ${MOST_FILES} files`);
    const chunks: Uint8Array[] = [];
    file.ondata = (error, chunk, final) => {
      if (error) throw error;
      size += chunk.length;
      if (Math.max(size, file.originalSize ?? 0) > LARGEST_UNPACKED_MB * 2 ** 20)
        throw new Error(`it unpacks to over the limit of ${LARGEST_UNPACKED_MB} MB`);
      chunks.push(chunk);
      if (final) files.set(file.name, Buffer.concat(chunks));
    };
    file.start();
  });
  archive.register(UnzipInflate);
  try {
    for (let at = 0; at < bytes.length; at += STEP)
      archive.push(bytes.subarray(at, at + STEP), at + STEP >= bytes.length);
    if (files.size === 0 || files.size < opened) throw new Error("it is empty or cut short");
    return files;
  } catch (error) {
    throw new UnusableError(label, `the workbook or zip archive cannot be read (${messageOf(error)}).`);
  }
}
