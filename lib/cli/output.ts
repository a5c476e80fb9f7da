import type { Column } from "../report/markdown-text.ts";

/** Control characters from a page could move the cursor or rewrite the screen. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

/** Results go to stdout. */
export function print(text: string): void {
  clearProgress();
  process.stdout.write(`${printable(text)}\n`);
}

const ITEMS_A_WRITE = 1000;

/** Long lists are written a part at a time, which takes a third less than one string of many megabytes. */
export function printJson(result: unknown): void {
  clearProgress();
  const { stdout } = process;
  if (stdout.isTTY) return void stdout.write(`${JSON.stringify(result, null, 2)}\n`);
  const gap = `list ${Math.random()}`;
  const lists: unknown[][] = [];
  const setApart = (_: string, value: unknown): unknown => {
    if (!Array.isArray(value) || value.length <= ITEMS_A_WRITE) return value;
    lists.push(value);
    return [gap];
  };
  for (const [index, frame] of `${JSON.stringify(result, setApart)}\n`.split(`"${gap}"`).entries()) {
    stdout.write(frame);
    const list = lists[index] ?? [];
    for (let at = 0; at < list.length; at += ITEMS_A_WRITE)
      stdout.write((at > 0 ? "," : "") + JSON.stringify(list.slice(at, at + ITEMS_A_WRITE)).slice(1, -1));
  }
}

/** Warnings and errors go to stderr. */
export function warn(text: string): void {
  clearProgress();
  process.stderr.write(`${printable(text)}\n`);
}

const BAR_WIDTH = 20;
let progressShown = "";

/**
 * One line on stderr that is rewritten in place, on a terminal only, with a bar if the `total` is known.
 * The next thing printed clears it.
 */
export function showProgress(label: string, done = 0, total = 0): void {
  if (!process.stderr.isTTY) return;
  const share = Math.min(done / total, 1);
  const bar = total ? `[${"#".repeat(share * BAR_WIDTH).padEnd(BAR_WIDTH, "-")}] ${Math.floor(share * 100)}% ` : "";
  const line = (bar + printable(label).replace(/\s/g, " ")).slice(0, (process.stderr.columns || 80) - 1);
  if (line !== progressShown) process.stderr.write(`\r\u001b[K${line}`);
  progressShown = line;
}

export function clearProgress(): void {
  showProgress("");
}

/** Columns padded to line up. */
export function textTable(columns: readonly Column[], rows: readonly (readonly string[])[]): string {
  const lines = [columns.map(({ title }) => title), ...rows];
  const widths = columns.map((_, index) => lines.reduce((most, cells) => Math.max(most, cells[index]!.length), 0));
  const pad = (cell: string, index: number): string =>
    columns[index]!.align === "right" ? cell.padStart(widths[index]!) : cell.padEnd(widths[index]!);
  return lines.map((cells) => cells.map(pad).join("  ").trimEnd()).join("\n");
}

export type Field<Item> = Column & { cell: (item: Item, previous: Item | undefined) => string };

/** Columns with nothing in them are left out. */
export function filledTable<Item>(fields: readonly Field<Item>[], items: readonly Item[]): string {
  const filled = fields.filter(({ cell }) => items.some((item, index) => cell(item, items[index - 1])));
  const rows = items.map((item, index) => filled.map(({ cell }) => cell(item, items[index - 1])));
  return textTable(filled, rows);
}

/** The closing section of a command's `--help`. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  elo-audit ${line}`).join("\n")}`;
}
