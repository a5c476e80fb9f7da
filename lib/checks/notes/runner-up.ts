import { gapOn } from "../case.ts";
import { fieldOf } from "../standing.ts";
import { lead } from "../wording.ts";
import type { Note } from "./note.ts";

/** A lead looks larger against a rival picked from further down. */
export const runnerUp: Note = ({ claim, own }) => {
  if (!own?.subject || !own.rival || own.at.board.excerpt || own.at.board.ranksOnly) return [];
  const { at, subject, rival } = own;
  const field = fieldOf(claim, at.board);
  const next = field[field.indexOf(subject) + 1];
  if (!next || next.rating <= rival.rating) return [];
  const { value: gap, steps } = gapOn(at.board, subject, next);
  const title = field[0] === subject ? "The runner-up" : "The next row down";
  const sentence = `${title} is ${next.name}, not ${rival.name}. The board puts ${lead(subject.name, next.name, gap, claim)}.`;
  return [{ sentence, steps }];
};
