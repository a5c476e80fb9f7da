import { EloAuditError } from "../base/errors.ts";
import type { NetworkOptions } from "../capture/options.ts";
import { isPlaceholder } from "../snapshots/address.ts";
import type { Reading } from "../snapshots/reading.ts";
import { auditNames, eachAudit, type LoadedAudit, loadAudit } from "./audits.ts";
import type { BuildOptions, BuildResult, BuiltAudit } from "./build.ts";
import { Workspace } from "./workspace.ts";

export interface RunOptions extends NetworkOptions, Pick<BuildOptions, "workspace" | "audits"> {}

/** While slower hosts are waited for: loads the builder, and extracts a post's text, or a board and the one before it. */
async function extractAhead({ store, contents }: Workspace, audits: LoadedAudit[], { url }: Reading): Promise<void> {
  await import("./build.ts");
  const [audit] = audits.filter(({ wholeSources }) => Object.values(wholeSources).some((source) => source.url === url));
  const [name, { columns, votes }] = Object.entries(audit!.wholeSources).find(([, source]) => source.url === url)!;
  const isPost = audit!.pieces.some(
    (piece) => piece.type === "block" && piece.kind === "claim" && piece.text.includes(`source: ${name}\n`),
  );
  if (votes) return;
  for (const id of store.ids(url).slice(isPost ? -1 : -2)) {
    const reading = store.reading(url, id);
    await (isPost ? contents.text(reading) : contents.boards(reading, columns));
  }
}

/** Reads every source again, once for all the audits that share it, and then builds. */
export async function runAudits(options: RunOptions = {}): Promise<BuildResult> {
  const workspace = new Workspace(options.workspace);
  const { root } = workspace;
  const errors: BuildResult["errors"] = [];
  const loaded = await eachAudit(auditNames(root, options.audits), errors, (name) => loadAudit(root, name));
  const audits = new Map(loaded.map((audit) => [audit.name, audit]));
  // A file that was imported with no address of its own cannot be read again.
  const sources = loaded
    .flatMap(({ wholeSources }) => Object.values(wholeSources))
    .filter(({ url }) => !isPlaceholder(url));
  // The build meets any fault again, and reports it.
  const onReading = (reading: Reading): void => void extractAhead(workspace, loaded, reading).catch(() => {});
  const outcomes = await workspace.read(sources, { ...options, onReading });
  const builder = new (await import("./build.ts")).Builder(workspace);
  const untried = new Map(outcomes.flatMap(({ url, reading, failure }) => (reading ? [] : [[url, failure]])));
  const build = async (name: string): Promise<BuiltAudit> => {
    const { file, wholeSources } = audits.get(name)!;
    const refusals = Object.entries(wholeSources).flatMap(([source, { url }]) =>
      untried.has(url) ? [`${file}: ${source} (${url}) was not read: ${untried.get(url)}`] : [],
    );
    if (refusals.length > 0) throw new EloAuditError(refusals.join("\n"));
    return builder.build(name, { reread: true });
  };
  return { audits: await eachAudit([...audits.keys()], errors, build), errors };
}
