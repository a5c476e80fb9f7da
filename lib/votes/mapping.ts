import { EloAuditError, option, UnusableError } from "../base/errors.ts";
import { ColumnFinder, keyOf } from "./column-finder.ts";
import { type Fields, fieldsOf } from "./fields.ts";
import { type Layout, layoutOf } from "./layouts.ts";
import { CONDITIONS, type FitOptions } from "./options.ts";
import { MOST_COLUMNS, shown } from "./sheet.ts";

/** Which of a file's columns are read, and as what. */
export interface Mapping {
  layout: Layout;
  fields: Fields;
  cluster: number | undefined;
  controls: [number, number][];
  /** Every column that is read, by its purpose. */
  used: Record<string, number[]>;
}

function controlColumns(names: ColumnFinder, control: string, arena: boolean, label: string): [number, number] {
  const pair = names.sided((stem) => stem === keyOf(control));
  if (pair) return pair;
  const wanted = `${shown(`${control}_a`)} and ${shown(`${control}_b`)}`;
  const others = `Name your own measures with ${option("control")}, or with none use ${option("reweight")} in place of ${option("arena")}.`;
  const fix = arena ? `${names.listed()} ${others}` : names.listed();
  throw new EloAuditError(`${label}: the control ${shown(control)} needs the columns ${wanted}. ${fix}`);
}

export function mappingOf(columns: string[], options: FitOptions, label: string): Mapping {
  if (columns.length > MOST_COLUMNS)
    throw new UnusableError(label, `it has over the limit of ${MOST_COLUMNS} columns.`);
  const names = new ColumnFinder(columns);
  const fields = fieldsOf(names, options.columns, label);
  const layout = layoutOf(fields, columns, options.columns);
  if (!layout) {
    const needs = "Votes need two players (model_a and model_b) and a winner, wins or scores; or a winner and a loser.";
    const fix = `Name other columns with ${option("columns", "--column a=NAME --column b=NAME --column winner=NAME")}, or if there is no header, give their numbers from 1.`;
    throw new UnusableError(label, `no votes were recognised. ${names.listed()} ${needs} ${fix}`);
  }
  const cluster = options.cluster === undefined ? undefined : names.named(options.cluster, "clusters", label);
  const controls = (options.control ?? []).map((control) =>
    controlColumns(names, control, options.arena === true, label),
  );
  const purposes: [string, number[]][] = [
    ...[...layout.needs, ...layout.uses, ...CONDITIONS].map((field): [string, number[]] => [field, fields[field]]),
    ["cluster", cluster === undefined ? [] : [cluster]],
    ...controls.map((pair, index): [string, number[]] => [`control ${options.control![index]}`, pair]),
  ];
  const used = Object.fromEntries(purposes.filter(([, taken]) => taken.length > 0));
  const twice = Object.values(used)
    .flat()
    .find((column) => columns.indexOf(columns[column]!) !== columns.lastIndexOf(columns[column]!));
  if (twice !== undefined)
    throw new EloAuditError(`${label}: two columns are called ${shown(columns[twice])}. Rename one.`);
  return { layout, fields, cluster, controls, used };
}

export function couldBeHeader(columns: string[], named: string[]): boolean {
  if (columns.length > MOST_COLUMNS) return false;
  const keys = named.map(keyOf);
  if (columns.some((column) => keys.includes(keyOf(column)))) return true;
  return layoutOf(fieldsOf(new ColumnFinder(columns), {}, ""), columns) !== undefined;
}
