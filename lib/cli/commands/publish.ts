import { join } from "node:path";
import { type Command, Option } from "commander";
import { EloAuditError } from "../../base/errors.ts";
import { type BranchOptions, type Committed, publishBranch } from "../../publish/branch.ts";
import { type Published, publishSite } from "../../publish/publish.ts";
import { warnings } from "../build-summary.ts";
import { examples, print, printJson, showProgress, warn } from "../output.ts";

type Options = BranchOptions & { out?: string; branch?: string; json?: boolean };

function news({ added, explained, renamed, withdrawn }: Published): string[] {
  const lines = [
    ...renamed.map(({ from, to }) => `Moved ${from} to ${to}`),
    ...added.map(({ folder, corrects }) => `${corrects ? "Corrected" : "Published"} ${folder}`),
    ...explained.map((folder) => `Added the reason to ${folder}`),
    ...withdrawn.map((name) => `${name} is withdrawn. To bring it back, name it: elo-audit publish ${name}`),
  ];
  return lines.length > 0 ? lines : ["No new edition."];
}

function whereItIs({ commit }: Partial<Committed>, { out, branch, push }: Options): string {
  if (out) return `The site is at ${join(out, "index.html")}`;
  const committed = commit ? `Committed ${commit.slice(0, 12)} to ${branch}.` : `${branch} is up to date.`;
  return `${committed} ${push ? "It is pushed." : "Nothing was pushed: add --push for that."}`;
}

async function publish(audits: string[], options: Options): Promise<void> {
  const { out, branch } = options;
  if (!out && !branch) throw new EloAuditError("Say where to publish: --out FOLDER, or --branch NAME.", 2);
  const given = { ...options, audits, onProgress: showProgress };
  const result = await (out ? publishSite(out, given) : publishBranch(branch!, given));
  for (const line of result.audits.flatMap(warnings)) warn(line);
  const corrections = result.added.filter(({ corrects }) => corrects);
  for (const { folder } of corrections.filter(({ reason }) => !reason))
    warn(`${folder} went out as a correction with no reason. To tell visitors why, publish again with --reason "…".`);
  if (options.reason && !options.withdraw && corrections.length + result.explained.length === 0)
    warn("No correction lacks a reason, so --reason was not used.");
  if (options.json) printJson(result);
  else print([...news(result), whereItIs(result, options)].join("\n"));
}

export function define(command: Command): void {
  command
    .argument("[audit...]", "names in audits/ (default: all)")
    .addOption(new Option("--out <folder>", "write the site there").conflicts(["branch", "push", "remote"]))
    .option("--branch <name>", "commit the site to that git branch, leaving the working tree alone")
    .option("--push", "push the branch")
    .option("--remote <name>", "where --push sends it (default: origin)")
    .option("--with-snapshots", "add the saved pages, also as a WARC file; they may be other people's")
    .option("--title <text>", "the site's name")
    .option("--base-url <url>", "where the site will be served, for the feed and link previews")
    .option("--reason <text>", "tell visitors why a correction was made, or an audit withdrawn")
    .option("--withdraw <audit...>", "take an audit down and leave a notice; needs --reason")
    .option("--json", "print the result as JSON")
    .addHelpText(
      "after",
      examples(
        "publish --out site",
        "publish --branch gh-pages --push",
        "publish launch --out site --with-snapshots",
        'publish --out site --reason "We named the wrong maker."',
      ),
    )
    .action(publish);
}
