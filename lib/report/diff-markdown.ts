import type { BoardDiff } from "../compare/diff-boards.ts";
import type { TextDiff } from "../compare/diff-texts.ts";
import { describeBoardDiff } from "./diff-board-prose.ts";
import { describeTextDiff } from "./diff-text-prose.ts";
import { proseMarkdown } from "./prose.ts";

export const boardDiffMarkdown = (diff: BoardDiff, { most = 10 } = {}): string =>
  proseMarkdown(describeBoardDiff(diff, most));
export const textDiffMarkdown = (diff: TextDiff): string => proseMarkdown(describeTextDiff(diff));
