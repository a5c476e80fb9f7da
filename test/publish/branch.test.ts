import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newFolder } from "../support/folder.ts";
import { GAIN, lumenFolder, post } from "../support/lumen.ts";

const git = ({ path }, ...args) => execFileSync("git", args, { cwd: path, encoding: "utf8", stdio: "pipe" }).trim();

function repository() {
  const [lumen, remote] = [lumenFolder(GAIN), newFolder()];
  git(remote, "init", "--bare");
  git(lumen, "init", "--initial-branch=main");
  for (const [key, value] of Object.entries({
    "user.name": "Test",
    "user.email": "test@mail.example",
    "commit.gpgsign": "false",
  }))
    git(lumen, "config", key, value);
  git(lumen, "remote", "add", "origin", remote.path);
  lumen.write(".gitignore", "reports\n*.html\n");
  git(lumen, "add", ".gitignore");
  git(lumen, "commit", "-m", "Start");
  git(lumen, "add", "audits");
  return { lumen, remote };
}

test("publishing twice gives two clean commits, pushes only when asked, and leaves the working tree alone", async () => {
  const { lumen, remote } = repository();
  const status = git(lumen, "status", "--porcelain", "--branch");
  await lumen.succeeds("publish", "--branch", "gh-pages");
  expect(git(remote, "branch")).toBe("");

  lumen.store("launch", "2026-04-01", post(73));
  await lumen.succeeds("publish", "--branch", "gh-pages", "--push");
  expect(await lumen.succeeds("publish", "--branch", "gh-pages", "--push")).toContain("up to date");
  expect(git(remote, "rev-list", "--count", "gh-pages")).toBe("2");
  expect(git(remote, "diff", "--name-status", "gh-pages~", "gh-pages")).not.toMatch(/^D|2026-03-16\/(?!index)/m);
  git(remote, "fsck", "--strict");
  expect(git(lumen, "status", "--porcelain", "--branch")).toBe(status);

  const reader = newFolder();
  git(reader, "-c", "core.autocrlf=true", "clone", "--branch", "gh-pages", remote.path, ".");
  await reader.succeeds("verify");
});

test("a clone with no such branch yet builds on the remote's, and keeps its other files", async () => {
  const { lumen, remote } = repository();
  git(lumen, "push", "origin", "main:gh-pages");
  git(lumen, "update-ref", "-d", "refs/remotes/origin/gh-pages");
  await lumen.succeeds("publish", "--branch", "gh-pages", "--push");
  expect(git(remote, "ls-tree", "--name-only", "gh-pages").split("\n")).toEqual(
    expect.arrayContaining([".gitignore", "index.html"]),
  );
});

test("the branch in use, a bad name and a folder with no repository are refused", async () => {
  const { lumen } = repository();
  expect(await lumen.refuses("publish", "--branch", "main")).toContain("is checked out");
  expect((await lumen.run("publish", "--branch", "a b; touch x")).code).toBe(2);
  expect(await lumenFolder().refuses("publish", "--branch", "gh-pages")).toContain("not a git repository");
});

test("publishing to a branch needs git and no shell", async () => {
  const { lumen } = repository();
  const programs = newFolder();
  lumen.env.PATH = programs.path;
  expect(await lumen.refuses("publish", "--branch", "gh-pages")).toContain("This needs git");
  symlinkSync(execFileSync("which", ["git"], { encoding: "utf8" }).trim(), join(programs.path, "git"));
  await lumen.succeeds("publish", "--branch", "gh-pages");
  expect(git(lumen, "ls-tree", "--name-only", "gh-pages")).toContain("index.html");
});

test("a branch that is behind the remote's builds on the remote's", async () => {
  const { lumen, remote } = repository();
  await lumen.succeeds("publish", "--branch", "gh-pages", "--push");
  lumen.store("launch", "2026-04-01", post(73));
  await lumen.succeeds("publish", "--branch", "gh-pages", "--push");
  git(lumen, "branch", "--force", "gh-pages", "gh-pages~");
  expect(await lumen.succeeds("publish", "--branch", "gh-pages", "--push")).toContain("up to date");
  expect(git(lumen, "rev-parse", "gh-pages")).toBe(git(remote, "rev-parse", "gh-pages"));
});
