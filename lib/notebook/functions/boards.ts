import { dayOf, describeMoment } from "../../base/days.ts";
import { EloAuditError } from "../../base/errors.ts";
import { grouped } from "../../base/format.ts";
import { gapOn, rowsNamed } from "../../checks/rows.ts";
import { leavesInterval } from "../../compare/diff-boards.ts";
import { boardShift, scaleChanges } from "../../compare/scale-changes.ts";
import { sameRow } from "../../names/match-rows.ts";
import { clearOfNoise } from "../../ratings/gap.ts";
import { step } from "../../ratings/working.ts";
import { exactly, spelledOut } from "../display.ts";
import { printExpression } from "../expressions/print.ts";
import { wholeBoard } from "../origins.ts";
import { boardOf, describeBoard, findRow, fitOf, marginOf, rowValue } from "../rows.ts";
import type { SourceBoard } from "../source.ts";
import { boardPool, combine, fromPlain, need, numberValue, type Place, type Value } from "../values.ts";
import { type AuditFunction, define } from "./definition.ts";

function printedFact(field: string, plain: unknown): string {
  if (typeof plain === "boolean") return plain ? "yes" : "no";
  if (typeof plain !== "number") return String(plain);
  const isCount = Number.isInteger(plain) && field !== "anchorRating" && field !== "scale";
  return isCount ? grouped(plain) : printExpression(exactly(plain));
}

/** Facts about a whole board, each cited by itself. `lacking` ends the message for one that is null. */
function factsOf(on: SourceBoard, facts: object, heading: string, lacking: (field: string) => string): Value {
  const whole = wholeBoard(on);
  const fields = new Map<string, Value>();
  for (const [field, plain] of Object.entries(facts)) {
    const shown = printedFact(field, plain);
    const origin = typeof plain === "object" ? whole : { ...whole, fact: `${heading}${spelledOut(field)}: ${shown}` };
    const provenance = { origin, pools: [boardPool(on)], rated: field === "anchorRating" };
    const value = fromPlain(plain, provenance, `${describeBoard(on)} ${lacking(field)}`);
    const isTotal = value.type === "number" && !heading && (field === "votes" || field === "rows");
    fields.set(field, isTotal ? { ...value, shown } : value);
  }
  return { type: "record", fields, origin: whole };
}

const notInFit = (): string => "is a fit that does not give it";

function placeOf(value: Value, what: string): Place {
  if (value.type === "record" && value.place) return value.place;
  throw new EloAuditError(`${what} must be a board's row, such as row(board, "name").`);
}

export const BOARD_FUNCTIONS: AuditFunction[] = [
  define("lookup", "row(source, name)", {
    summary:
      "A board's row, by exact name, by position from 1, or as the same row as one of another reading, through renames. It has `name`, `rating`, `low`, `high`, `margin`, `votes`, " +
      "`rank` and `rankRange`, and prints as its rating with its interval.",
    example: 'row(images, "Lumen 2")',
    async call([source, key]) {
      const on = await boardOf(source!, "row's source");
      if (key!.type === "number") return rowValue(on, findRow(on, key!.value));
      const from = key!.type === "record" && key!.place;
      if (!from) return rowValue(on, findRow(on, need("text", key!, "row's name").value));
      const row = sameRow(from.row, from.on.board, on.board);
      if (row) return rowValue(on, row);
      throw new EloAuditError(
        `${describeBoard(on)} has no row that is "${from.row.name}" of ${describeBoard(from.on)}.`,
      );
    },
  }),
  define("lookup", "listed(source, name)", {
    summary:
      "Whether a board has a row of exactly that name. A partial board cannot show that it has none, and refuses.",
    example: 'listed(on(images, "2026-03-02"), "Lumen 3")',
    async call([source, key]) {
      const on = await boardOf(source!, "listed's source");
      const name = need("text", key!, "listed's name").value;
      const [row] = rowsNamed(on.board, name);
      if (row) return { type: "truth", value: true, origin: { type: "lookup", on, row } };
      if (on.board.partial)
        throw new EloAuditError(`${describeBoard(on)} is a partial board, so it cannot show that "${name}" is absent.`);
      const respelled = on.board.rows.find((each) => each.name.toLowerCase() === name.toLowerCase());
      if (respelled)
        throw new EloAuditError(`${describeBoard(on)} spells "${name}" as "${respelled.name}". Write it so.`);
      return { type: "truth", value: false, origin: { ...wholeBoard(on), fact: `${name} is not listed` } };
    },
  }),
  define("lookup", "about(source)", {
    summary:
      "What a board says of itself: `name`, `date`, `version`, `anchor`, `anchorRating`, `votes` (its stated total), " +
      "`rows` (how many), `scale` and `partial`.",
    example: "about(images).rows",
    async call([source]) {
      const on = await boardOf(source!, "about's source");
      const { name, date, version, anchor, totalVotes, rows, scale, partial } = on.board;
      const facts = {
        name,
        date: date && dayOf(date),
        version,
        anchor: anchor?.name ?? null,
        anchorRating: anchor?.rating ?? null,
        votes: totalVotes,
        rows: partial ? null : rows.length,
        scale,
        partial,
      };
      return factsOf(on, facts, "", (field) =>
        field === "rows" ? "is partial, so its rows cannot be counted" : `does not state its ${field}`,
      );
    },
  }),
  define("arithmetic", "gap(subject, rival)", {
    summary:
      "How far one row leads another on the same board. The result also has `low`, `high` and `margin` for its 95% " +
      "interval, and `clear`: whether that leaves out 0.",
    example: 'gap(row(images, "Lumen 3"), row(images, "Lumen 2"))',
    call(args, steps) {
      const [subject, rival] = [placeOf(args[0]!, "gap's subject"), placeOf(args[1]!, "gap's rival")];
      const provenance = combine(args);
      const { value, steps: own } = gapOn(subject.on.board, subject.row, rival.row);
      steps.push(...own);
      const parts = { low: value.low, high: value.high, margin: marginOf(value), clear: clearOfNoise(value) };
      const { fields } = fromPlain(parts, provenance, "the board prints no intervals");
      return { ...numberValue(value.gap, provenance), fields };
    },
  }),
  define("arithmetic", "tooClose(row, top?)", {
    summary:
      "The names of the rows that cannot be told apart from a row, since the 95% interval of their gap includes 0. " +
      "`top` looks among only that many rows.",
    example: 'tooClose(row(images, "Lumen 3"), 3)',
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
  }),
  define("arithmetic", "change(then, now)", {
    summary:
      "One row's change of rating between two readings. The result also has `shift` (the whole board's), `move` (the " +
      "row's own, apart from that), `inside` (whether the move stays in the earlier interval) and `votes` (gained). " +
      "Partial boards that share fewer than ten rows give no `shift` or `move`, and `inside` is then of the whole " +
      "change. It refuses if the anchor, version or a setting changed.",
    example: 'change(row(on(images, "2026-03-02"), "Lumen 2"), row(images, "Lumen 2"))',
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
  }),
];

export const VOTE_FUNCTIONS: AuditFunction[] = [
  define("lookup", "diagnostics(source)", {
    summary:
      "What a fit found besides its ratings: the parts of `diagnostics` in docs/votes.md, `method`, and `unrated` (how many).",
    example: "diagnostics(votes).tieRate",
    async call([source]) {
      const on = await boardOf(source!, "diagnostics's source");
      const { diagnostics, method, unrated } = fitOf(on);
      return factsOf(on, { ...diagnostics, method, unrated: unrated.length }, "The fit’s ", notInFit);
    },
  }),
  define("lookup", "headToHead(source, subject, rival)", {
    summary: "The `wins`, `ties` and `losses` of one player against another, counted from the votes.",
    example: 'headToHead(votes, "Lumen 3", "Lumen 2").wins',
    async call([source, ...players]) {
      const on = await boardOf(source!, "headToHead's source");
      const [subject, rival] = players.map((name) => findRow(on, need("text", name, "a player's name").value).name);
      return factsOf(on, fitOf(on).headToHead(subject!, rival!), `${subject} against ${rival}, `, notInFit);
    },
  }),
];
