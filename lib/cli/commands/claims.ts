import type { Command } from "commander";
import { counted } from "../../base/format.ts";

import { findClaims } from "../../claims/find.ts";
import { describeFigure, type FoundClaim } from "../../claims/found.ts";
import { loadProfiles } from "../../profiles/load.ts";
import { Store } from "../../snapshots/store.ts";
import type { Page } from "../../text/page.ts";
import { extractText } from "../../text/text.ts";
import { extractRef } from "../../workspace/refs.ts";
import { examples, print, printJson, warn } from "../output.ts";

interface Options {
  board?: string[];
  json?: boolean;
}

async function rowNames(page: Page): Promise<string[]> {
  const { boardReader } = await import("../../workspace/board-reader.ts");
  const boards = await boardReader(process.cwd())(page);
  return boards.flatMap(({ rows }) => rows.map(({ name }) => name));
}

function describe(claim: FoundClaim): string {
  const { kind, subject, rival, board, scope, internal, impliedSubject, past, expected } = claim;
  const parties = [subject && `${subject}${impliedSubject ? " (implied)" : ""}`, rival && `against ${rival}`];
  const notes = [
    board && `on ${board}`,
    scope,
    internal && `internal: "${internal}"`,
    expected && "expected",
    past && "a past figure",
  ];
  const details = [parties.filter(Boolean).join(" "), ...notes].filter(Boolean);
  return `  ${kind.padEnd(8)}  ${[describeFigure(claim), ...details].join(" · ")}`;
}

/** Each sentence once, with its claims beneath it. */
function listing(claims: FoundClaim[]): string {
  const lines = claims.flatMap((claim, index) => {
    const heading =
      claim.quote === claims[index - 1]?.quote
        ? []
        : ["", `"${claim.quote}"${claim.page ? ` (page ${claim.page})` : ""}`];
    return [...heading, describe(claim)];
  });
  return [counted(claims.length, "claim"), ...lines].join("\n");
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
    .action(async (ref: string, { board = [], json }: Options) => {
      const store = new Store(process.cwd());
      const post = await extractRef(store, ref, extractText, { onSkip: warn });
      const boards = await Promise.all(board.map((ref) => extractRef(store, ref, rowNames, { onSkip: warn })));
      const claims = findClaims(post.content, {
        names: boards.flatMap(({ content }) => content),
        profiles: loadProfiles("."),
      });
      if (json) printJson({ claims });
      else if (claims.length > 0) print(listing(claims));
      else
        print(
          `No rating claims found in ${post.label}. Figures in tables and pictures are not read; try "extract" for a table.`,
        );
    });
}
