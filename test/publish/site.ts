import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { load } from "cheerio";
import { publishSite } from "../../lib/publish/publish.ts";
import { verify } from "../../lib/publish/verify.ts";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

/** A workspace, with ways to publish it to `site` and to look at that as a visitor, a snooper or a forger would. */
export function withSite(folder) {
  const files = () =>
    readdirSync(join(folder.path, "site"), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(folder.path, join(entry.parentPath, entry.name)));
  return {
    ...folder,
    files,
    publish: (options = {}) => publishSite("site", { workspace: folder.path, ...options }),
    differences: async () => (await verify(join(folder.path, "site"))).differences.join("\n"),
    holding: (words) => files().filter((file) => readFileSync(join(folder.path, file), "utf8").includes(words)),
    visible: (path) =>
      load(folder.read(`site/${path}`))("body :not(script)")
        .filter(":is(nav, blockquote, main)")
        .text(),
    /** Edits files, and renews every hash. With `claim`, it also edits what the records say of the tool that wrote them. */
    forge(paths, edit, claim = (text) => text) {
      const renewed = new Map();
      const unslotted = (text) => text.replace(/^(<!--(?:head|navigation)-->).*$/gm, "$1");
      const rewrite = (path, change) => {
        const before = folder.read(path);
        const after = change(before).replace(/[0-9a-f]{64}/g, (hash) => renewed.get(hash) ?? hash);
        renewed.set(sha256(before), sha256(after)).set(sha256(unslotted(before)), sha256(unslotted(after)));
        folder.write(path, after);
        return after !== before;
      };
      const records = [...files().filter((file) => file.endsWith("evidence.json")), "site/site.json"];
      const changed = paths.filter((path) => !records.includes(path) && rewrite(path, edit));
      for (const path of records) {
        if (paths.includes(path) && edit(folder.read(path)) !== folder.read(path)) changed.push(path);
        rewrite(path, (text) => claim(paths.includes(path) ? edit(text) : text));
      }
      if (changed.length === 0) throw new Error(`Nothing was forged in ${paths}`);
    },
  };
}

export const asAnotherBuild = (text) =>
  text.replace(/"tool": ".*"/, '"tool": "0.0.9"').replace(/"build": ".*"/, '"build": "other"');
