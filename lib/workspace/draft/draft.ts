import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { EloAuditError, option } from "../../base/errors.ts";
import { canNameFolder } from "../../base/files.ts";
import { slugOf } from "../../boards/mapping/names.ts";
import { importFile } from "../../capture/import-file.ts";
import { type BuildResult, buildIn } from "../build.ts";
import { parseRef } from "../refs.ts";
import { Workspace } from "../workspace.ts";
import { type Article, articleOf } from "./article.ts";
import { type Input, openPost } from "./inputs.ts";
import { judgePost, type PostOptions } from "./judge-post.ts";

export interface DraftOptions extends PostOptions {
  post: Input;
  /** By default, the last part of the post's address or file name. */
  name?: string | undefined;
}

export interface Draft extends Omit<Article, "text"> {
  name: string;
  /** From the workspace. */
  file: string;
  /** Which boards were chosen, and which could not be found. */
  notices: string[];
}

/** Names that say nothing, or that `build` passes over. */
const UNFIT_NAME = /^(?:readme|index|\d*)$/i;

const canNameAudit = (name: string): boolean => canNameFolder(name) && !UNFIT_NAME.test(name);

function nameFor({ ref, url }: Input): string {
  const parsed = parseRef(url ?? ref);
  const { hostname, pathname } = "url" in parsed ? new URL(parsed.url) : { hostname: "audit", pathname: parsed.file };
  const stem = slugOf(parse(pathname).base.replace(/\.[a-z]+$/i, "")).slice(0, 80);
  return canNameAudit(stem) ? stem : slugOf(`${hostname} ${stem}`);
}

/** Snapshots a post and its boards, writes an audit with a block for each claim, and builds it. It overwrites none. */
export async function draftAudit(options: DraftOptions): Promise<BuildResult & { draft: Draft }> {
  const { name = nameFor(options.post) } = options;
  const workspace = new Workspace(options.workspace);
  if (!canNameAudit(name))
    throw new EloAuditError(`"${name}" cannot name an audit. Use a word or two of letters, digits and hyphens.`, 2);
  const file = `audits/${name}.md`;
  const path = join(workspace.root, file);
  const fix = `Choose another name with ${option("name")}, or read its sources again.`;
  if (existsSync(path)) throw new EloAuditError(`${file} already exists. ${fix}`);
  const post = await openPost(workspace, options.post, options);
  const judged = await judgePost(workspace, post.content, options);
  const { text, ...counts } = articleOf(post, judged);
  for (const { reading, file } of [post, ...judged.given]) {
    const { url, observed: at, note } = reading;
    if (file) importFile(workspace.store, file.path, { url, at, note: note ?? undefined });
  }
  mkdirSync(join(workspace.root, "audits"), { recursive: true });
  writeFileSync(path, text, { flag: "wx" });
  const draft = { name, file, ...counts, notices: judged.notices };
  return { draft, ...(await buildIn(workspace, { audits: [name] })) };
}
