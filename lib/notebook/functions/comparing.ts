import { describeMoment } from "../../base/days.ts";
import { EloAuditError } from "../../base/errors.ts";
import { gapOn } from "../../checks/rows.ts";
import { leavesInterval } from "../../compare/diff-boards.ts";
import { boardShift, scaleChanges } from "../../compare/scale-changes.ts";
import { sameRow } from "../../names/match-rows.ts";
import { clearOfNoise } from "../../ratings/gap.ts";
import { step } from "../../ratings/working.ts";
import { need } from "../expressions/operators.ts";
import { combine } from "../pools.ts";
import { describeBoard, placeOf } from "../rows.ts";
import { fromPlain, numberValue } from "../values.ts";
import { type AuditFunction, parameters } from "./definition.ts";

export const COMPARING_FUNCTIONS: AuditFunction[] = [
  {
    name: "gap",
    summary:
      "How far one row leads another on the same board. The result also has `low`, `high` and `margin` for its 95% " +
      "interval, and `clear`: whether that leaves out 0.",
    example: 'gap(row(images, "Lumen 3"), row(images, "Lumen 2"))',
    parameters: parameters("subject", "rival"),
    role: "arithmetic",
    call(args, steps) {
      const [subject, rival] = [placeOf(args[0]!, "gap's subject"), placeOf(args[1]!, "gap's rival")];
      const provenance = combine(args);
      const { value, steps: own } = gapOn(subject.on.board, subject.row, rival.row);
      steps.push(...own);
      const { gap, low, high } = value;
      const margin = low === null || high === null ? null : (high - low) / 2;
      const parts = { low, high, margin, clear: clearOfNoise(value) };
      return {
        ...numberValue(gap, provenance),
        fields: fromPlain(parts, provenance, "the board prints no intervals").fields!,
      };
    },
  },
  {
    name: "tooClose",
    summary:
      "The names of the rows that cannot be told apart from a row, since the 95% interval of their gap includes 0. " +
      "`top` looks among only that many rows.",
    example: 'tooClose(row(images, "Lumen 3"), 3)',
    parameters: parameters("row", "top?"),
    role: "arithmetic",
    call([subject, top], steps) {
      const { on, row } = placeOf(subject!, "tooClose's row");
      const rivals = on.board.rows
        .slice(0, top && need("number", top, "tooClose's top").value)
        .filter((each) => each !== row);
      const close: string[] = [];
      for (const rival of rivals) {
        const gap = gapOn(on.board, row, rival);
        const clear = clearOfNoise(gap.value);
        if (clear === null)
          throw new EloAuditError(`${describeBoard(on)} lacks the intervals to compare with "${rival.name}".`);
        if (clear) continue;
        close.push(rival.name);
        steps.push(...gap.steps.map((each) => ({ ...each, label: `Against ${rival.name}: ${each.label}` })));
      }
      steps.push(step("Rows whose gap from it is larger than its 95% margin", null, {}, rivals.length - close.length));
      return fromPlain(close, combine([subject!]));
    },
  },
  {
    name: "change",
    summary:
      "One row's change of rating between two readings. The result also has `shift` (the whole board's), `move` (the " +
      "row's own, apart from that), `inside` (whether the move stays in the earlier interval) and `votes` (gained). " +
      "Partial boards that share fewer than ten rows give no `shift` or `move`, and `inside` is then of the whole " +
      "change. It refuses if the anchor, version or a setting changed.",
    example: 'change(row(on(images, "2026-03-02"), "Lumen 2"), row(images, "Lumen 2"))',
    parameters: parameters("then", "now"),
    role: "arithmetic",
    call([first, second], steps) {
      const before = placeOf(first!, "change's first argument");
      const after = placeOf(second!, "change's second argument");
      const [from, to] = [describeBoard(before.on), describeBoard(after.on)];
      if (before.on.reading.url !== after.on.reading.url || before.on.board.name !== after.on.board.name) {
        throw new EloAuditError(`change needs two readings of one board, and ${from} is another pool than ${to}.`);
      }
      const rescaled = scaleChanges(before.on.board, after.on.board);
      if (rescaled.length > 0)
        throw new EloAuditError(`${from} and ${to} are on different scales. ${rescaled.join(" ")}`);
      if (sameRow(before.row, before.on.board, after.on.board) !== after.row) {
        const why = before.row.name === after.row.name ? ": the name has passed to another row" : "";
        throw new EloAuditError(
          `change follows one row, and "${before.row.name}" is not the same row as "${after.row.name}"${why}. To follow a rename, pass the later row in place of a name: row(on(board, day), laterRow).`,
        );
      }
      const [earlier, later] = [before.row.rating, after.row.rating];
      const change = later - earlier;
      const shift = boardShift(before.on.board, after.on.board);
      const move = shift === null ? null : change - shift;
      const left = leavesInterval(before.row, move ?? change);
      const votes = before.row.votes === null || after.row.votes === null ? null : after.row.votes - before.row.votes;
      const label = `the change in ${from} to ${describeMoment(after.on.reading.observed)}`;
      const pool = { reading: `${before.on.reading.id} ${after.on.reading.id}`, board: after.on.board.name, label };
      const provenance = { origin: null, pools: [pool], rated: true };
      const lacking =
        shift === null
          ? "these partial boards share too few rows to give it"
          : `"${before.row.name}" has no vote count, or no interval to stay inside, as an anchor has none`;
      const parts = fromPlain({ shift, move, inside: left === null ? null : !left, votes }, provenance, lacking);
      steps.push(step("Change", "later - earlier", { later, earlier }, change));
      if (shift !== null) {
        steps.push(step("Whole-board shift: the median change of the rows on both boards", null, {}, shift));
        steps.push(step("The row’s own move", "change - shift", { change, shift }, change - shift));
      }
      return { ...numberValue(change, provenance), fields: parts.fields! };
    },
  },
];
