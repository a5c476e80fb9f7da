import { EloAuditError } from "../base/errors.ts";
import type { Audit } from "./audit.ts";
import { declareCalc, workingOf } from "./blocks/calc.ts";
import { calculatorBlock } from "./blocks/calculator.ts";
import { chartBlock } from "./blocks/chart.ts";
import { type CheckedClaim, declareClaim } from "./blocks/claim.ts";
import type { BlockContext } from "./blocks/context.ts";
import { diffBlock } from "./blocks/diff.ts";
import { storyBlock } from "./blocks/story.ts";
import { tableBlock } from "./blocks/table.ts";
import { noteCherryPicking } from "./cherry-picking.ts";
import { type Block, type Content, type Phrase, plainText } from "./content.ts";
import { display } from "./display.ts";
import { type AuditPiece, type BlockKind, splitPhrase } from "./document.ts";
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
  scope: Scope;
  sources: Map<string, Source>;
  /** What the report says of each source. Settled once, when everything else has been worked out. */
  summaries: SourceSummary[];
}

/** The blocks that draw from boards and values. Calc and claim blocks also give names, so they are declared first. */
const EXHIBITS: Record<Exclude<BlockKind, "calc" | "claim">, (context: BlockContext) => Promise<Block>> = {
  table: tableBlock,
  chart: chartBlock,
  diff: diffBlock,
  story: storyBlock,
  calculator: calculatorBlock,
};

type NamesAndClaims = Pick<Notebook, "claims" | "values" | "titled" | "scope" | "sources">;

async function phraseOf(piece: AuditPiece, scope: Scope): Promise<Phrase> {
  if (piece.type !== "inline") return { type: "markdown", text: piece.text };
  const expression = piece.expression.trim();
  try {
    const value = await scope.evaluate(expression);
    // Words that the audit chose or put together have no arithmetic to show.
    const ownWords = value.type === "text" && ["working", "typed"].includes(value.origin?.type ?? "typed");
    const origin = piece.inLink || ownWords ? null : value.origin;
    return { type: "value", cell: { shown: display(value), origin }, expression, inWords: ownWords };
  } catch (error) {
    // A line may hold many values.
    if (!(error instanceof EloAuditError) || error.message.includes(expression)) throw error;
    throw new EloAuditError(`in \`= ${expression.slice(0, 80)}\`, ${error.message}`);
  }
}

async function phrasesOf(text: string, scope: Scope): Promise<Phrase[]> {
  const phrases: Phrase[] = [];
  for (const piece of splitPhrase(text)) phrases.push(await phraseOf(piece, scope));
  return phrases;
}

/** Declares a piece's names at once, and gives the work that makes its content. */
async function declare(
  piece: AuditPiece,
  found: NamesAndClaims,
  problems: Problems,
): Promise<() => Promise<Content | null>> {
  const { scope, sources, claims, values, titled } = found;
  if (piece.type !== "block") return () => phraseOf(piece, scope);
  const context = { fields: piece, scope, problems };
  const { kind, indent, line } = piece;
  const placed = async (block: Block): Promise<Content> => {
    const caption = block.caption && plainText(await phrasesOf(block.caption, scope));
    return { type: "block", ...block, caption, indent, line };
  };
  if (kind === "claim") {
    const check = declareClaim(context, sources);
    return async () => {
      claims.push(await check());
      return { type: "claim", checked: claims.at(-1)!, indent, line };
    };
  }
  if (kind !== "calc") return async () => placed(await EXHIBITS[kind](context));
  const lines = await declareCalc(context);
  return async () => {
    const workings: Working[] = [];
    for (const each of lines) {
      await problems.attempt(each.line, async () => {
        const value = await each.value();
        const working = workingOf(each, value);
        if (each.name !== null) values.set(each.name, value);
        if (value.origin && "title" in value.origin && value.origin.title) titled.push(value.origin);
        if (working) workings.push(working);
      });
    }
    const quiet = piece.options.includes("quiet") || workings.length === 0;
    return quiet ? null : placed({ exhibit: { type: "workings", workings }, caption: null, basis: [] });
  };
}

const sourceLine = (audit: Audit, name: string): number => lineOf(audit.frontMatter, "sources", name);

export interface Declared {
  found: NamesAndClaims;
  problems: Problems;
  /** Each piece's line, and the work that makes its content. Null for a piece that could not be read. */
  pieces: { line: number; work: (() => Promise<Content | null>) | null }[];
}

/** Puts all of an audit's names in scope, and works nothing out yet. */
export async function declareAudit(audit: Audit, evidence: Evidence): Promise<Declared> {
  const problems = new Problems(audit.file);
  const found: NamesAndClaims = {
    claims: [],
    values: new Map(),
    titled: [],
    scope: new Scope(problems),
    sources: new Map(),
  };
  for (const [name, entry] of Object.entries(audit.head.sources)) {
    const [source, line] = [
      new Source(name, entry, evidence, titleOf(entry, Object.values(audit.head.sources))),
      sourceLine(audit, name),
    ];
    found.sources.set(name, source);
    await problems.attempt(line, () =>
      found.scope.define(name, line, () => ({ type: "source", source, day: null, origin: null })),
    );
  }
  const pieces: Declared["pieces"] = [];
  for (const piece of audit.pieces) {
    pieces.push({ line: piece.line, work: await problems.attempt(piece.line, () => declare(piece, found, problems)) });
  }
  return { found, problems, pieces };
}

/** Works an audit out. Throws one error that lists every problem, each with its line. */
export async function evaluateAudit(audit: Audit, evidence: Evidence): Promise<Notebook> {
  const { found, problems, pieces } = await declareAudit(audit, evidence);
  const content: Content[] = [];
  for (const { line, work } of pieces) {
    const made = work && (await problems.attempt(line, work));
    if (made) content.push(made);
  }
  const live = async (field: "title" | "summary", otherwise: string): Promise<Phrase[]> => {
    const work = (): Promise<Phrase[]> => phrasesOf(audit.head[field] ?? otherwise, found.scope);
    return (await problems.attempt(lineOf(audit.frontMatter, field), work)) ?? [];
  };
  const [title, summary] = [await live("title", audit.name), await live("summary", "")];
  problems.throwIfAny();
  await noteCherryPicking(found.claims, found.sources);
  const summaries: SourceSummary[] = [];
  for (const [name, source] of found.sources) {
    await problems.attempt(sourceLine(audit, name), async () => summaries.push(await summarise(source)));
  }
  problems.throwIfAny();
  const untraced = untracedNumbers(
    audit.pieces,
    found.claims.flatMap(({ claim }) => claim.value ?? []),
  );
  return { ...found, audit, title, summary, content, untraced, summaries };
}
