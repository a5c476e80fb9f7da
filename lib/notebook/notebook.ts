import { EloAuditError } from "../base/errors.ts";
import type { Audit, AuditPiece } from "./audit.ts";
import { declareCalc, workingOf } from "./blocks/calc.ts";
import { calculatorBlock } from "./blocks/calculator.ts";
import { diffBlock, storyBlock } from "./blocks/changes.ts";
import { chartBlock } from "./blocks/chart.ts";
import { type CheckedClaim, declareClaim } from "./blocks/claim.ts";
import { BlockContext } from "./blocks/context.ts";
import { tableBlock } from "./blocks/table.ts";
import { noteCherryPicking } from "./cherry-picking.ts";
import { type Content, type Phrase, plainText } from "./content.ts";
import { display } from "./display.ts";
import type { Evidence } from "./evidence.ts";
import { lineOf } from "./fields.ts";
import { titleOf } from "./front-matter.ts";
import type { ValueOrigin, Working } from "./origins.ts";
import { Problems } from "./problems.ts";
import { Scope } from "./scope.ts";
import { Source } from "./source.ts";
import { type SourceSummary, summarise } from "./source-summary.ts";
import { type UntracedNumber, untracedNumbers } from "./untraced.ts";
import type { Value } from "./values.ts";

/** An audit, worked out on its evidence. */
export interface Notebook {
  audit: Audit;
  title: Phrase[];
  summary: Phrase[];
  content: Content[];
  claims: CheckedClaim[];
  /** What calc blocks name. */
  values: Map<string, Value>;
  /** The workings and typed figures that a comment gives a title. */
  titled: ValueOrigin[];
  untraced: UntracedNumber[];
  sources: Map<string, Source>;
  /** What the report says of each source. Settled once, when everything else has been worked out. */
  summaries: SourceSummary[];
}

/** The blocks that draw from boards and values. Calc and claim blocks also give names, so they are declared first. */
const EXHIBITS = {
  table: tableBlock,
  chart: chartBlock,
  diff: diffBlock,
  story: storyBlock,
  calculator: calculatorBlock,
};

async function liveValue(written: string, scope: Scope, inLink = false): Promise<Phrase> {
  const expression = written.trim();
  try {
    const value = await scope.evaluate(expression);
    // Words that the audit chose or put together have no arithmetic to show.
    const inWords = value.type === "text" && ["working", "typed"].includes(value.origin?.type ?? "typed");
    const origin = inLink || inWords ? null : value.origin;
    return { type: "value", cell: { shown: display(value), origin }, expression, inWords };
  } catch (error) {
    // A line may hold many values.
    if (!(error instanceof EloAuditError) || error.message.includes(expression)) throw error;
    throw new EloAuditError(`in \`= ${expression.slice(0, 80)}\`, ${error.message}`);
  }
}

/** The words and live values of a title, a summary or a caption. */
async function phrasesOf(words: string, scope: Scope): Promise<Phrase[]> {
  const phrases: Phrase[] = [];
  for (const [index, text] of words.split(/` ?=(?![=>])([^`]+)`/).entries())
    phrases.push(index % 2 === 0 ? { type: "markdown", text } : await liveValue(text, scope));
  return phrases;
}

type Calculated = Pick<Notebook, "values" | "titled">;

/** Makes a piece's content, if it prints any. A calc block also adds to `found`. */
type Work = (found: Calculated) => Promise<Content | null>;

/** Declares a piece's names at once, and leaves the rest of its work for later. */
async function declare(piece: AuditPiece, scope: Scope, sources: Notebook["sources"]): Promise<Work> {
  if (piece.type === "markdown") return async () => ({ type: "markdown", text: piece.text });
  if (piece.type === "inline") return () => liveValue(piece.expression, scope, piece.inLink);
  const { kind, indent, line } = piece;
  if (kind === "claim") {
    const check = declareClaim(new BlockContext(piece, scope), sources);
    return async () => ({ type: "claim", checked: await check(), indent, line });
  }
  if (kind !== "calc") {
    return async () => {
      const block = await EXHIBITS[kind](new BlockContext(piece, scope));
      const caption = block.caption && plainText(await phrasesOf(block.caption, scope));
      return { type: "block", ...block, caption, indent, line };
    };
  }
  const lines = await declareCalc(piece, scope);
  return async ({ values, titled }) => {
    const workings: Working[] = [];
    for (const each of lines) {
      await scope.problems.attempt(each.line, async () => {
        const value = await each.value();
        const working = workingOf(each, value);
        if (each.name !== null) values.set(each.name, value);
        if (value.origin && "title" in value.origin && value.origin.title) titled.push(value.origin);
        if (working) workings.push(working);
      });
    }
    if (piece.options.includes("quiet") || workings.length === 0) return null;
    return { type: "block", exhibit: { type: "workings", workings }, caption: null, basis: [], indent, line };
  };
}

const sourceLine = (audit: Audit, name: string): number => lineOf(audit.frontMatter, "sources", name);

interface Declared {
  scope: Scope;
  sources: Notebook["sources"];
  /** Of the pieces that could be read. */
  works: { line: number; work: Work }[];
}

/** Puts all of an audit's names in scope, and works nothing out yet. */
export async function declareAudit(audit: Audit, evidence: Evidence): Promise<Declared> {
  const problems = new Problems(audit.file);
  const scope = new Scope(problems);
  const sources = new Map<string, Source>();
  for (const [name, entry] of Object.entries(audit.head.sources)) {
    const source = new Source(name, entry, evidence, titleOf(entry, Object.values(audit.head.sources)));
    const line = sourceLine(audit, name);
    sources.set(name, source);
    await problems.attempt(line, () =>
      scope.define(name, line, () => ({ type: "source", source, day: null, origin: null })),
    );
  }
  const works: Declared["works"] = [];
  for (const piece of audit.pieces) {
    const work = await problems.attempt(piece.line, () => declare(piece, scope, sources));
    if (work) works.push({ line: piece.line, work });
  }
  return { scope, sources, works };
}

/** Works an audit out. Throws one error that lists every problem, each with its line. */
export async function evaluateAudit(audit: Audit, evidence: Evidence): Promise<Notebook> {
  const { scope, sources, works } = await declareAudit(audit, evidence);
  const { problems } = scope;
  const found: Calculated = { values: new Map(), titled: [] };
  const content: Content[] = [];
  for (const { line, work } of works) {
    const made = await problems.attempt(line, () => work(found));
    if (made) content.push(made);
  }
  const live = async (field: "title" | "summary", otherwise: string): Promise<Phrase[]> => {
    const work = (): Promise<Phrase[]> => phrasesOf(audit.head[field] ?? otherwise, scope);
    return (await problems.attempt(lineOf(audit.frontMatter, field), work)) ?? [];
  };
  const [title, summary] = [await live("title", audit.name), await live("summary", "")];
  problems.throwIfAny();
  const claims = content.flatMap((part) => (part.type === "claim" ? part.checked : []));
  await noteCherryPicking(claims, sources);
  const summaries: SourceSummary[] = [];
  for (const [name, source] of sources)
    await problems.attempt(sourceLine(audit, name), async () => summaries.push(await summarise(source)));
  problems.throwIfAny();
  const claimed = claims.map(({ claim }) => claim.value);
  const untraced = untracedNumbers(audit.pieces, claimed);
  return { ...found, audit, title, summary, content, claims, sources, untraced, summaries };
}
