import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { is } from "valibot";
import { dayOf } from "../../base/days.ts";
import { EloAuditError, messageOf, UnusableError } from "../../base/errors.ts";
import { canNameFolder } from "../../base/files.ts";
import type { Board } from "../../boards/board.ts";
import { isOverall, slugOf } from "../../boards/mapping/names.ts";
import { pickBoard } from "../../boards/pick-board.ts";
import type { NetworkOptions } from "../../capture/options.ts";
import { identifier } from "../../notebook/front-matter.ts";
import { profileFor } from "../../profiles/match.ts";
import type { Reading } from "../../snapshots/reading.ts";
import { type BuildResult, buildIn } from "../build.ts";
import { parseRef } from "../refs.ts";
import { type InWorkspace, Workspace } from "../workspace.ts";
import { type AuditText, auditText, type DraftSource } from "./audit-text.ts";
import { gather, type Input } from "./gather.ts";
import { type DraftBoard, partOf } from "./pools.ts";

export interface BoardInput extends Input {
  /** Picks one board of a page's several. */
  board?: string | undefined;
}

export interface DraftOptions extends NetworkOptions, InWorkspace {
  post: Input;
  boards?: readonly BoardInput[] | undefined;
  /** By default, the last part of the post's address or file name. */
  name?: string | undefined;
}

export interface Draft extends Omit<AuditText, "text"> {
  name: string;
  /** From the workspace. */
  file: string;
}

/** Names that say nothing, or that `build` passes over. */
const UNFIT_NAME = /^(?:readme|index|\d*)$/i;

const canNameAudit = (name: string): boolean => canNameFolder(name) && !UNFIT_NAME.test(name);

/** A stored reading may have needed a browser too, and so will the next. */
const isRendered = ({ origin }: Reading): boolean => origin === "rendered";

function nameFor({ ref, url }: Input): string {
  const parsed = parseRef(url ?? ref);
  const { hostname, pathname } = "url" in parsed ? new URL(parsed.url) : { hostname: "audit", pathname: parsed.file };
  const stem = slugOf(parse(pathname).base.replace(/\.[a-z]+$/i, "")).slice(0, 80);
  return canNameAudit(stem) ? stem : slugOf(`${hostname} ${stem}`);
}

function pick(boards: Board[], { ref, board }: BoardInput): Board {
  try {
    return pickBoard(boards, board ?? null, ref);
  } catch (error) {
    // Here --board is the page, and another option picks among its boards.
    throw new EloAuditError(messageOf(error).replace(/--board, or .* an audit/, "--board-name"));
  }
}

/** Reports call a board by this name: "arena-text". */
function sourceName(words: string, taken: readonly string[]): string {
  const stem = slugOf(words).slice(0, 40);
  const name = is(identifier, stem) && stem !== "post" ? stem : "leaderboard";
  return taken.includes(name) ? `${name}-${taken.length}` : name;
}

async function draftBoard(
  workspace: Workspace,
  reading: Reading,
  input: BoardInput,
  taken: string[],
): Promise<DraftBoard> {
  const { contents, profiles } = workspace;
  const onPage = await contents.boards(reading, undefined);
  const board = pick(onPage, input);
  const site = profileFor(profiles, reading.url)?.name ?? "";
  const title = await contents.text(reading).then(
    (text) => text.title,
    (error) => (error instanceof UnusableError ? null : Promise.reject(error)),
  );
  const source = sourceName(`${site.replace(/'s .*/, "")} ${isOverall(board.name) ? "" : board.name}`, taken);
  const label = [reading.url, site, title, board.name].join(" ");
  const undated = "file" in parseRef(input.ref) && input.at === undefined && board.date === null;
  const part = partOf(reading.url, board.name, onPage.length > 1);
  return { source, board, label, part, guessedDay: undated ? dayOf(reading.observed) : null };
}

async function writeDraft(workspace: Workspace, options: DraftOptions): Promise<Draft> {
  const { post, boards: inputs = [], name = nameFor(post), ...network } = options;
  if (!canNameAudit(name))
    throw new EloAuditError(`"${name}" cannot name an audit. Use a word or two of letters, digits and hyphens.`, 2);
  const file = `audits/${name}.md`;
  const path = join(workspace.root, file);
  if (existsSync(path))
    throw new EloAuditError(
      `${file} already exists. Choose another name with --name, or update it: elo-audit run ${name}`,
    );
  const [postReading, ...readings] = await gather(workspace, [post, ...inputs], network);
  const text = await workspace.contents.text(postReading!);
  const sources: DraftSource[] = [{ name: "post", url: postReading!.url, render: isRendered(postReading!) }];
  const boards: DraftBoard[] = [];
  for (const [index, input] of inputs.entries()) {
    const given = await draftBoard(
      workspace,
      readings[index]!,
      input,
      sources.map((source) => source.name),
    );
    boards.push(given);
    sources.push({
      name: given.source,
      url: readings[index]!.url,
      board: input.board && given.board.name,
      render: isRendered(readings[index]!),
    });
  }
  const { text: audit, ...counts } = auditText(text, sources, boards);
  mkdirSync(join(workspace.root, "audits"), { recursive: true });
  writeFileSync(path, audit, { flag: "wx" });
  return { name, file, ...counts };
}

/** Snapshots a post and its boards, writes an audit with a block for each claim, and builds it. It overwrites none. */
export async function draftAudit(options: DraftOptions): Promise<BuildResult & { draft: Draft }> {
  const workspace = new Workspace(options.workspace);
  const draft = await writeDraft(workspace, options);
  return { draft, ...(await buildIn(workspace, { audits: [draft.name] })) };
}
