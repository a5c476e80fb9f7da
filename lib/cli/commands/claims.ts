import type { Command } from "commander";
import { present } from "../../base/collections.ts";
import { counted, spaced } from "../../base/format.ts";
import { findClaims } from "../../claims/find.ts";
import { describeFigure, type FoundClaim } from "../../claims/found.ts";
import { loadProfiles } from "../../profiles/load.ts";
import { Store } from "../../snapshots/store.ts";
import type { Page } from "../../text/page.ts";
import { extractText } from "../../text/text.ts";
import { extractRef } from "../../workspace/refs.ts";
import { examples, print, printJson, warn } from "../output.ts";

const UNREAD = 'Figures in tables and pictures are not read; try "extract" for a table.';

async function rowNames(page: Page): Promise<string[]> {
  const { boardReader } = await import("../../workspace/board-reader.ts");
  const boards = await boardReader(process.cwd())(page);
  return boards.flatMap(({ rows }) => rows.map(({ name }) => name));
}

function describe(claim: FoundClaim): string {
  const { kind, subject, rival, board, scope, internal, impliedSubject, past, expected } = claim;
  const details = present([
    spaced(subject, subject && impliedSubject && "(implied)", rival && `against ${rival}`),
    board && `on ${board}`,
    scope,
    internal && `internal: "${internal}"`,
    expected && "expected",
    past && "a past figure",
  ]);
  return `  ${kind.padEnd(8)}  ${[describeFigure(claim), ...details].join(" · ")}`;
}

/** Each sentence once, with its claims beneath it. */
function listing(claims: FoundClaim[]): string {
  const lines = [counted(claims.length, "claim")];
  for (const [index, claim] of claims.entries()) {
    const { quote, page } = claim;
    if (quote !== claims[index - 1]?.quote) lines.push("", `"${quote}"${page ? ` (page ${page})` : ""}`);
    lines.push(describe(claim));
  }
  return lines.join("\n");
}

export function define(command: Command): void {
  command
    .argument("<ref>", "a file, an address that has a snapshot, or ADDRESS@DATE")
    .option(
      "--board <ref>",
      "a board whose row names help to find subjects; repeatable",
      (ref, refs: string[] = []) => [...refs, ref],
    )
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples("claims post.md", "claims https://vendor.example/launch --board https://boards.example/text --json"),
    )
    .action(async (ref: string, { board = [], json }: { board?: string[]; json?: boolean }) => {
      const store = new Store(process.cwd());
      const post = await extractRef(store, ref, extractText, { onSkip: warn });
      const boards = await Promise.all(board.map((ref) => extractRef(store, ref, rowNames, { onSkip: warn })));
      const names = boards.flatMap(({ content }) => content);
      const claims = findClaims(post.content, { names, profiles: loadProfiles(".") });
      if (json) printJson({ claims });
      else print(claims.length > 0 ? listing(claims) : `No rating claims found in ${post.label}. ${UNREAD}`);
    });
}
