import { spokenDay } from "../../base/days.ts";
import { EloAuditError } from "../../base/errors.ts";
import { fixed, grouped, listOf, percent } from "../../base/format.ts";
import { didYouMean } from "../../base/nearest.ts";
import type { Claim } from "../../checks/claim.ts";
import { judgeClaim } from "../../checks/judge.ts";
import { saidOf, showedOf, statementOf, titleOf, whoOf } from "../../checks/summary.ts";
import type { Judgement } from "../../checks/verdict.ts";
import { placesOf } from "../../checks/wording.ts";
import type { Timeline } from "../../compare/timeline.ts";
import { type Disclosures, disclosuresIn } from "../../text/disclosures.ts";
import { readFields } from "../fields.ts";
import type { Quotation, TypedFigure, ValueOrigin } from "../origins.ts";
import { quotationOf } from "../quotations.ts";
import type { Source } from "../source.ts";
import { AUTHORS_OWN, fromPlain, numberValue, pagePool, type Value } from "../values.ts";
import { CLAIM_FIELDS, type ClaimFields, intervalOf, precisionOf, recordOf } from "./claim-fields.ts";
import type { BlockContext } from "./context.ts";

export interface CheckedClaim {
  id: string;
  source: string;
  claim: Claim;

  /** The subject as people write it. */
  who: string | null;
  /** The claim as a person says it, without its subject: "64 points ahead of Lumen 2". */
  statement: string;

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

function printed({ kind, value, precision }: Claim): string {
  if (kind === "order") return "ahead";
  if (kind === "win-rate" || kind === "size") return percent(value, placesOf(precision * 100));
  return (kind === "votes" ? grouped : fixed)(value, placesOf(precision));
}

async function checkClaim(given: ClaimFields, sources: Sources, block: BlockContext): Promise<CheckedClaim> {
  const { id, source, quote, transcribed, compare, wins, draws, losses, ...stated } = given;
  const { pool, category } = stated;
  if ((quote === undefined) === (transcribed === undefined))
    throw new EloAuditError(
      'a claim takes "quote", or "transcribed" for a figure seen only in a picture, and not both.',
    );
  const post = await block.at("source", () => sourceNamed(sources, source));
  const timeline = (field: string, name: string, others?: string[]): Promise<Timeline> =>
    block.at(field, () => {
      const named = sourceNamed(sources, name, others);
      return category ? named.category(category) : named;
    });
  const hasNoBoard = NO_BOARD.includes(pool) && !(pool === "elsewhere" && sources.has(pool));
  const board = hasNoBoard ? null : await timeline("pool", pool, NO_BOARD);
  const usual = stated.usual ? await timeline("usual", stated.usual) : null;
  const beside = await block.at("compare", () => compare.map((name) => sourceNamed(sources, name)));
  const precision = await block.at("value", () => precisionOf(given));
  const interval = await block.at("interval", () => intervalOf(given));
  const quotation = quote === undefined ? null : await block.at("quote", () => quotationOf(post, quote));
  const actual = stated.actual === undefined ? null : await block.need("number", "actual", stated.actual);
  const page = await post.lastPage(quotation?.found ? post.ids.lastIndexOf(quotation.found.reading.id) + 1 : undefined);
  const claim: Claim = {
    ...stated,
    value: stated.value ?? 0,
    precision,
    interval,
    record: await block.at("wins", () => recordOf(given)),
    doubt: stated.doubt?.replace(/[.\s]+$/, ""),
    date: stated.date ?? page?.published ?? null,
    actual: actual?.value ?? null,
  };
  const shown = printed(claim);
  const judgement = await judgeClaim(claim, { pool: actual ? null : board, compare: beside, usual });
  // A typed excerpt cannot show what the whole post leaves out.
  const isWhole = page && page.reading.origin !== "transcribed";
  return {
    id,
    source,
    claim,

    who: whoOf(claim),
    statement: statementOf(claim),
    shown,
    origin: quotation ?? { type: "typed", name: id, title: null, shown, seen: { source, where: transcribed! } },
    actual: actual?.origin ?? null,
    judgement,
    disclosures: isWhole ? await post.textAt(page.index, ["disclosures"], disclosuresIn) : null,
  };
}

/** What expressions see of a claim. Its figures belong to the page that states them. */
function claimValue({ source, claim, shown, origin, judgement }: CheckedClaim): Value {
  const { kind, value, interval, subject, rival, date } = claim;
  const quotation = origin.type === "quotation" ? origin : null;
  const pools = [pagePool(source, quotation?.found?.reading ?? null)];
  const provenance = { origin, pools, rated: kind === "rating" || kind === "gap" };
  const { onTheDay, now, meaning, movement } = judgement;
  const [low, high] = interval ?? [];
  const quote = quotation && `“${quotation.words}”`;
  const facts = { low, high, subject, rival, date, quote, verdict: onTheDay.verdict, now: now.verdict };
  // Never absent, so that a sentence made of them still builds whatever a later reading shows.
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
export function declareClaim(block: BlockContext, sources: Sources): () => Promise<CheckedClaim> {
  const { fields, scope } = block;
  let given: ClaimFields;
  try {
    given = readFields(fields, CLAIM_FIELDS, scope.problems);
  } catch (error) {
    scope.defineBroken(/^id: *([\w-]+)/im.exec(fields.text)?.[1] ?? "", fields.line);
    throw error;
  }
  let checked: CheckedClaim;
  const name = scope.define(given.id, fields.line, async () => {
    checked = await checkClaim(given, sources, block);
    return claimValue(checked);
  });
  return () => scope.names(name).then(() => checked);
}
