import { dayOf } from "../../base/days.ts";
import { EloAuditError } from "../../base/errors.ts";
import { grouped } from "../../base/format.ts";
import { rowsNamed } from "../../checks/case.ts";
import { need } from "../expressions/operators.ts";
import { boardPool } from "../pools.ts";
import { boardOf, describeBoard, findRow, fitOf, followRow, rowValue } from "../rows.ts";
import type { SourceBoard } from "../source.ts";
import { fromPlain, numberValue, type Value } from "../values.ts";
import { type AuditFunction, parameters } from "./definition.ts";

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
      return { type: "truth", value: row !== null, origin: { type: "lookup", on, row } };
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
      const origin = { type: "lookup", on, row: null } as const;
      const provenance = { origin, pools: [boardPool(on)], rated: false };
      const count = (figure: number | null): Value | null =>
        figure === null ? null : numberValue(figure, provenance, grouped(figure));
      const fact = (plain: unknown): Value | null => (plain === null ? null : fromPlain(plain, provenance));
      const fields = Object.entries({
        name: fact(name),
        date: fact(date && dayOf(date)),
        version: fact(version),
        anchor: fact(anchor?.name ?? null),
        anchorRating: anchor && numberValue(anchor.rating, { ...provenance, rated: true }),
        votes: count(totalVotes),
        rows: count(partial ? null : rows.length),
        scale: fact(scale),
        partial: fact(partial),
      }).map(([field, value]): [string, Value] => {
        const why = field === "rows" ? "is partial, so its rows cannot be counted" : `does not state its ${field}`;
        return [field, value ?? { type: "absent", reason: `${describeBoard(on)} ${why}`, origin }];
      });
      return { type: "record", fields: new Map(fields), origin };
    },
  },
];

function factsOf(on: SourceBoard, facts: object): Value {
  const provenance = { origin: { type: "lookup", on, row: null }, pools: [boardPool(on)], rated: false } as const;
  return fromPlain(facts, provenance, "this fit does not give it");
}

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
      return factsOf(on, { ...diagnostics, method, unrated: unrated.length });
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
      return factsOf(on, fitOf(on).headToHead(subject!, rival!));
    },
  },
];
