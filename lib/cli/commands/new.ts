import type { Command } from "commander";
import { counted, spaced } from "../../base/format.ts";
import { type Draft, draftAudit } from "../../workspace/draft/draft.ts";
import { printBuild } from "../build-summary.ts";
import { examples, print, warn } from "../output.ts";
import { type PostFlags, postOptions } from "../post-options.ts";

function summary({ file, claims, leftOut, doubts }: Draft): string {
  const drafted = `Drafted ${file} with ${counted(claims, "claim")}.`;
  const settle = `Settle its ${counted(doubts, "TODO note")}, then run "elo-audit build".`;
  return spaced(
    claims > 0 ? drafted : `No rating claim was found. ${file} is a blank draft.`,
    leftOut > 0 && `A comment in it lists ${counted(leftOut, "figure")} left out.`,
    doubts > 0 ? settle : "Read it before you publish.",
  );
}

export function define(command: Command): void {
  const optionsOf = postOptions(command);
  command
    .argument("<post>", "an address, a saved file, or ADDRESS@DATE for a stored reading")
    .option("--name <name>", "the audit's name (default: from the post's address)")
    .addHelpText(
      "after",
      examples(
        "new https://vendor.example/launch",
        'new https://news.example/weekly --about "Lumen 3" --board https://boards.example/text',
        "new launch.html --url https://vendor.example/launch --at 2026-10-15 \\\n      --board text.html --board-url https://boards.example/text --board-at 2026-10-15",
      ),
    )
    .action(async (ref: string, flags: PostFlags & { name?: string }) => {
      const result = await draftAudit({ ...optionsOf(ref, flags), name: flags.name });
      for (const notice of result.draft.notices) warn(notice);
      if (!flags.json) print(`${summary(result.draft)}\n`);
      printBuild(result, flags);
    });
}
