import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { unique } from "../base/collections.ts";
import { EloAuditError, expected } from "../base/errors.ts";
import { canNameFolder, listFolder } from "../base/files.ts";
import { didYouMean } from "../base/nearest.ts";
import { type Audit, readAudit } from "../notebook/audit.ts";
import type { SourceEntry } from "../notebook/front-matter.ts";
import { withoutSecrets } from "../snapshots/address.ts";

const LARGEST_AUDIT_MB = 2;

/** Each audit's file, by its name. A README in the folder is not one. */
export function auditFiles(root: string): Map<string, string> {
  const files = listFolder(join(root, "audits")).filter((file) => /^(?!readme\.md$).*\.md$/i.test(file));
  return new Map(files.map((file) => [file.slice(0, -3), `audits/${file}`]));
}

/** An audit's name, from that or its path. */
export function auditName(written: string): string {
  return basename(written).replace(/\.md$/i, "");
}

/** The audits asked for, by name or path, or all of them. */
export function auditNames(root: string, wanted: readonly string[] = []): string[] {
  const all = [...auditFiles(root).keys()];
  if (all.length === 0)
    throw new EloAuditError("There are no audits in audits/. Draft one from a post, or try the demo.");
  const names = wanted.map(auditName);
  const unknown = names.find((name) => !all.includes(name));
  if (unknown !== undefined)
    throw new EloAuditError(`There is no audit audits/${unknown}.md.${didYouMean(unknown, all)}`);
  return names.length > 0 ? unique(names) : all;
}

/** Addresses that differ only in what is hidden stay apart: the second has `hidden2`. */
export function withSecretsHidden(text: string): string {
  const alike = new Map<string, string[]>();
  return text.replace(/https?:\/\/[^\s"'<>]+/gi, (address) => {
    const hidden = withoutSecrets(address);
    if (hidden === address) return address;
    const others = unique([...(alike.get(hidden) ?? []), address]);
    alike.set(hidden, others);
    return others[0] === address ? hidden : hidden.replace("=hidden", `=hidden${others.indexOf(address) + 1}`);
  });
}

/** A code span, which is passed over, or the target of a link to an audit: `[words](other.md#part)`. */
const AUDIT_LINK = /(`+).*?\1|(?<=\]\(|^ {0,3}\[[^\]^\n]{1,200}\]: {1,9})(?:\.\/)?([^\s()<>/:#]+)\.md(?=[\s)#]|$)/gim;

/** The audits that it links to. */
export function linksOf({ pieces }: Audit): { name: string; line: number }[] {
  return pieces.flatMap((piece) => {
    if (piece.type !== "markdown" || !mayHoldLinks(piece)) return [];
    const lineAt = (index: number): number => piece.line + piece.text.slice(0, index).split("\n").length - 1;
    const links = [...piece.text.matchAll(AUDIT_LINK)];
    return links.flatMap(({ 2: name, index }) => (name ? { name: percentDecode(name), line: lineAt(index) } : []));
  });
}

/** Text that is not prose is code, or the definitions of links. */
function mayHoldLinks({ text, prose }: { text: string; prose: boolean }): boolean {
  return /\.md/i.test(text) && (prose || !/```|~~~|^ {4}/m.test(text));
}

/** From an edition's folder, a link to an audit leads to that audit's latest edition. */
export function withLinksResolved(audit: Audit): Audit {
  const resolve = (found: string, _: string, name?: string): string => (name ? `../../${name}/index.html` : found);
  const pieces = audit.pieces.map((piece) =>
    piece.type === "markdown" && mayHoldLinks(piece)
      ? { ...piece, text: piece.text.replace(AUDIT_LINK, resolve) }
      : piece,
  );
  return { ...audit, pieces };
}

/** An audit as others may see it: no address in it holds a secret. */
export interface LoadedAudit extends Audit {
  /** Its sources with their whole addresses, by name. */
  wholeSources: Record<string, SourceEntry>;
  /** The whole address behind each one that it shows. */
  wholeAddresses: Map<string, string>;
}

export async function loadAudit(root: string, name: string, files = auditFiles(root)): Promise<LoadedAudit> {
  const file = files.get(name) ?? `audits/${name}.md`;
  if (!canNameFolder(name)) {
    throw new EloAuditError(`${file}: the name cannot be a folder on every system. Use letters, digits and hyphens.`);
  }
  // A link in a stranger's workspace could otherwise put any file of yours into a report.
  const path = realpathSync.native(join(root, file));
  if (!path.startsWith(join(realpathSync.native(root), sep)))
    throw new EloAuditError(`${file} is a link that leaves the workspace.`);
  if (statSync(path).size > LARGEST_AUDIT_MB * 2 ** 20)
    throw new EloAuditError(`${file} is over the limit of ${LARGEST_AUDIT_MB} MB.`);
  const text = readFileSync(path, "utf8");
  const unreadable = text.split("\n").findIndex((line) => /[\ufffd\0]/.test(line));
  if (unreadable >= 0) throw new EloAuditError(`${file}:${unreadable + 1}: the file is not UTF-8. Save it as UTF-8.`);
  const whole = await readAudit(name, text);
  const shown = withSecretsHidden(whole.text);
  // What is built is the text that is stored, so nothing private can shape the report.
  const audit = shown === text ? whole : await readAudit(name, shown);
  const broken = linksOf(audit).find((link) => !files.has(link.name));
  if (broken) {
    const hint = didYouMean(broken.name, [...files.keys()]);
    throw new EloAuditError(`${file}:${broken.line}: it links to ${broken.name}.md, which is not in audits/.${hint}`);
  }
  const wholeSources = whole.head.sources;
  const wholeAddresses = new Map(
    Object.entries(audit.head.sources).map(([name, { url }]) => [url, wholeSources[name]!.url]),
  );
  return { ...audit, file, wholeSources, wholeAddresses, todo: whole.todo };
}

export interface AuditError {
  name: string;
  message: string;
}

/** Does `work` for each name, and sets aside those that fail with a fault of their own. */
export async function eachAudit<Result>(
  names: readonly string[],
  errors: AuditError[],
  work: (name: string, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const [index, name] of names.entries()) {
    try {
      results.push(await work(name, index));
    } catch (error) {
      errors.push({ name, message: expected(error).message });
    }
  }
  return results;
}
