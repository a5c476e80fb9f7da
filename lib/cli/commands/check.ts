import { existsSync } from "node:fs";
import type { Command } from "commander";
import { groupBy, present } from "../../base/collections.ts";
import { capitalised, counted, spaced } from "../../base/format.ts";
import { describeFigure } from "../../claims/found.ts";
import { type CheckedSentence, type CheckResult, checkClaims } from "../../workspace/draft/check.ts";
import { examples, print, printJson, warn } from "../output.ts";
import { type PostFlags, postOptions } from "../post-options.ts";

const INDENT = " ".repeat(11);
const MOST_LEFT_OUT = 5;

/** What a line is about, where its reason does not say: an undecided figure among several, or one board of several. */
function topicOf(claim: CheckedSentence, all: CheckedSentence[]): string {
  const { verdict, subject, kind, rival, sentence, board } = claim;
  const isOneOfSeveral = verdict === "unknown" && all.some((other) => other !== claim && other.sentence === sentence);
  const figure = spaced(subject, kind === "order" ? `ahead of ${rival}` : describeFigure(claim));
  const hasSeveralBoards = all.some((other) => other.board !== null && other.board !== board);
  const topic = present([isOneOfSeveral && figure, hasSeveralBoards && board]).join(", ");
  return topic && `${topic}: `;
}

function describe(claim: CheckedSentence, all: CheckedSentence[]): string {
  const { verdict, reason, now, nowReason, choices } = claim;
  const first = `  ${capitalised(verdict).padEnd(9)}${topicOf(claim, all)}${reason}`;
  return present([first, ...choices, now !== verdict && `Now ${now}: ${nowReason}`]).join(`\n${INDENT}`);
}

/** Each sentence once, with its verdicts beneath it. */
function listing({ date, claims, leftOut }: CheckResult): string {
  const sentences = [...groupBy(claims, ({ sentence }) => sentence)].map(([sentence, own]) =>
    [`"${sentence}"`, ...own.map((claim) => describe(claim, claims))].join("\n"),
  );
  const passed = leftOut.slice(0, MOST_LEFT_OUT).map((each) => {
    const what = each.kind === "order" ? `in "${each.sentence}"` : describeFigure(each);
    return `Left out the ${each.kind} ${what}: ${each.why}.`;
  });
  if (leftOut.length > passed.length)
    passed.push(`Left out ${counted(leftOut.length - passed.length, "more figure")}; --json lists them.`);
  if (claims.length > 0 && date === null) passed.push("The post states no date. Give it with --date.");
  const found = claims.length > 0 ? sentences : ["No rating claim was found. Tables and pictures are not read."];
  return present([...found, passed.join("\n")]).join("\n\n");
}

/** Words have spaces, and are no file's name. */
const isText = (given: string): boolean =>
  /\s/.test(given.trim()) && !existsSync(given) && !/\.(?:md|html?|txt|pdf)$/i.test(given);

export function define(command: Command): void {
  const optionsOf = postOptions(command);
  command
    .argument("<text>", "a sentence in quotes, a file, an address, or ADDRESS@DATE for a stored reading")
    .addHelpText(
      "after",
      examples(
        'check "Lumen 3 is #1 on LMArena" --date 2026-10-15',
        "check https://vendor.example/launch",
        'check "Lumen 3 leads Lumen 2 by 64 Elo on Duelboard" --board https://duelboard.example/text',
      ),
    )
    .action(async (given: string, flags: PostFlags) => {
      const { post, ...options } = optionsOf(given, flags);
      const result = await checkClaims(isText(given) ? { ...options, text: given } : { ...options, post });
      for (const notice of result.notices) warn(notice);
      if (flags.json) printJson(result);
      else print(listing(result));
    });
}
