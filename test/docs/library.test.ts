import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import * as library from "../../lib/index.ts";
import { CLI, newFolder } from "../support/folder.ts";
import { LAUNCH_BOARD, lumenFolder } from "../support/lumen.ts";

const URL = "https://boards.example/other";
const VOTES = "a,b,wins_a,wins_b\nAsh,Elm,60,40\n";

const FIRST_RELEASE =
  `EloAuditError UnusableError draftAudit runAudits buildAudits diff readings history fitRef calculate
  preview publishSite publishBranch verify Store loadProfiles readAddresses readArchive importFile importGit pageOfFile
  pageOfReading extractBoards pickBoard extractText findClaims fitVotes fitRecords diffBoards diffTexts score gapFor odds
  gapForOdds rankRanges expectedScore expectedOdds gapFromScore gapFromOdds gapBetween splitByTies votesNeeded evenMargin
  gapFromRecord gapFromPairs signTest binomialInterval eloUpdate eloSequence orderEffect fideScore fideGap fideK
  fidePeriod usChessOldK usChessEffectiveGames usChessK usChessEvent glicko glicko2 trueSkill`.split(/\s+/);

test("every function that 0.1.0 documented is still there", () => {
  expect(FIRST_RELEASE.filter((name) => !(name in library))).toEqual([]);
});

test("the library exports what its page documents, and nothing else", () => {
  const page = readFileSync(resolve(import.meta.dirname, "../../docs/library.md"), "utf8");
  const named = page.match(/(?<=`(?:new )?)\w+(?=[`(])/g);
  expect(Object.keys(library).filter((name) => !named.includes(name))).toEqual([]);
  expect(named.filter((name) => /^[a-z]+[A-Z]/.test(name) && !(name in library))).toEqual([]);
});

test("a relative path starts at the workspace", async () => {
  const folder = lumenFolder();
  const workspace = folder.path;
  const [board, votes] = [folder.write("in/board.csv", LAUNCH_BOARD), folder.write("in/votes.csv", VOTES)];
  const store = new library.Store(workspace);
  expect((await library.fitRef(votes, {}, { workspace })).diagnostics.votes).toBe(100);
  await library.diff(board, board, { workspace });
  const reading = await library.importFile(store, board, { url: URL, at: "2026-10-15" });
  const pages = [library.pageOfReading(store, reading), library.pageOfFile(board, null, workspace)];
  expect(pages.map(({ bodies }) => String(bodies[0]))).toEqual([LAUNCH_BOARD, LAUNCH_BOARD]);
  const post = folder.write("in/post.txt", "Lumen 3 is ranked #1 on the board.");
  await library.draftAudit({ workspace, post: { ref: post }, boards: [{ ref: board }], name: "drafted" });
  expect(existsSync(join(workspace, "audits/drafted.md"))).toBe(true);
});

test.each(
  Object.entries({
    "a missing vote file": (workspace) => library.fitRef("none.csv", {}, { workspace }),
    "a file with no votes": (workspace) => library.fitRef("words.csv", {}, { workspace }),
    "a missing page": (workspace) => library.pageOfFile("none.csv", null, workspace),
    "a file with no board": (workspace) => library.extractBoards(library.pageOfFile("words.csv", null, workspace)),
    "an empty shell": (workspace) => library.extractText(library.pageOfFile("shell.html", null, workspace)),
    "a diff of missing files": (workspace) => library.diff("none.csv", "other.csv", { workspace }),
    "a diff with no reading": (workspace) => library.diff(`${URL}@2026-01-01`, URL, { workspace }),
    "the history of a file": (workspace) => library.history("words.csv", ["Ash"], { workspace }),
    "the readings of a file": (workspace) => library.readings("words.csv", { workspace }),
    "a missing import": (workspace) => library.importFile(new library.Store(workspace), "none.csv", { url: URL }),
    "an import from the future": (workspace) =>
      library.importFile(new library.Store(workspace), "words.csv", { url: URL, at: "2999-01-01" }),
    "an import from no repository": (workspace) =>
      library.importGit(new library.Store(workspace), "no/x", { url: URL }),
    "a missing post": (workspace) =>
      library.draftAudit({ workspace, post: { ref: "none.txt" }, boards: [{ ref: "words.csv" }] }),
    "a check of a missing post": (workspace) => library.checkClaims({ workspace, post: { ref: "none.txt" } }),
    "a check on no day": (workspace) => library.checkClaims({ workspace, text: "Ash is #1.", date: "soon" }),
    "an alias on no board": (workspace) => library.addAlias(URL, "Ash", "ash-1", { workspace }),
    "the story of a file": (workspace) => library.story("words.csv", { workspace }),
    "a story from no day": (workspace) => library.story(URL, { workspace, from: "soon" }),
    "a watch with no list": (workspace) => library.watch({ workspace }),
    "a preview of no audits": (workspace) => library.preview({ workspace }),
    "a build with no audits": (workspace) => library.buildAudits({ workspace }),
    "a build as of no day": (workspace) => library.buildAudits({ workspace, asOf: "soon" }),
    "a run in a missing folder": (workspace) => library.runAudits({ workspace: join(workspace, "none") }),
    "an unknown function": (workspace) => library.calculate("scores(91)", { workspace }),
    "a missing audit": (workspace) => library.calculate("1", { workspace, audit: "none" }),
    "a site with no audits": (workspace) => library.publishSite("site", { workspace }),
    "a branch with no repository": (workspace) => library.publishBranch("a..b", { workspace }),
    "a missing site": (workspace) => library.verify(join(workspace, "none")),
  }),
)("%s is an EloAuditError, in words that fit a program", async (_, job) => {
  const { path } = newFolder({ "words.csv": "one,two\nx,y\n", "shell.html": "<html><body><script>go()</script>" });
  const error = await (async () => job(path))().catch((fault) => fault);
  expect(error).toBeInstanceOf(library.EloAuditError);
  expect(error.message).not.toMatch(/ENOENT|(?<![\w-])--[a-z]/);
});

test.skipIf(process.platform === "win32")("a limit on the size of files is a clear error", async () => {
  const folder = newFolder({ "board.csv": LAUNCH_BOARD });
  const command = ["-c", 'ulimit -f 0; exec "$@"', "sh", process.execPath, CLI, "import", "board.csv", "--url", URL];
  const [code, stderr] = await new Promise((done) =>
    execFile("sh", [...command, "--at", "2026-10-15"], { cwd: folder.path }, (error, _, said) =>
      done([error?.code, said]),
    ),
  );
  expect(stderr).toMatch(/Cannot use .*larger than this system lets a file be/);
  expect(code).toBe(1);
});
