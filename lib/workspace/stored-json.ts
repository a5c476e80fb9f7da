import * as v from "valibot";
import { EloAuditError, messageOf } from "../base/errors.ts";
import { PLAIN_NAME } from "../base/files.ts";
import { isEditionName } from "../report/edition-name.ts";
import { RESTORE } from "../snapshots/reading.ts";

/** A file of ours that cannot be read, and is not merely from a later release. */
export class DamagedError extends EloAuditError {}

export const plainNameSchema: v.GenericSchema<string> = v.pipe(v.string(), v.regex(PLAIN_NAME));
export const editionNameSchema: v.GenericSchema<string> = v.pipe(v.string(), v.check(isEditionName));
export const hashSchema: v.GenericSchema<string> = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));

/** Reads a versioned file of ours, and says whether it is damaged or only too new. `upgrade` reshapes format 1. */
export function parseStored<Stored>(
  text: string,
  path: string,
  version: number,
  shape: v.GenericSchema,
  upgrade?: (first: never) => unknown,
): Stored {
  const damaged = (cause: string): EloAuditError => new DamagedError(`${path} is damaged: ${cause}. ${RESTORE}`);
  let data: Stored & { version: number };
  try {
    data = JSON.parse(text);
    if (upgrade && data?.version === 1) data = upgrade(data as never) as typeof data;
  } catch (error) {
    throw damaged(messageOf(error));
  }
  if (data?.version > version) {
    throw new EloAuditError(`${path} has format version ${data.version}, from a later release. Upgrade elo-audit.`);
  }
  const { issues } = v.safeParse(shape, data, { abortEarly: true });
  if (issues) throw damaged(`${v.getDotPath(issues[0]) ?? "it"} is not as expected`);
  return data;
}
