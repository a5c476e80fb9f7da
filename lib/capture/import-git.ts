import { existsSync, statSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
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
  commit: string;
  /** The author's date, which a rebase leaves alone. */
  time: Moment;
  /** From the top of the repository. */
  path: string;
  blob: string;
}

type Sized = Version & { size: number };

/** Many versions go to one call of git, since starting it costs more than reading a board. */
function batchesOf(versions: readonly Sized[]): Sized[][] {
  const batches: Sized[][] = [];
  let room = -1;
  for (const version of versions) {
    if (version.size > room) {
      batches.push([]);
      room = BYTES_A_CALL;
    }
    batches.at(-1)!.push(version);
    room -= version.size;
  }
  return batches;
}

/** One file's past in the git repository that holds it. */
class FileHistory {
  readonly #file: string;
  readonly #folder: string;

  constructor(file: string) {
    this.#file = file;
    // The file and its folder may have been deleted since.
    this.#folder = dirname(resolve(file));
    while (!existsSync(this.#folder)) this.#folder = dirname(this.#folder);
  }

  /** Oldest first, through renames. */
  async versions(): Promise<Version[]> {
    if (String(await this.#git(["rev-parse", "--is-shallow-repository"])).trim() === "true") {
      throw new EloAuditError(
        `${this.#file} is in a shallow clone, which misdates its oldest version. Run \`git fetch --unshallow\` there.`,
      );
    }
    const log = await this.#git([...LOG, "--", relative(this.#folder, this.#file)]);
    const versions: Version[] = [];
    for (const [, commit, seconds, mode, blob, moved, path] of String(log).matchAll(LOG_ENTRY)) {
      const time = instantOf(new Date(Number(seconds) * 1000));
      // Other modes are deletions, links and submodules.
      if (mode!.startsWith("100")) versions.push({ commit: commit!, time, path: path!, blob: blob! });
      // Git follows a copy back to a file that only resembles this one, which is another board.
      if (moved === "C") break;
    }
    return versions.reverse();
  }

  async *contents(versions: readonly Version[]): AsyncGenerator<[Version, Buffer]> {
    const sizes = String(await this.#catFile("--batch-check=%(objectsize)", versions)).split("\n");
    const sized = versions.map((version, index): Sized => {
      const size = Number(sizes[index]);
      if (size <= LARGEST_BODY) return { ...version, size };
      const fault = Number.isNaN(size) ? "missing from this clone" : `over the limit of ${megabytes(LARGEST_BODY)}`;
      throw new EloAuditError(`${version.path} in commit ${version.commit} is ${fault}.`);
    });
    for (const batch of batchesOf(sized)) {
      // With an empty format, each blob stands between two line ends.
      let unread = await this.#catFile("--batch=", batch);
      for (const version of batch) {
        yield [version, unread.subarray(1, version.size + 1)];
        unread = unread.subarray(version.size + 2);
      }
    }
  }

  #catFile(mode: string, versions: readonly Version[]): Promise<Buffer> {
    return this.#git(["cat-file", mode], versions.map(({ blob }) => `${blob}\n`).join(""));
  }

  async #git(args: string[], input = ""): Promise<Buffer> {
    const { output, fault } = await runGit(args, { cwd: this.#folder, input });
    if (fault === null) return output;
    throw new EloAuditError(
      `Git cannot give the history of ${this.#file}: ${fault}. Name a committed file in a clone.`,
    );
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

function faultOf({ time }: Version, body: Buffer): string | null {
  if (time > instantOf(new Date())) return "is dated in the future";
  if (body.length === 0) return "is empty";
  return body.subarray(0, 30).includes("version https://git-lfs") ? "is only a Git LFS pointer" : null;
}

/** Stores every committed version of a file, each at the time of its commit. A second call adds only new commits. */
export async function importGit(store: Store, file: string, options: GitImportOptions): Promise<GitImport> {
  const url = normalAddress(options.url);
  const path = namedPath(store.workspace, file);
  refuseFolder(file, statSync(path, { throwIfNoEntry: false }));
  const history = new FileHistory(path);
  // Of commits in one second the last stands, and storing the others again would replace it.
  const versions = [...new Map((await history.versions()).map((version) => [version.time, version])).values()];
  if (versions.length === 0) throw new EloAuditError(`${file} is in no commit. Check the path and the branch.`);
  const held = store.ids(url);
  const { readings, skipped }: GitImport = { readings: [], skipped: [] };
  for await (const [version, body] of history.contents(versions)) {
    options.onProgress?.(`Importing version ${readings.length + skipped.length + 1} of ${versions.length}`);
    const where = `${version.path} in commit ${version.commit}`;
    const fault = faultOf(version, body);
    if (fault) {
      skipped.push(`${where} ${fault}`);
      continue;
    }
    const note = options.note ? `${options.note}: ${where}` : where;
    const parts = [savedPart(url, body)];
    readings.push(store.addOnce({ url, origin: "git", observed: version.time, note, failure: null, parts }, held));
  }
  return { readings, skipped };
}
