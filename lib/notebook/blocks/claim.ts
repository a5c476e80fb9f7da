import { spokenDay } from "../../base/days.ts";
import { EloAuditError } from "../../base/errors.ts";
import { fixed, grouped, listOf, percent } from "../../base/format.ts";
import { didYouMean } from "../../base/nearest.ts";
import type { Claim } from "../../checks/claim.ts";
import { judgeClaim } from "../../checks/judge.ts";
import { saidOf, showedOf, statementOf, titleOf, whoOf } from "../../checks/summary.ts";
import type { Judgement } from "../../checks/verdict.ts";
import { placesOf } from "../../checks/wording.ts";
import { figureStating } from "../../claims/stated-value.ts";
import type { Timeline } from "../../compare/timeline.ts";
import { type Disclosures, disclosuresIn } from "../../text/disclosures.ts";
import { figuresIn } from "../../text/numerals.ts";
import { need } from "../expressions/operators.ts";
import { readFields } from "../fields.ts";
import type { Quotation, TypedFigure, ValueOrigin } from "../origins.ts";
import { pagePool } from "../pools.ts";
import { quotationOf } from "../quotations.ts";
import type { Source } from "../source.ts";
import { AUTHORS_OWN, fromPlain, numberValue, type Value } from "../values.ts";
import { CLAIM_FIELDS, type ClaimFields } from "./claim-fields.ts";
import { atField, type BlockContext } from "./context.ts";

export interface CheckedClaim {
  id: string;
  source: string;
  claim: Claim;
  /** What it is about, to tell it from its neighbours. */
  topic: string | null;
  /** The subject as people write it. */
  who: string | null;
  /** The claim as a person says it, without its subject: "64 points ahead of Lumen 2". */
  statement: string;
  /** The verdict in short, and what the gap behind it predicts. */
  headline: string;
  meaning: string | null;
  /** Its value, as printed. */
  shown: string;
  /** The quote, or the author's word for where a figure was seen. */
  origin: Quotation | TypedFigure;
  /** Where the `actual` figure comes from. */
  actual: ValueOrigin | null;
  judgement: Judgement;
  /** Null if the post's text has not been read. */
  disclosures: Disclosures | null;
}

type Sources = ReadonlyMap<string, Source>;

const NO_BOARD = ["internal", "unstated", "elsewhere"];

function sourceNamed(sources: Sources, name: string, others: string[] = []): Source {
  const source = sources.get(name);
  if (source) return source;
  const names = [...sources.keys(), ...others];
  const choices = names.length > 0 ? `Use ${listOf(names, "or")}, or list` : "List";
  throw new EloAuditError(`"${name}" is not a source.${didYouMean(name, names)} ${choices} it under sources.`);
}

/** The place value of the last digit that the quote prints. With no quote, of the last digit typed. */
function precisionOf({ quote, kind, value }: ClaimFields): number {
  if (kind === "order") {
    if (value === undefined) return 1;
    throw new EloAuditError('an order says only who is ahead, so it takes no "value". For a figure, use "kind: gap".');
  }
  if (value === undefined) throw new EloAuditError('"value" is missing.');
  if (kind === "win-rate" && (value < 0 || value > 1)) {
    throw new EloAuditError(`a win rate is a fraction from 0 to 1, not ${value}. Write 60% or 0.6.`);
  }
  if (quote === undefined) {
    const typed = figuresIn(String(Math.abs(value)))[0]?.precision ?? 1;
    return kind === "win-rate" || kind === "size" ? Math.min(typed, 0.01) : typed;
  }
  const figure = figureStating(quote, kind, value);
  if (figure) return figure.precision;
  const hint = kind === "size" ? ' A size is a signed fraction: "38% fewer" is -0.38.' : "";
  throw new EloAuditError(`the value ${value} is not stated in the quote "${quote}" as a ${kind}.${hint}`);
}

function printed({ kind, value, precision }: Claim): string {
  if (kind === "order") return "ahead";
  if (kind === "win-rate" || kind === "size") return percent(value, placesOf(precision * 100));
  return (kind === "votes" ? grouped : fixed)(value, placesOf(precision));
}

function intervalOf({ interval, value = 0 }: ClaimFields): Claim["interval"] {
  if (!interval) return null;
  const [first, second] = interval as [number, number?];
  const [low, high] = second === undefined ? [value - first, value + first] : [first, second];
  if (low <= value && value <= high) return [low, high];
  throw new EloAuditError(`the interval ${low} to ${high} does not hold the value ${value}. Write it as [low, high].`);
}

function recordOf({ kind, wins, draws, losses }: ClaimFields): Claim["record"] {
  if (wins === undefined && draws === undefined && losses === undefined) return undefined;
  if (kind === "gap" && wins !== undefined && losses !== undefined) return { wins, draws: draws ?? 0, losses };
  throw new EloAuditError('a record of games goes with "kind: gap", and takes both "wins" and "losses".');
}

async function checkClaim(given: ClaimFields, sources: Sources, context: BlockContext): Promise<CheckedClaim> {
  const { id, quote, transcribed, kind, value = 0, subject = null, rival = null, pool } = given;
  const { category, named, rivalNamed, only, maker, exceptMaker, variant, topic } = given;
  if ((quote === undefined) === (transcribed === undefined)) {
    throw new EloAuditError(
      'a claim takes "quote", or "transcribed" for a figure seen only in a picture, and not both.',
    );
  }
  const post = await atField(context, "source", () => sourceNamed(sources, given.source));
  const board = await atField(context, "pool", () =>
    NO_BOARD.includes(pool) && !(pool === "elsewhere" && sources.has(pool))
      ? null
      : sourceNamed(sources, pool, NO_BOARD),
  );
  const usual = await atField(context, "usual", () => (given.usual ? sourceNamed(sources, given.usual) : null));
  const inCategory = (source: Source | null): Timeline | null =>
    category && source ? source.category(category) : source;
  const compare = await atField(context, "compare", () => given.compare.map((name) => sourceNamed(sources, name)));
  const precision = await atField(context, "value", () => precisionOf(given));
  const interval = await atField(context, "interval", () => intervalOf(given));
  const quotation = quote === undefined ? null : await atField(context, "quote", () => quotationOf(post, quote));
  const actual = await atField(context, "actual", async () => {
    return given.actual === undefined ? null : need("number", await context.scope.evaluate(given.actual), "actual");
  });
  const page = await post.lastPage(quotation?.found ? post.ids.lastIndexOf(quotation.found.reading.id) + 1 : undefined);
  const claim: Claim = {
    ...{ kind, value, precision, interval, subject, rival, pool, basis: given.basis },
    ...{ category, named, rivalNamed, only, maker, exceptMaker, variant, topic, usual: given.usual },
    record: await atField(context, "wins", () => recordOf(given)),
    doubt: given.doubt?.replace(/[.\s]+$/, ""),
    date: given.date ?? page?.published ?? null,
    released: given.released ?? null,
    hedge: given.hedge ?? null,
    scope: given.scope ?? null,
    among: given.among ?? null,
    actual: actual?.value ?? null,
    votes: given.votes ?? null,
    tieRate: given.tieRate ?? null,
  };
  const shown = printed(claim);
  // A typed excerpt cannot show what the whole post leaves out.
  const whole = page && post.readingAt(page.index).origin !== "transcribed";
  const judgement = await judgeClaim(claim, {
    pool: actual ? null : inCategory(board),
    compare,
    usual: inCategory(usual),
  });
  return {
    ...{ id, source: post.source, claim, topic: topic ?? null, shown, actual: actual?.origin ?? null, judgement },
    ...{
      who: whoOf(claim),
      statement: statementOf(claim),
      headline: judgement.headline,
      meaning: judgement.meaning,
    },
    origin: quotation ?? {
      type: "typed",
      name: id,
      title: null,
      shown,
      seen: { source: post.source, where: transcribed! },
    },
    disclosures: whole ? await post.textAt(page.index, ["disclosures"], disclosuresIn) : null,
  };
}

/** What expressions see of a claim. Its figures belong to the page that states them. */
function claimValue({ source, claim, shown, origin, judgement }: CheckedClaim): Value {
  const { kind, value, interval, subject, rival, date } = claim;
  const quotation = origin.type === "quotation" ? origin : null;
  const pools = [pagePool(source, quotation?.found?.reading ?? null)];
  const provenance = { origin, pools, rated: kind === "rating" || kind === "gap" };
  const facts = {
    ...{ low: interval?.[0], high: interval?.[1], subject, rival, date },
    quote: quotation && `“${quotation.words}”`,
    verdict: judgement.onTheDay.verdict,
    now: judgement.now.verdict,
  };
  // Never absent, so that a sentence made of them still builds whatever a later reading shows.
  const { onTheDay, now, meaning, movement } = judgement;
  const words = {
    title: titleOf(claim),
    who: whoOf(claim) ?? "an unnamed entry",
    said: saidOf(claim),
    showed: showedOf(claim, onTheDay),
    day: date ? spokenDay(date) : "an unknown day",
    headline: judgement.headline,
    reason: onTheDay.reason,
    nowReason: now.reason,
    meaning: meaning ?? "",
    movement,
  };
  const fields = new Map([...fromPlain(facts, provenance).fields!, ...fromPlain(words, AUTHORS_OWN).fields!]);
  if (kind !== "order") fields.set("value", numberValue(value, provenance, shown));
  return { type: "record", fields, shown, origin };
}

/** Puts a claim's id in scope, and gives the way to check it. */
export function declareClaim(context: BlockContext, sources: Sources): () => Promise<CheckedClaim> {
  const { fields, scope, problems } = context;
  let given: ClaimFields;
  try {
    given = readFields(fields, CLAIM_FIELDS, problems);
  } catch (error) {
    scope.defineBroken(/^id: *([\w-]+)/im.exec(fields.text)?.[1] ?? "", fields.line);
    throw error;
  }
  let checked: CheckedClaim;
  const name = scope.define(given.id, fields.line, async () => {
    checked = await checkClaim(given, sources, context);
    return claimValue(checked);
  });
  return () => scope.names(name).then(() => checked);
}
