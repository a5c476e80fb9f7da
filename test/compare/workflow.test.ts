import { execFile, execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { load } from "js-yaml";
import { expect, test } from "vitest";
import { CLI, newFolder } from "../support/folder.ts";
import { serve } from "../support/site.ts";
import { FIELD } from "./boards.ts";
import { csvOf } from "./readings.ts";

const TEMPLATE = resolve(import.meta.dirname, "../../templates/reread-and-publish.yml");
const { steps } = load(readFileSync(TEMPLATE, "utf8")).jobs.read;

const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@mail.example", ...args], {
    cwd,
    encoding: "utf8",
    stdio: "pipe",
  });

function repository(files) {
  const { path } = newFolder(files);
  git(path, "init", "-b", "main");
  git(path, "add", "--all");
  git(path, "commit", "-m", "Start");
  const bare = newFolder().path;
  git(path, "clone", "--bare", ".", bare);
  return bare;
}

/** Building the real package needs a registry. This one's build gives the built command, which may then read loopback. */
const standInPackage = () =>
  repository({
    "package.json": JSON.stringify({ name: "elo-audit", scripts: { prepare: "mkdir dist && cp cli.sh dist/cli.js" } }),
    "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages: {} }),
    "cli.sh": `#!/bin/sh\n[ "$1" = publish ] || set -- "$@" --allow-private\nexec "${process.execPath}" "${CLI}" "$@"\n`,
  });

/** Runs the job's shell steps in a shallow clone, as a runner does, up to the first that fails. */
async function runJob(origin, context) {
  const temp = newFolder({ path: "", output: "", summary: "" });
  const cwd = newFolder().path;
  git(cwd, "clone", "--depth", "1", `file://${origin}`, ".");
  const files = { GITHUB_PATH: "path", GITHUB_OUTPUT: "output", GITHUB_STEP_SUMMARY: "summary", RUNNER_TEMP: "" };
  for (const { name, run, env: given = {} } of steps.filter((step) => step.run)) {
    const env = {
      ...process.env,
      PATH: [...temp.read("path").split("\n").filter(Boolean), process.env.PATH].join(":"),
    };
    for (const [key, file] of Object.entries(files)) env[key] = join(temp.path, file);
    for (const [key, value] of Object.entries(given)) env[key] = context[/\S+\.\S+/.exec(value)[0]] ?? "";
    const said = await new Promise((done) => {
      execFile("bash", ["-ec", run], { cwd, env }, (error, stdout, stderr) => done(error && stdout + stderr));
    });
    if (said !== null) return { failed: `${name}: ${said}`, temp };
  }
  return { failed: null, temp };
}

test("the workflow watches, commits and publishes, day after day", async () => {
  const posted = [];
  const pages = {
    "/board": csvOf(FIELD),
    "/hook": async (request, response) => response.end(String(posted.push(JSON.parse(await text(request)).text))),
  };
  const site = (await serve(pages)).origin;
  const origin = repository({
    "watch.yaml": `boards:\n  - url: ${site}/board\nnotify: CHAT_WEBHOOK\n`,
    "audits/trees.md": `---\ntitle: Trees\nsources:\n  board: ${site}/board\n---\n\nBirch has \`= row(board, "Birch")\`.\n`,
  });
  const context = { "vars.ELO_AUDIT_GIT": `file://${standInPackage()}`, "secrets.CHAT_WEBHOOK": `${site}/hook` };
  expect((await runJob(origin, context)).failed).toBeNull();
  pages["/board"] = csvOf({ ...FIELD, Birch: 1330 });
  const { failed, temp } = await runJob(origin, context);
  expect([failed, posted]).toEqual([null, [expect.stringContaining("Birch took first place")]]);
  expect([temp.read("output"), temp.read("summary")]).toEqual(["site=ready\n", expect.stringContaining("Birch took")]);
  expect(temp.read("site/trees/index.html")).toContain("1330");
  await temp.succeeds("verify", "site");
  expect(git(origin, "log", "--format=%s", "main")).toBe("Read the sources again\nRead the sources again\nStart\n");
}, 60_000);

test("with no audits and no chat, news fails the job once it is committed", async () => {
  const pages = { "/board": csvOf(FIELD) };
  const origin = repository({ "watch.yaml": `boards:\n  - url: ${(await serve(pages)).origin}/board\n` });
  expect((await runJob(origin, {})).failed).toContain("Set the variable ELO_AUDIT_GIT");
  const context = { "vars.ELO_AUDIT_GIT": `file://${standInPackage()}`, "vars.ELO_AUDIT_REF": "main" };
  expect((await runJob(origin, context)).failed).toBeNull();
  pages["/board"] = csvOf({ ...FIELD, Birch: 1330 });
  const { failed, temp } = await runJob(origin, context);
  expect([failed, existsSync(join(temp.path, "site"))]).toEqual([
    expect.stringMatching(/^Ask for a look: .*news/),
    false,
  ]);
  expect((await runJob(origin, context)).failed).toBeNull();
}, 60_000);
