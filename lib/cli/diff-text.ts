import type { BoardDiff } from "../compare/diff-boards.ts";
import type { TextDiff } from "../compare/diff-texts.ts";
import { describeBoardDiff } from "../report/diff-board-prose.ts";
import { describeTextDiff } from "../report/diff-text-prose.ts";
import { proseText } from "./exhibits.ts";

export const boardDiffText = (diff: BoardDiff, most: number): string => proseText(describeBoardDiff(diff, most));
export const textDiffText = (diff: TextDiff, most: number): string => proseText(describeTextDiff(diff, most));
