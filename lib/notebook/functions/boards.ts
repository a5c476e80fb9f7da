import { dayOf } from "../../base/days.ts";
import { EloAuditError } from "../../base/errors.ts";
import { grouped } from "../../base/format.ts";
import { rowsNamed } from "../../checks/rows.ts";
import { exactly, spelledOut } from "../display.ts";
import { need } from "../expressions/operators.ts";
import { printExpression } from "../expressions/print.ts";
import { boardPool } from "../pools.ts";
import { boardOf, describeBoard, findRow, fitOf, followRow, rowValue } from "../rows.ts";
import type { SourceBoard } from "../source.ts";
import { fromPlain, type RecordValue, type Value } from "../values.ts";
import { type AuditFunction, parameters } from "./definition.ts";

/** Facts about a whole board, each cited by itself. `lacking` ends the message for one that is null. */
function factsOf(on: SourceBoard, facts: object, heading: string, lacking: (field: string) => string): RecordValue {
  const whole = { type: "lookup", on, row: null } as const;
  const fields = Object.entries(facts).map(([field, plain]): [string, Value] => {
    const isCount = Number.isInteger(plain) && field !== "anchorRating" && field !== "scale";
    const printed = isCount ? grouped(plain) : typeof plain === "number" ? printExpression(exactly(plain)) : plain;
    const words = typeof printed === "boolean" ? (printed ? "yes" : "no") : printed;
    const origin = typeof plain === "object" ? whole : { ...whole, fact: `${heading}${spelledOut(field)}: ${words}` };
    const provenance = { origin, pools: [boardPool(on)], rated: field === "anchorRating" };
    const value = fromPlain(plain, provenance, `${describeBoard(on)} ${lacking(field)}`);
    return [
      field,
      value.type === "number" && /^(votes|rows)$/.test(field) && !heading ? { ...value, shown: printed } : value,
    ];
  });
  return { type: "record", fields: new Map(fields), origin: whole };
}

const notInFit = (): string => "is a fit that does not give it";

export const BOARD_FUNCTIONS: AuditFunction[] = [
  {
    name: "row",
    summary:
      "A board's row, by exact name, by position from 1, or as the same row as one of another reading, through renames. It has `name`, `rating`, `low`, `high`, `margin`, `votes`, " +
      "`rank` and `rankRange`, and prints as its rating with its interval.",
    example: 'row(images, "Lumen 2")',
    parameters: parameters("source", "name"),
    role: "lookup",
    async call([source, key]) {
      const on = await boardOf(source!, "row's source");
      if (key!.type === "record" && key!.place) return rowValue(on, followRow(on, key!.place));
      const row = findRow(on, key!.type === "number" ? key!.value : need("text", key!, "row's name").value);
      return rowValue(on, row);
    },
  },
  {
    name: "listed",
    summary:
      "Whether a board has a row of exactly that name. A partial board cannot show that it has none, and refuses.",
    example: 'listed(on(images, "2026-03-02"), "Lumen 3")',
    parameters: parameters("source", "name"),
    role: "lookup",
    async call([source, key]) {
      const on = await boardOf(source!, "listed's source");
      const name = need("text", key!, "listed's name").value;
      const [row = null] = rowsNamed(on.board, name);
      if (!row && on.board.partial) {
        throw new EloAuditError(`${describeBoard(on)} is a partial board, so it cannot show that "${name}" is absent.`);
      }
      const respelled = row ? null : on.board.rows.find((each) => each.name.toLowerCase() === name.toLowerCase());
      if (respelled)
        throw new EloAuditError(`${describeBoard(on)} spells "${name}" as "${respelled.name}". Write it so.`);
      return {
        type: "truth",
        value: row !== null,
        origin: { type: "lookup", on, row, ...(!row && { fact: `${name} is not listed` }) },
      };
    },
  },
  {
    name: "about",
    summary:
      "What a board says of itself: `name`, `date`, `version`, `anchor`, `anchorRating`, `votes` (its stated total), " +
      "`rows` (how many), `scale` and `partial`.",
    example: "about(images).rows",
    parameters: parameters("source"),
    role: "lookup",
    async call([source]) {
      const on = await boardOf(source!, "about's source");
      const { name, date, version, anchor, totalVotes, rows, scale, partial } = on.board;
      const facts = {
        ...{ name, date: date && dayOf(date), version, anchor: anchor?.name ?? null },
        ...{
          anchorRating: anchor?.rating ?? null,
          votes: totalVotes,
          rows: partial ? null : rows.length,
          scale,
          partial,
        },
      };
      return factsOf(on, facts, "", (field) =>
        field === "rows" ? "is partial, so its rows cannot be counted" : `does not state its ${field}`,
      );
    },
  },
];

export const VOTE_FUNCTIONS: AuditFunction[] = [
  {
    name: "diagnostics",
    summary:
      "What a fit found besides its ratings: the parts of `diagnostics` in docs/votes.md, `method`, and `unrated` (how many).",
    example: "diagnostics(votes).tieRate",
    parameters: parameters("source"),
    role: "lookup",
    async call([source]) {
      const on = await boardOf(source!, "diagnostics's source");
      const { diagnostics, method, unrated } = fitOf(on);
      return factsOf(on, { ...diagnostics, method, unrated: unrated.length }, "The fit’s ", notInFit);
    },
  },
  {
    name: "headToHead",
    summary: "The `wins`, `ties` and `losses` of one player against another, counted from the votes.",
    example: 'headToHead(votes, "Lumen 3", "Lumen 2").wins',
    parameters: parameters("source", "subject", "rival"),
    role: "lookup",
    async call([source, ...players]) {
      const on = await boardOf(source!, "headToHead's source");
      const [subject, rival] = players.map((name) => findRow(on, need("text", name, "a player's name").value).name);
      return factsOf(on, fitOf(on).headToHead(subject!, rival!), `${subject} against ${rival}, `, notInFit);
    },
  },
];
