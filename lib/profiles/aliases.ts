import { join } from "node:path";
import * as v from "valibot";
import { EloAuditError } from "../base/errors.ts";
import { readIfPresent, writeAtomically } from "../base/files.ts";
import { parseYaml } from "../base/yaml.ts";
import { profileFor } from "./match.ts";
import type { Profile } from "./profile.ts";

export const ALIASES_FILE = "sources/aliases.yaml";

const HEADING = "# Under a board's address, each spelling or former name, and the row that it stands for.\n";
const name = v.pipe(v.union([v.string(), v.number()]), v.transform(String));
const ALIASES = v.nullable(v.record(v.pipe(v.string(), v.url()), v.record(v.string(), name)));

/** By a board's address, and then by spelling. */
function readAliases(workspace: string): Record<string, Record<string, string>> {
  const text = readIfPresent(join(workspace, ALIASES_FILE))?.toString() ?? "";
  const { success, output, issues } = v.safeParse(ALIASES, parseYaml(text, ALIASES_FILE));
  if (success) return output ?? {};
  const place = v.getDotPath(issues[0]) ?? "its top";
  throw new EloAuditError(`${ALIASES_FILE} is wrong at ${place}. Under each board's address, write "spelling: row".`);
}

/** Puts first, for each address with aliases, the profile that it would have had, with those aliases. */
export function withAliases(profiles: Profile[], workspace: string): Profile[] {
  const aliased = Object.entries(readAliases(workspace)).map(([url, aliases]): Profile => {
    const profile = profileFor(profiles, url);
    const { hostname } = new URL(url);
    return { name: hostname, ...profile, match: [], address: url, aliases: { ...profile?.aliases, ...aliases } };
  });
  return [...aliased, ...profiles];
}

export function recordAlias(workspace: string, url: string, spelling: string, row: string): void {
  const aliases = readAliases(workspace);
  aliases[url] = { ...aliases[url], [spelling]: row };
  const lines = Object.entries(aliases).flatMap(([address, rows]) => [
    `${JSON.stringify(address)}:`,
    ...Object.entries(rows).map((pair) => `  ${pair.map((text) => JSON.stringify(text)).join(": ")}`),
  ]);
  writeAtomically(join(workspace, ALIASES_FILE), `${HEADING}${lines.join("\n")}\n`, { durable: true });
}
