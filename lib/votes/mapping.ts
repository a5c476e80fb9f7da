import { present } from "../base/collections.ts";
import { option, UnusableError } from "../base/errors.ts";
import type { Column } from "./cells.ts";
import { type Fields, fieldsOf } from "./fields.ts";
import { Header, keyOf } from "./header.ts";
import { type Layout, layoutOf } from "./layouts.ts";
import { CONDITIONS, type FitOptions } from "./options.ts";
import { faultAt, MOST_COLUMNS, shown } from "./sheet.ts";

/** Which of a file's columns are read, and as what. */
export interface Mapping {
  layout: Layout;
  fields: Fields;
  /** The two players' columns. */
  sides: [Column, Column];
  cluster: Column | undefined;
  controls: [Column, Column][];
  /** Every column that is read, by its purpose. */
  used: [string, Column[]][];
}

export function mappingOf(names: string[], options: FitOptions, label: string): Mapping {
  if (names.length > MOST_COLUMNS) throw new UnusableError(label, `it has over the limit of ${MOST_COLUMNS} columns.`);
  const header = new Header(names);
  const fields = fieldsOf(header, options.columns, label);
  const layout = layoutOf(fields, options.columns);
  if (!layout) {
    const needs = "Votes need two players (model_a and model_b) and a winner, wins or scores; or a winner and a loser.";
    const fix = `Name other columns with ${option("columns", "--column a=NAME --column b=NAME --column winner=NAME")}, or if there is no header, give their numbers from 1.`;
    throw new UnusableError(label, `no votes were recognised. ${header.listed()} ${needs} ${fix}`);
  }
  const cluster = options.cluster === undefined ? undefined : header.named(options.cluster, "clusters", label);
  const purposes = new Map<string, Column[]>();
  for (const field of [...layout.needs, ...layout.uses, ...CONDITIONS]) purposes.set(field, fields[field]);
  purposes.set("cluster", present([cluster]));
  const controls = (options.control ?? []).map((control) => {
    const pair = header.sided((stem) => stem === keyOf(control));
    purposes.set(`control ${control}`, pair ?? []);
    if (pair) return pair;
    const wanted = `${shown(`${control}_a`)} and ${shown(`${control}_b`)}`;
    const others = `Name your own measures with ${option("control")}, or with none use ${option("reweight")} in place of ${option("arena")}.`;
    const fix = options.arena ? `${header.listed()} ${others}` : header.listed();
    throw faultAt(label, `the control ${shown(control)} needs the columns ${wanted}. ${fix}`);
  });
  const twice = [...purposes.values()].flat().find(({ name }) => names.indexOf(name) !== names.lastIndexOf(name));
  if (twice) throw faultAt(label, `two columns are called ${shown(twice.name)}. Rename one.`);
  const sides: Mapping["sides"] = [fields[layout.needs[0]][0]!, fields[layout.needs[1]][0]!];
  return { layout, fields, sides, cluster, controls, used: [...purposes].filter(([, taken]) => taken.length > 0) };
}

/** Whether these could be the columns of votes: by their usual names, or else by one that the user chose. */
export function couldBeHeader(names: string[], chosen: FitOptions["columns"] = {}): boolean {
  if (names.length > MOST_COLUMNS) return false;
  const keys = present(Object.values(chosen)).map(keyOf);
  if (names.some((name) => keys.includes(keyOf(name)))) return true;
  return layoutOf(fieldsOf(new Header(names), {}, "")) !== undefined;
}
