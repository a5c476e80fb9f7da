import { readFileSync } from "node:fs";
import { join } from "node:path";
import { listFolder } from "../base/files.ts";
import { packaged } from "../base/package.ts";
import { parseYaml } from "../base/yaml.ts";
import { ALIASES_FILE, withAliases } from "./aliases.ts";
import type { Profile } from "./profile.ts";
import { checkProfile } from "./schema.ts";

function profilesIn(folder: string): Profile[] {
  return listFolder(folder)
    .filter((name) => /\.ya?ml$/i.test(name) && `sources/${name}` !== ALIASES_FILE)
    .map((name) => {
      const file = `sources/${name}`;
      return checkProfile(parseYaml(readFileSync(join(folder, name), "utf8"), file), file);
    });
}

/** The workspace's own profiles, which come first and so win, then those that ship with the package. */
export function loadProfiles(workspace?: string): Profile[] {
  const builtIn = profilesIn(packaged("sources"));
  if (workspace === undefined) return builtIn;
  // A workspace may be a stranger's, so it cannot set robots.txt aside.
  const own = profilesIn(join(workspace, "sources")).map(({ documentedApi: _claimed, ...profile }) => profile);
  return withAliases([...own, ...builtIn], workspace);
}
