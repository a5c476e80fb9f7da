import { stripVTControlCharacters } from "node:util";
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

const CONTROL = /[^\t\n -~\u00a0-\ufffd]/g;

/** Without terminal escapes, other control characters, and what XML cannot hold. */
export function printable(text: string): string {
  return text.search(CONTROL) < 0 ? text : stripVTControlCharacters(text).replace(CONTROL, "");
}

export function lineBreaks(text: string): string {
  return "\n".repeat(text.split("\n").length - 1);
}

const STRING_OR_COMMENT = /"(?:\\.|[^"\\])*"|'[^']*'|“[^”]*”|#(.*)$/g;

/** A line of an expression, and the `# comment` that ends it. */
export function splitComment(line: string): { code: string; comment: string | undefined } {
  const comment = line.includes("#") ? [...line.matchAll(STRING_OR_COMMENT)].at(-1)?.[1] : undefined;
  return { code: comment === undefined ? line : line.slice(0, -comment.length - 1), comment };
}

const WORDING =
  /^( *(?:quote|title|summary|caption|alt|transcribed|scope|subject|rival|released|board|actual|named|rivalNamed|doubt|topic|maker|exceptMaker|variant|category): +)(.*)$/i;
const OPENS_FORMULAS = /^(?:columns|marks|in):\s*(?:#.*)?$/i;
/** A formula such as `a > b ? 1 : 0` holds what YAML would take for a second key. */
const AWKWARD_FORMULA = /^( +[^"'#:]+: +)([^"'#][^#]*: .*|\[.*)$/;

/**
 * Words and formulas are taken as typed, so they are put in quotes: YAML alone would cut "ranks #1" at the #, and read
 * the name 3.10 as the number 3.1. `lines` are the author's own, less any comment beside a value so quoted.
 */
export function asYaml(text: string): { yaml: string; lines: string[] } {
  const lines = text.replaceAll("\u00a0", " ").split("\n");
  let inFormulas = false;
  const quoted = lines.map((line, index) => {
    if (/^[^\s#]/.test(line)) inFormulas = OPENS_FORMULAS.test(line);
    const formula = inFormulas ? AWKWARD_FORMULA.exec(line) : null;
    const [, key, rest] = formula ?? WORDING.exec(line) ?? [];
    if (key === undefined || rest === undefined) return line;
    const isCode = formula || /^actual/i.test(key);
    const words = (isCode ? splitComment(rest).code : rest.replace(/(^|\s)#(\s.*)?$/, "")).trim();
    const continues = (lines[index + 1]?.match(/^ *(?=[^\s#])/)?.[0].length ?? 0) > line.search(/\S/);
    if (continues || /^($|["'>|{]|null$|~$|https?:\/\/\S+$)/.test(words)) return line;
    lines[index] = key + words;
    return key + JSON.stringify(words.replace(/^“([^“”]*)”$/, "$1"));
  });
  return { yaml: quoted.join("\n"), lines };
}

/** The line of a field, found by following its path down the text. */
export function lineOf({ text, line }: Fields, ...path: unknown[]): number {
  const lines = text.toLowerCase().split("\n");
  let found = 0;
  for (const key of path) {
    const opening = `${key}:`.toLowerCase();
    const next = lines.findIndex((each, index) => index >= found && each.trimStart().startsWith(opening));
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
  const data = withKnownKeys(parseYaml(asYaml(fields.text).yaml, problems.file, fields.line), known);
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
export const words: v.GenericSchema<unknown, string> = v.pipe(
  v.union([v.string(), v.number()]),
  v.transform(String),
  v.transform(printable),
);

export function day(what: string): v.GenericSchema<unknown, Day> {
  const read = readWith((written: string) => parseDay(written, what));
  return v.pipe(words, read);
}

/** A field with a short form, which `expand` writes out in full before it is checked. */
export function withShortForm<Full>(
  full: v.GenericSchema<unknown, Full>,
  expand: (given: unknown) => unknown,
): v.GenericSchema<unknown, Full> {
  return v.pipe(v.unknown(), v.transform(expand), full);
}

export function oneOrMany<Item>(item: v.GenericSchema<unknown, Item>): v.GenericSchema<unknown, Item[]> {
  return withShortForm(v.array(item), (given) => (Array.isArray(given) ? given : [given]));
}

/** One of a list of words, in any case and with spaces for hyphens. */
export function oneOf<const Option extends string>(options: readonly Option[]): v.GenericSchema<unknown, Option> {
  const spelled = (word: string): string => word.trim().toLowerCase().replace(/[ _]/g, "-");
  return v.pipe(v.string(), v.transform(spelled), v.picklist(options));
}
