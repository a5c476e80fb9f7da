import { existsSync, statSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { groupBy } from "../base/collections.ts";
import { instantOf, type Moment } from "../base/days.ts";
import { EloAuditError } from "../base/errors.ts";
import { megabytes, refuseFolder } from "../base/files.ts";
import { runGit } from "../base/git.ts";
import { normalAddress } from "../snapshots/address.ts";
import { LARGEST_BODY, type Reading } from "../snapshots/reading.ts";
import { namedPath, type Store } from "../snapshots/store.ts";
import { savedPart } from "./part.ts";

const BYTES_A_CALL = 2 ** 25;

// Spelled out in full, so that no setting of the user's or the repository's changes the output or runs a program.
const LOG = [
  ...["log", "--follow", "--root", "--topo-order", "-c", "--raw", "--no-abbrev", "-z", "--format=%H %at"],
  ...["--no-color", "--no-show-signature", "--no-ext-diff", "--no-textconv", "--no-relative"],
];
/** A commit and its time; the modes, blobs and status of the file in it; the file's name, after its old one if any. */
const LOG_ENTRY =
  /(\w{40,}) (\d+)[\0\n]+:+(?:\d{6} )+(\d{6}) (?:\w{40,} )+(\w{40,}) (?:([RC])\d+\0[^\0]+|[A-Z]+)\0([^\0]+)\0/g;

interface Version {
  /** Its path from the top of the repository, and its commit. */
  where: string;
  /** The author's date, which a rebase leaves alone. */
  time: Moment;
  blob: string;
}

type Git = (args: string[], input?: string) => Promise<Buffer>;

/** The nearest folder above a file that still exists: both may have been deleted since they were committed. */
function folderOf(file: string): string {
  const folder = dirname(resolve(file));
  return existsSync(folder) ? folder : folderOf(folder);
}

/** Oldest first, through renames. */
function versionsIn(log: string): Version[] {
  const versions: Version[] = [];
  for (const [, commit, seconds, mode, blob, moved, path] of log.matchAll(LOG_ENTRY)) {
    const time = instantOf(new Date(Number(seconds) * 1000));
    // Other modes are deletions, links and submodules.
    if (mode!.startsWith("100")) versions.push({ where: `${path} in commit ${commit}`, time, blob: blob! });
    // Git follows a copy back to a file that only resembles this one, which is another board.
    if (moved === "C") break;
  }
  // Of commits in one second the last stands, and storing the others again would replace it.
  return [...new Map(versions.reverse().map((version) => [version.time, version])).values()];
}

async function* contentsOf(versions: readonly Version[], git: Git): AsyncGenerator<[Version, Buffer]> {
  const blobsOf = (some: readonly Version[]): string => some.map(({ blob }) => `${blob}\n`).join("");
  const sizes = String(await git(["cat-file", "--batch-check=%(objectsize)"], blobsOf(versions))).split("\n");
  let total = 0;
  const sized = versions.map((version, index) => {
    const size = Number(sizes[index]);
    total += size;
    if (size <= LARGEST_BODY) return { ...version, size, total };
    const fault = Number.isNaN(size) ? "missing from this clone" : `over the limit of ${megabytes(LARGEST_BODY)}`;
    throw new EloAuditError(`${version.where} is ${fault}.`);
  });
  // Many versions go to one call of git, since starting it costs more than reading a board.
  for (const batch of groupBy(sized, ({ total }) => Math.floor(total / BYTES_A_CALL)).values()) {
    // With an empty format, each blob stands between two line ends.
    let unread = await git(["cat-file", "--batch="], blobsOf(batch));
    for (const version of batch) {
      yield [version, unread.subarray(1, version.size + 1)];
      unread = unread.subarray(version.size + 2);
    }
  }
}

export interface GitImportOptions {
  /** The address that the file is a copy of. */
  url: string;
  /** Whose repository it is. Reports print it, before the commit. */
  note?: string | undefined;
  onProgress?: ((text: string) => void) | undefined;
}

export interface GitImport {
  /** One for each version, oldest first, whether it was stored now or before. */
  readings: Reading[];
  /** Each version that was left out, and why. */
  skipped: string[];
}

function faultOf(time: Moment, body: Buffer): string | null {
  if (time > instantOf(new Date())) return "is dated in the future";
  if (body.length === 0) return "is empty";
  return body.subarray(0, 30).includes("version https://git-lfs") ? "is only a Git LFS pointer" : null;
}

/** Stores every committed version of a file, each at the time of its commit. A second call adds only new commits. */
export async function importGit(store: Store, file: string, options: GitImportOptions): Promise<GitImport> {
  const url = normalAddress(options.url);
  const path = namedPath(store.workspace, file);
  refuseFolder(file, statSync(path, { throwIfNoEntry: false }));
  const cwd = folderOf(path);
  const git: Git = async (args, input) => {
    const { output, fault } = await runGit(args, { cwd, input });
    if (fault === null) return output;
    throw new EloAuditError(`Git cannot give the history of ${path}: ${fault}. Name a committed file in a clone.`);
  };
  if (String(await git(["rev-parse", "--is-shallow-repository"])).trim() === "true") {
    const fix = "Run `git fetch --unshallow` there.";
    throw new EloAuditError(`${path} is in a shallow clone, which misdates its oldest version. ${fix}`);
  }
  const versions = versionsIn(String(await git([...LOG, "--", relative(cwd, path)])));
  if (versions.length === 0) throw new EloAuditError(`${file} is in no commit. Check the path and the branch.`);
  const held = store.ids(url);
  const { readings, skipped }: GitImport = { readings: [], skipped: [] };
  for await (const [{ where, time: observed }, body] of contentsOf(versions, git)) {
    options.onProgress?.(`Importing version ${readings.length + skipped.length + 1} of ${versions.length}`);
    const note = options.note ? `${options.note}: ${where}` : where;
    const fault = faultOf(observed, body);
    if (fault) skipped.push(`${where} ${fault}`);
    else readings.push(store.addOnce({ url, origin: "git", observed, note, parts: [savedPart(url, body)] }, held));
  }
  return { readings, skipped };
}
