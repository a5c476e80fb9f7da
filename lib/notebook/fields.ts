import * as v from "valibot";
import type { Day } from "../base/days.ts";
import { messageOf } from "../base/errors.ts";
import { parseDay } from "../base/moments.ts";
import { didYouMean } from "../base/nearest.ts";
import { parseYaml } from "../base/yaml.ts";
import type { Problems } from "./problems.ts";

/** Lines of YAML, and where in the audit they start. */
export interface Fields {
  text: string;
  line: number;
}

/** The values of fields, once read. */
export type Given<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>;

const WORDING =
  /^( *(?:quote|title|summary|caption|alt|transcribed|scope|subject|rival|released|board|actual): +)(.*)$/gim;

const FORMULAS = /^(?:columns|marks|in): *\n(?: +.*\n)+/gim;

/** A formula such as `a > b ? 1 : 0` holds what YAML would take for a second key. */
function quoteFormulas(yaml: string): string {
  return yaml.replace(FORMULAS, (lines) =>
    lines.replace(/^( +[^"'\n:]+: +)([^"'\n].*: .*|\[.*)$/gm, (_, key, formula) => key + JSON.stringify(formula)),
  );
}

/** Words are taken as typed. YAML alone would cut "ranks #1" at the #, and read the name 3.10 as the number 3.1. */
function quoteWording(yaml: string): string {
  return yaml.replace(WORDING, (line, key: string, rest: string, offset: number) => {
    const next = /^\n( *)\S/.exec(yaml.slice(offset + line.length, offset + line.length + 200));
    const continues = (next?.[1]?.length ?? 0) > line.search(/\S/);
    const words = rest.replace(/(^|\s+)#(\s.*)?$/, "").trim();
    if (continues || /^($|["'>|{]|null$|~$|https?:\/\/\S+$)/.test(words)) return line;
    return key + JSON.stringify(words.replace(/^“([^“”]*)”$/, "$1"));
  });
}

/** The line of a field, found by following its path down the text. */
export function lineOf({ text, line }: Fields, ...path: unknown[]): number {
  const lines = text.split("\n");
  let found = 0;
  for (const key of path) {
    const starts = (each: string): boolean => each.trimStart().toLowerCase().startsWith(`${key}:`.toLowerCase());
    const next = lines.findIndex((each, index) => index >= found && starts(each));
    if (next >= 0) found = next;
  }
  return line + found;
}

function describe(issue: v.BaseIssue<unknown>, known: string[]): string {
  const path = v.getDotPath(issue);
  if (!path) return "expected lines of the form `field: value`.";
  if (issue.expected === "never") return `"${path}" is not a field here.${didYouMean(path.split(".").at(-1)!, known)}`;
  if (issue.input === undefined) return `"${path}" is missing.`;
  if (issue.type === "union")
    return `${path}: ${issue.received} is not a form that it takes. docs/audits.md has examples.`;
  if (!issue.message.startsWith("Invalid ")) return `${path}: ${issue.message}`;
  return `${path}: expected ${issue.expected?.replace(/^\((.*)\)$/, "$1")}, not ${issue.received}.`;
}

/** Field names may be typed in any case, and an empty field is the same as none. */
function withKnownKeys(data: unknown, known: string[]): unknown {
  if (data === null) return {};
  if (typeof data !== "object" || Array.isArray(data)) return undefined;
  const spelled = (key: string): string => known.find((name) => name.toLowerCase() === key.toLowerCase()) ?? key;
  return Object.fromEntries(
    Object.entries(data).flatMap(([key, value]) => (value === null ? [] : [[spelled(key), value]])),
  );
}

/** Reads and validates YAML fields. Each fault is listed at its own line before the work is given up. */
export function readFields<Entries extends v.ObjectEntries>(
  fields: Fields,
  entries: Entries,
  problems: Problems,
  { open = false } = {},
): Given<Entries> {
  const known = Object.keys(entries);
  const data = withKnownKeys(
    parseYaml(quoteFormulas(quoteWording(fields.text.replaceAll("\u00a0", " "))), problems.file, fields.line),
    known,
  );
  const parsed = v.safeParse(open ? v.object(entries) : v.strictObject(entries), data);
  if (parsed.success) return parsed.output;
  for (const issue of parsed.issues) {
    problems.add(lineOf(fields, ...(issue.path ?? []).map(({ key }) => key)), describe(issue, known));
  }
  return problems.giveUp();
}

/** A field that one of our own readers checks, whose error becomes the field's. */
export function readWith<Input, Output>(read: (input: Input) => Output): v.RawTransformAction<Input, Output> {
  return v.rawTransform(({ dataset, addIssue, NEVER }) => {
    try {
      return read(dataset.value);
    } catch (error) {
      addIssue({ message: messageOf(error) });
      return NEVER;
    }
  });
}

/** Text, though YAML may have read it as a number. */
export const words: v.GenericSchema<unknown, string> = v.pipe(v.union([v.string(), v.number()]), v.transform(String));

export function day(what: string): v.GenericSchema<unknown, Day> {
  const read = readWith((written: string) => parseDay(written, what));
  return v.pipe(words, read);
}

export function oneOrMany<Item>(item: v.GenericSchema<unknown, Item>): v.GenericSchema<unknown, Item[]> {
  return v.pipe(
    v.unknown(),
    v.transform((given) => (Array.isArray(given) ? given : [given])),
    v.array(item),
  );
}

/** One of a list of words, in any case and with spaces for hyphens. */
export function oneOf<const Option extends string>(options: readonly Option[]): v.GenericSchema<unknown, Option> {
  const spelled = (word: string): string => word.trim().toLowerCase().replace(/[ _]/g, "-");
  return v.pipe(v.string(), v.transform(spelled), v.picklist(options));
}
