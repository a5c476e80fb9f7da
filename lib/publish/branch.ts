import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { EloAuditError } from "../base/errors.ts";
import { type GitCall, runGit } from "../base/git.ts";
import { type Published, publishSite, type SiteOptions } from "./publish.ts";

export interface BranchOptions extends SiteOptions {
  /** Sends the branch to the remote, after catching up with it. Without this, nothing leaves the machine. */
  push?: boolean | undefined;
  /** `origin` unless given. */
  remote?: string | undefined;
}

export interface Committed extends Published {
  /** Null when the site is as it was. */
  commit: string | null;
}

/** Commits the site to a branch through an index of its own, so the working tree and the index are left alone. */
export async function publishBranch(branch: string, options: BranchOptions = {}): Promise<Committed> {
  const { push, remote = "origin" } = options;
  const here = { cwd: resolve(options.workspace ?? ".") };
  const [ref, remoteRef] = [`refs/heads/${branch}`, `refs/remotes/${remote}/${branch}`];

  async function git(args: string[], call: GitCall = here): Promise<string> {
    const { output, fault } = await runGit(args, call);
    if (fault === null) return output.toString().trim();
    throw new EloAuditError(`Cannot publish to the branch ${branch}: git says "${fault}".`);
  }
  /** For a command whose failure is an answer: null. */
  const ask = (...args: string[]): Promise<string | null> => git(args).catch(() => null);

  const gitFolder = await git(["rev-parse", "--absolute-git-dir"]);
  if (branch.startsWith("-") || remote.startsWith("-") || (await ask("check-ref-format", ref)) === null)
    throw new EloAuditError(`"${branch}" on "${remote}" is not a name that git allows. Try gh-pages.`, 2);
  if ((await git(["worktree", "list", "--porcelain"])).split("\n").includes(`branch ${ref}`))
    throw new EloAuditError(`The branch ${branch} is checked out. Publish to a branch of its own, such as gh-pages.`);
  if (push && (await git(["ls-remote", remote, ref]))) await git(["fetch", remote, `+${ref}:${remoteRef}`]);

  // It builds on the branch's own commit, or on the remote's where that is ahead.
  const local = await ask("rev-parse", "--verify", "--quiet", ref);
  const theirs = await ask("rev-parse", "--verify", "--quiet", remoteRef);
  let parent = local ?? theirs;
  if (local && theirs) {
    const base = await ask("merge-base", local, theirs);
    if (base === local) parent = theirs;
    else if (base !== theirs) {
      const fix = `To start again from the remote's: git branch -D ${branch}`;
      throw new EloAuditError(`The branch ${branch} and ${remote}/${branch} have diverged. ${fix}`);
    }
  }

  const scratch = mkdtempSync(join(tmpdir(), "elo-audit-"));
  try {
    const site = join(scratch, "site");
    mkdirSync(site);
    const env = { GIT_DIR: gitFolder, GIT_WORK_TREE: site, GIT_INDEX_FILE: join(scratch, "index") };
    const verbatim = ["-c", "core.autocrlf=false", "-c", "core.sparseCheckout=false"];
    const inSite = (...args: string[]): Promise<string> => git([...verbatim, ...args], { cwd: site, env });
    if (parent) await inSite("read-tree", "--reset", "-u", parent);
    const published = await publishSite(site, options);
    await inSite("add", "--all", "--force", ".");
    const tree = await inSite("write-tree");
    const unchanged = parent !== null && tree === (await git(["rev-parse", `${parent}^{tree}`]));
    const message = ["Publish the site", "", ...published.added.map(({ folder }) => folder)].join("\n").trim();
    const commit = unchanged
      ? null
      : await git(["commit-tree", tree, ...(parent ? ["-p", parent] : []), "-m", message]);
    // Naming the old value makes a second publisher fail, where it would otherwise drop this commit.
    await git(["update-ref", ref, (commit ?? parent)!, local ?? ""]);
    if (push) await git(["push", remote, `${ref}:${ref}`]);
    return { ...published, commit };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
