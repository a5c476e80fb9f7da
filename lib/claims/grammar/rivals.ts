import { cached } from "../../base/collections.ts";
import { partsOf, type Stamp } from "../../names/parts.ts";
import { firstOf } from "../sketch/rules.ts";
import { type Sentence, spellingOf } from "../sketch/sentences.ts";
import { runAt, sketchOf, type Token } from "../sketch/tokens.ts";
import { AGAINST, anyOf, ELO, ending, POINTS, starting } from "../sketch/words.ts";
import { type Actor, castOf } from "./cast.ts";
import { comparisonsIn } from "./comparisons.ts";
import type { Spot } from "./mention.ts";
import type { Group } from "./quantifiers.ts";

/** A rival that the text describes and does not name. Only the board can say who it is. */
export type Described =
  | { is: "earlier"; stamp: Stamp | null }
  | { is: "placed"; place: number; guessed?: boolean }
  | { is: "named"; spelling: string }
  | { is: "best"; group: Group }
  | { is: "next"; exceptMaker?: string; open?: boolean };

const UNIT = `(?:\\+ )?(?:(?:${ELO}|${POINTS}|scores?|BOARD) ){0,2}(?:\\) )?`;
const FILL = "(?:(?!(?:and|but|while|to|as|after|that|which|every|non) )[a-z]+ |part |ORD |DATE |NAME 's |'s )";
const NAMED_NEXT = new RegExp(
  `^${UNIT}${FILL}{0,3}?(?:(?:on|in) (?:BOARD|part) )?(?:${AGAINST}|from|on|of) ${FILL}{0,5}(?:[,(] )?(?:NAME (?=NAME))?NAME(?! 's ${FILL}*NAME| NAME)`,
);
const PASSES_ON_THE_WAY = starting(`${UNIT}${FILL}{0,2}(?:[a-z]+ing|to [a-z]+) NAME`);
const NAMED_LAST = ending(
  `NAME (?:\\( [^()]* \\) |, (?=by))?(?:(?:on|in) (?:BOARD|part) )?(?:by(?: [a-z]+ of| NUM (?:-|to))?|with(?: [a-z]+ of)?|\\(|(?:(?!and |but )[a-z]+ ){0,3}(?:is|was|to|of|at))`,
);

const HAS_OWN_RIVAL = starting(`${UNIT}${AGAINST} (?!NUM)[A-Za-z]+`);

type Rule = (spot: Spot, others: Actor[]) => Actor | undefined;

/** "Rook is 5th. Saga is 57 points behind it": the one model that acts in the sentence before. */
function actorBefore({ lead }: Sentence, own: Token[]): Actor | undefined {
  const actors = lead
    .slice(0, 1)
    .flatMap(castOf)
    .filter(({ part, token }) => part === "subject" && token.names === "model");
  return new Set(actors.map(({ token }) => spellingOf(token))).size === 1 && own.some(({ names }) => names === "model")
    ? actors[0]
    : undefined;
}

/** Ways in which a sentence names the other side of a gap. A rival that none of them ties to it is not guessed. */
export const RIVALS: Record<string, Rule> = {
  // "30 points ahead of Rook", "+37 on Rook"
  "rival after"({ tokens, end }, others) {
    const run = runAt(tokens, end, PASSES_ON_THE_WAY) ? undefined : runAt(tokens, end, NAMED_NEXT);
    return others.find(({ token }) => token.names !== "maker" && run?.slice(-2).includes(token));
  },
  // "beats Rook by 30", "its lead over Rook is 30"
  "rival before"({ tokens, index, before, after }, others) {
    const last = others.findLast((name) => name.index < index);
    return NAMED_LAST.test(before) &&
      !/(?:,|and) NAME/.test(sketchOf(tokens.slice((last?.index ?? 0) + 1, index))) &&
      !HAS_OWN_RIVAL.test(after) &&
      (last?.part === "rival" || before.endsWith("NAME by"))
      ? last
      : undefined;
  },
  // "Rook is new, and Saga leads it by 30"
  "rival as a pronoun"({ sentence, index, before }) {
    const [rival] = comparisonsIn(sentence).find(({ end }) => end === index - 1)?.rivals ?? [];
    return rival && before.endsWith("it by") ? { token: rival, index: index - 2, part: "rival" } : undefined;
  },
  // "Compared with Rook, it gains 91 Elo", "Rook 4 is rated 1400, and Rook 5 is 30 above it"
  "rival first"({ sentence, tokens, index, after }, others) {
    const earlier = others.filter((name) => name.index < index && name.token.names !== "maker");
    // In "it beats Rook, but Saga is 30 above it", both are one model.
    const isCarried = tokens.slice(0, index).some(({ symbol }) => symbol === "it");
    if (
      /^(?:\S+ ){0,3}(?:than|over|against|of|behind|above|below) (?:it|him|her|them|that(?! [a-z]+ NAME))\b/.test(after)
    )
      return (
        earlier.findLast(({ part }) => part === "subject") ??
        (isCarried ? undefined : earlier.at(-1)) ??
        actorBefore(sentence, tokens.slice(0, index))
      );
    const opens = /^(?:[a-z]+ ){0,4}(?:compared|against|versus|vs|relative|over)/.test(sketchOf(tokens.slice(0, 6)));
    return opens ? earlier.find(({ part }) => part === "rival") : undefined;
  },
};

const TO_A_RIVAL = starting(`${UNIT}(?:[a-z]+ )?(?:${AGAINST}|separates?|higher|lower|more|ahead)`);

/** Whether a gap is said to be to another model, and not a rise over time. */
export const pointsToRival = ({ before, after }: Spot): boolean =>
  TO_A_RIVAL.test(after) || /(?:trails|leads|behind|ahead| it) by$/.test(before);

/** The named other side of a gap, a win rate or a size. `limit` is the place where the sentence's next claim starts. */
export function rivalOf(spot: Spot, subject: Token | undefined, limit: number): Token | null {
  const others = castOf(spot.sentence).filter(({ token }) => token.text !== subject?.text);
  const tied = firstOf(RIVALS, spot, others);
  if (tied || spot.kind === "gap") return tied?.token ?? null;
  // No verdict rests on the rival of a counted win rate or a size, so the nearest will do.
  const rivals = others.filter(({ part }) => part === "rival");
  const later = rivals.find(({ index }) => index > spot.index);
  return (
    (later && later.index < limit ? later : (rivals.findLast(({ index }) => index < spot.index) ?? later))?.token ??
    null
  );
}

const TOWARDS = `(?:\\S+ ){0,4}?(?:${AGAINST}|from|on|of|to) (?:its |their |our |own |overall |NAME 's )*`;
const MODEL = anyOf(
  "versions? checkpoints? releases? models? builds? generation gen iteration snapshot preview one update",
);
const EARLIER = `(?:(?:previous|prior|earlier|last|older|old|original|preceding) (?:(?:NUM|DATE|\\d+) )?(?:${MODEL}|NAME)|(?:\\S+ )?predecessor|(?:DATE(?: NUM)?|NUM(?: -)?(?: NUM)?|[\\d ]+) (?:'s )?(?:${MODEL}|NAME))(?! 's)`;
const LEADER =
  "(?:leader|(?:leading|top(?: ranked| rated)?|best) (?:model|entry|spot)|top|lead|ORD(?: place| spot| model)?)(?! (?:[a-z]+ )?NAME)";
const NEXT =
  "(?:(?:next|nearest|closest)(?: (?:best|highest|closest))?|(?:best|highest|top|strongest)(?: ranked| rated)?(?= non| open| model from| rival)|field|pack|rest|everyone|everything|every other|any other)";

/** Ways of describing a rival, as a pattern for the words after the figure and what they mean. */
export const DESCRIPTIONS: Record<
  string,
  { words: string; means: (run: Token[], text: string, subject: string) => Described }
> = {
  "the previous version": {
    words: EARLIER,
    means: (_, text) => ({ is: "earlier", stamp: partsOf(` ${text}`).stamp }),
  },
  "the next best": {
    words: NEXT,
    means(_, text, subject) {
      const maker =
        /\bnon[-‑ ](?!thinking|reasoning)(\p{L}+)/u.exec(text)?.[1] ??
        (/\b(?:other|another) (?:lab|maker|compan)/.test(text) ? subject : undefined);
      return { is: "next", ...(maker && { exceptMaker: maker }), open: /\bopen\b/.test(text) };
    },
  },
  "the leader": {
    words: LEADER,
    means: (run) => ({
      is: "placed",
      place: run.findLast(({ figure }) => figure?.form === "ordinal")?.figure?.value ?? 1,
    }),
  },
};

const BACK = starting(`${UNIT}(?:further )?(?:back|behind|adrift|higher|lower|more)(?= [,.;)]|$| in | at | and )`);
const LEAD = starting("(?:[a-z]+ ){0,2}(?:lead|margin|cushion|clear)(?! of| over| on)");

const patterns = new Map<string, RegExp[]>();

/** "+17 on the earlier checkpoint", "4 Elo behind the leader", "beats its predecessor by 30". */
export function describedRival(
  { tokens, index, end, sentence, before, after }: Spot,
  subject: string,
  /** The subject of the claim before. */
  last: string | null,
): Described | null {
  const by = tokens[index - 1]?.symbol === "by" ? Math.max(0, index - 6) : null;
  for (const { words: pattern, means } of Object.values(DESCRIPTIONS)) {
    const [following, preceding] = cached(patterns, pattern, () => [
      starting(`(?![,;]|\\S+ [,;])${TOWARDS}${pattern}`),
      starting(`${TOWARDS}${pattern}(?: [a-z]+){0,3} by`),
    ]);
    const run = runAt(tokens, end, following!) ?? (by === null ? null : runAt(tokens.slice(0, index), by, preceding!));
    if (run)
      return means(
        run,
        sentence.text.slice(run[0]!.start, run.at(-1)!.end + 24).split(/[,;]|\. |\.$| by /)[0]!,
        subject,
      );
  }
  // "Rook leads, with Saga 17 points back"
  if (BACK.test(after)) return last ? { is: "named", spelling: last } : { is: "placed", place: 1, guessed: true };
  // "leads the board by 30", "#1 with a 30-point lead"
  const leads =
    /(?:lead(?:s|ing)?|led|tops?|ORD)(?: (?!NAME|it |them |both )\S+){0,4} by$|(?:lead|margin|cushion) of$/.test(
      before,
    ) ||
    (LEAD.test(after) && /NAME|ORD|top|(?:^| )its?(?: |$)/.test(before));
  return leads ? { is: "next" } : null;
}
