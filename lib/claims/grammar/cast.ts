import { oncePer } from "../../base/collections.ts";
import type { Sentence } from "../sketch/sentences.ts";
import { runAt, sketchOf, type Token } from "../sketch/tokens.ts";
import { AGAINST, anyOf, ending, FINITE, PREPOSITION, starting, VERB } from "../sketch/words.ts";
import { comparisonsIn } from "./comparisons.ts";

/** A name, and what it does in its sentence. An aside is a maker, a reporter or a name in brackets. */
export interface Actor {
  token: Token;
  /** Its place among the sentence's tokens. */
  index: number;
  part: "subject" | "rival" | "aside" | "other";
}

const REPORTS = anyOf(`
  says? said reports? reported claims announce[sd] release[sd] launche[sd] unveil(?:s|ed) ship(?:s|ped) introduce[sd] lists? rates ranks
  scores puts? places has gives? gave shows? found finds measure[sd] pegs? note[sd] confirm(?:s|ed) shared? points_out pointed_out adds? added sent`);
/** "Northlight Aurora 6", "Northlight's new Aurora 6" */
const OWNS_ANOTHER = starting(
  `NAME|'s (?:(?!${PREPOSITION} |${FINITE} |lead |rating |elo |score |win |vs |versus )[a-z]+ |NUM |part ){0,4}(?:, )?NAME`,
);
/** "Easel lists Pigment Mini" */
const REPORTS_ANOTHER = starting(`(?:has )?${REPORTS} (?:that |its |their |new )*NAME`);
const MADE_IT = ending(
  "NAME (?:, )?(?:[a-z]+ ){0,3}(?:(?<!followed |trailed |preferred |beaten )by|from)|(?:built|based|trained|distilled|running|runs) (?:on|from)|(?:tested|known|disguised) as|aka|codenamed|(?:we|they)(?: have)? (?:fine ?tuned|post trained|distilled|quantized)|(?:fine ?tune|successor|sibling|follow up) (?:of|to)",
);
const COMPARED_WITH = `${AGAINST}|${anyOf(`
  (?:prefer(?:s|red)?|favou?red)_(?:NAME_|it_|PCT_of_[a-z]+_)?to between_NAME_and (?:up|down|jumps|gains|rises|improves)_NUM_(?:elo_|points_)?from separates?_NAME_(?:and|from)
  (?:match(?:es|_?ups)|battles|heads|duels|games|comparisons|spot|place|ORD|it|even|neck)_with alongside (?:close|next|similar|comparable|equal)_to replac(?:es|ing) unlike and_of (?:range|league|ballpark|territory)_(?:of|as)
  (?:spot|place|ORD|lead|crown)_(?:back_)?from joining`)}`;
/** "ahead of its larger sibling, Rook" */
const IS_RIVAL = ending(
  `(?:${COMPARED_WITH})(?: (?:(?!(?:${PREPOSITION}|and|but|it|while)\\b)[a-z]+|such as|ORD|NUM|(?<=[a-z] )'s)){0,5}(?: NAME 's| ,| \\()?`,
);
const IN_LIST = /^(?:\( [^()]* \) )?(?:, )?(?:,|and|or|\/)(?: NAME 's)?$/;
const ACTS = starting(`(?:\\( [^()]*\\) )?(?:, [^,]+ , )?(?:[a-z]+ly )?(?!vs |versus )${VERB}|'s|:|, ${FINITE}`);
const OPENS_CLAUSE = ending(
  `(?:(?:[,;]|and) with(?: [a-z]+){0,3}|;(?: and)?|while|whereas|, (?:and|but|then))(?: NAME(?: 's)?)?`,
);
const RESUMES = starting(`(?:part |NAME )*, ${FINITE}`);
const INSERTED = /^,[^,]* (?:in|on|at|for|via|through) [^,]*$|^, (?:the|formerly|previously|once|or) [^,]*$/;
const HAS_VERB = starting(FINITE);
const IS_PLACED = starting(
  "(?:[a-z]+ing )?(?:(?:(?:down |up )?(?:at |in |to )|in at )?ORD|(?:at |on |with |(?:in |inside )?top )?NUM)|on top|ahead of",
);
const IS_OBJECT = ending(`(?!for|as|after|before)${PREPOSITION}`);
/** "Listeners picked Cadence", "that puts Cobble 2" */
const IS_SINGLED_OUT = ending(
  `${REPORTS}|${anyOf(`
  tout(?:s|ed) hail(?:s|ed) placed ranked rated judged prefer(?:s|red)? favou?r(?:s|ed)? pick(?:s|ed)? cho(?:se|oses?) putting leaves? leaving left lift(?:s|ed)
  mak(?:es|ing) took takes moves? push(?:es|ed|ing) from_NAME_to (?:update|version|release|build|checkpoint|snapshot|preview)_(?:of|to)`)}`,
);

function partOf({ tokens, text }: Sentence, index: number, last: Actor | undefined): Actor["part"] {
  const before = sketchOf(tokens.slice(Math.max(0, index - 8), index));
  const follows = (pattern: RegExp): boolean => runAt(tokens, index + 1, pattern) !== null;
  const isModel = tokens[index]!.names === "model";
  if (follows(OWNS_ANOTHER) || (!/\d/.test(tokens[index]!.text) && follows(REPORTS_ANOTHER))) return "aside";
  // "Rook is Acme's best model"
  if (
    !/\d/.test(tokens[index]!.text) &&
    last &&
    /(?:^| )(?:is|as|remains)$/.test(before) &&
    tokens[index + 1]?.symbol === "'s"
  )
    return "aside";
  // "after Saga's arrival"
  if (last && /(?:after|before|since|despite)$/.test(before) && tokens[index + 1]?.symbol === "'s") return "aside";
  // "Athene, a post-trained Llama 3, was spotted"
  if (last && /^[,(] ?an? (?:[\w-]+ ){0,4}$/.test(text.slice(last.token.end, tokens[index]!.start).trimStart()))
    return "aside";
  // "Rook, now in Easel Studio, is third"
  if (
    last?.token.names === "model" &&
    follows(RESUMES) &&
    INSERTED.test(text.slice(last.token.end, tokens[index]!.start))
  )
    return "aside";
  const acts = follows(ACTS);
  // In "Against the field, Lumen wins" the comparison ends at the comma.
  if (IS_RIVAL.test(before) && !(acts && before.endsWith(",")) && !(follows(HAS_VERB) && !IS_OBJECT.test(before)))
    return "rival";
  if (
    last?.part === "rival" &&
    !acts &&
    !before.endsWith(", and") &&
    IN_LIST.test(sketchOf(tokens.slice(last.index + 1, index)))
  )
    return "rival";
  if (
    /(?:NUM|PCT)(?: elo)? for$|NUM (?:elo|points?|pts) from$/.test(before) ||
    (/(?:^| )from$/.test(before) && follows(/^to NAME/))
  )
    return "rival";
  const leadsClause = acts || follows(IS_PLACED);
  if (MADE_IT.test(before) || (/\([^)]*$/.test(before) && !(isModel && leadsClause))) return "aside";
  // "…, with Saga up to fifth; and Tarn in the top 10"
  if (isModel && OPENS_CLAUSE.test(before)) return "subject";
  return (leadsClause && !IS_OBJECT.test(before)) || IS_SINGLED_OUT.test(before) ? "subject" : "other";
}

/** A sentence's names, in order. */
export const castOf = oncePer((sentence: Sentence): Actor[] => {
  const rivals = new Set(comparisonsIn(sentence).flatMap((comparison) => comparison.rivals));
  const cast: Actor[] = [];
  sentence.tokens.forEach((token, index) => {
    if (token.symbol !== "NAME") return;
    const last = cast.findLast(({ part }) => part !== "aside");
    cast.push({ token, index, part: rivals.has(token) ? "rival" : partOf(sentence, index, last) });
  });
  return cast;
});
