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

interface Git {
  run(args: string[], call?: GitCall): Promise<string>;
  /** For a command whose failure is an answer: null. */
  ask(args: string[]): Promise<string | null>;
}

function gitIn(cwd: string, branch: string): Git {
  return {
    async run(args, call = { cwd }) {
      const { output, fault } = await runGit(args, call);
      if (fault === null) return output.toString().trim();
      throw new EloAuditError(`Cannot publish to the branch ${branch}: git says "${fault}".`);
    },
    async ask(args) {
      const { output, fault } = await runGit(args, { cwd });
      return fault === null ? output.toString().trim() : null;
    },
  };
}

/** The commit to build on: the branch's own, or the remote's where that is ahead. */
async function parentOf(
  git: Git,
  branch: string,
  remote: string,
): Promise<{ local: string | null; parent: string | null }> {
  const tip = (ref: string): Promise<string | null> => git.ask(["rev-parse", "--verify", "--quiet", ref]);
  const [local, theirs] = [await tip(`refs/heads/${branch}`), await tip(`refs/remotes/${remote}/${branch}`)];
  if (!local || !theirs) return { local, parent: local ?? theirs };
  const base = await git.ask(["merge-base", local, theirs]);
  if (base === local || base === theirs) return { local, parent: base === local ? theirs : local };
  throw new EloAuditError(
    `The branch ${branch} and ${remote}/${branch} have diverged. To start again from the remote's: git branch -D ${branch}`,
  );
}

/** Commits the site to a branch through an index of its own, so the working tree and the index are left alone. */
export async function publishBranch(branch: string, options: BranchOptions = {}): Promise<Committed> {
  const { push, remote = "origin" } = options;
  const git = gitIn(resolve(options.workspace ?? "."), branch);
  const ref = `refs/heads/${branch}`;
  const gitFolder = await git.run(["rev-parse", "--absolute-git-dir"]);
  if (branch.startsWith("-") || remote.startsWith("-") || (await git.ask(["check-ref-format", ref])) === null) {
    throw new EloAuditError(`"${branch}" on "${remote}" is not a name that git allows. Try gh-pages.`, 2);
  }
  if ((await git.run(["worktree", "list", "--porcelain"])).split("\n").includes(`branch ${ref}`)) {
    throw new EloAuditError(`The branch ${branch} is checked out. Publish to a branch of its own, such as gh-pages.`);
  }
  if (push && (await git.run(["ls-remote", remote, ref])))
    await git.run(["fetch", remote, `+${ref}:refs/remotes/${remote}/${branch}`]);
  const { local, parent } = await parentOf(git, branch, remote);

  const scratch = mkdtempSync(join(tmpdir(), "elo-audit-"));
  try {
    const site = join(scratch, "site");
    mkdirSync(site);
    const apart = {
      cwd: site,
      env: { GIT_DIR: gitFolder, GIT_WORK_TREE: site, GIT_INDEX_FILE: join(scratch, "index") },
    };
    const verbatim = ["-c", "core.autocrlf=false", "-c", "core.sparseCheckout=false"];
    if (parent) await git.run([...verbatim, "read-tree", "--reset", "-u", parent], apart);
    const published = await publishSite(site, options);
    await git.run([...verbatim, "add", "--all", "--force", "."], apart);
    const tree = await git.run(["write-tree"], apart);
    const unchanged = parent !== null && tree === (await git.run(["rev-parse", `${parent}^{tree}`]));
    const message = ["Publish the site", published.added.map(({ folder }) => folder).join("\n")].join("\n\n").trim();
    const commit = unchanged
      ? null
      : await git.run(["commit-tree", tree, ...(parent ? ["-p", parent] : []), "-m", message]);
    // Naming the old value makes a second publisher fail, where it would otherwise drop this commit.
    await git.run(["update-ref", ref, (commit ?? parent)!, local ?? ""]);
    if (push) await git.run(["push", remote, `${ref}:${ref}`]);
    return { ...published, commit };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
