// No list could hold all the words that change a claim ("chasing #1", "#1 per dollar", "its successor is #1"). The
// words that change nothing are far fewer, so those are listed, and a claim with any other in it is never refuted.
import { present } from "../../base/collections.ts";
import type { Weights } from "../../checks/claim.ts";
import { runAt, sketchOf, type Token, textOf } from "../sketch/tokens.ts";
import * as said from "../sketch/words.ts";
import { anyOf, ending, holding, starting, whole } from "../sketch/words.ts";
import type { Spot } from "./mention.ts";

const OPEN =
  /\b(?:open(?![- ](?:llm|asr|ended)|ai)(?:[-‑ ]?(?:sourced?|weights?|licen[sc]ed?))?|oss|(?:non[-‑ ]|exclud\w+ )(?:proprietary|closed))\b/i;
const CLOSED = /\b(?:proprietary|closed)\b/i;

export function weightsIn(words: string): Weights | undefined {
  if (OPEN.test(words)) return "open";
  return CLOSED.test(words) ? "proprietary" : undefined;
}

/** Words that narrow nothing. */
const PLAIN = whole(
  `${said.CONTESTS}|${said.POINTS}|${said.LAB}|${anyOf(`
  in on at for of to by as with across among amongst out from within under no and or both all every each any its our their this that own
  spot place placed position slot rank ranked ranking rated scoring performing best highest leading top strongest joint new current latest newest overall general main public live official community
  models? llms? ai systems? entry entrant chatbot generator editor leaderboards? boards? arenas? rankings? tables? charts? lists? standings field ladder (?:sub)?categor(?:y|ies) domains?
  world worldwide globally planet elo ratings? scores? performance preference human blind crowdsourced pairwise head voting voters users results update refresh snapshot
  debut launch release arrival day days week weeks hours month today time first yet ever so far right outright too well alike again here there respectively
  margin lead wide large clear big mile landslide published it them us we tested listed available frontier rivals competitors capable according per self play testing tests average total fact
  source weights? when if after you is turned switched enabled applied on off mode tab view evaluations? reason good filter default raw setting same once now long while process quality appearance row terms
  case preliminary morning afternoon tonight lol anyway single whole`)}`,
);

/** Words that say how a model stands, and no more. */
const ASSERTING = whole(
  `${[said.FINITE, said.PLACING, said.TAKING, said.RISE, said.FALL, said.BEATS, said.TRAILS, said.AHEAD, said.BEHIND, said.MARGIN].join("|")}|${anyOf(`
  (?:achiev|manag|settl|arriv|receiv|captur|nudg|inch|sneak|storm|rocket|vault|crack|earn|collect|gather|obtain|post|record|boast|clock|push|pull|join|enter|open|show|rat|cross|extend|continu|count|slott?|notch|nabb?|snagg?|becom|mak|go|putt?|break|mov|drift|averag|rest|appear|match|separat|gett?|end|hang|cling|shov|ty|do)(?:e?[sd]?|ing)
  (?:not|notic|report|announc|observ|confirm|say|find|point)(?:es?|s|ed) said found members? user
  be been being have made went gone kept drew broke broken crept sunk shown became occup(?:y|ies) does did ties? tied level alone
  into than against vs versus compared between front where whose way enough exactly slightly little barely hair quietly finally instantly handily close fine tune casually statistical(?:ly)?
  version variant preview experimental checkpoint build flagship moe hybrid standard original previous predecessor next last other appearances inside mark barrier removed channel server thread contrast account eve surprise excluding following`)}`,
);

/** Whether a word leaves the field as it is. */
export function isPlain(token: Token, next: Token | undefined): boolean {
  const { symbol, text, terms, names } = token;
  if (terms || !/^\w/.test(symbol) || symbol === "DATE" || OPEN.test(text) || CLOSED.test(text)) return true;
  if (symbol === "NAME") return names === "model" || next?.symbol === "'s";
  return symbol === "NUM"
    ? /^(?:\d+|[a-z]+)$/.test(text)
    : text !== "US" && symbol.split(" ").every((word) => PLAIN.test(word));
}

const CLAUSE_BREAK = anyOf("[,;:.!?—()|→-] and but while whereas though although yet so because since despite");
const STARTS_LINK = whole(`${CLAUSE_BREAK}|it|they|he|she|which|who|that`);
const ENDS_TAIL = whole(
  `${CLAUSE_BREAK}|${anyOf("after thanks as ahead behind above below up down than which at went looks (?!rated|ranked)[a-z]+(?:ing|ed)")}|${said.FINITE}`,
);
/** "A rival to Rook is first" is not about Rook. */
const GOVERNS = ending("of|(?<!points )to|behind|(?:model|one) that [a-z]+ed");
/** Plain words that are not so together: "the top model scores", "far from first", "joined the board ahead of". */
const TURNS = holding(
  anyOf(`
  (?:top|best|highest|leading|next|new)_(?:model|NUM(?=_is)|ever) rivals competitors predecessor far_from short_of
  at_NUM_point NUM_time ended_DATE topped_out joined_BOARD$ costs_PCT`),
);
/** Nor are these, around a place: "on long tasks", "of the three new models", "beats Rook to the board". */
const NARROWS_PLACE = holding(
  anyOf("it_comes_to long_[a-z]+s of_NUM_(?:[a-z]+_)?models next_(?:week|month|year) ^to_BOARD$"),
);
/** A sentence about whoever holds a place, and not about the model named before it: "The runner-up scores 1549". */
const HOLDER_ACTS = starting(
  "(?:ORD|top|best)(?: place| spot| model)?(?: on BOARD)? [a-z]+s(?<! is)(?= NUM| TIMES| PCT)",
);
/** Frames that assert a figure whatever word fills them: "is a bargain at #5", "skyrockets to #2", "racks up 1400". */
const AT = "(?:is|was|looks|seems) .* at";
const ANY_WORD_PLACES = whole(`${AT}|(?:has )?[a-z]+(?:s|ed)(?: its way| up| down)? (?:in)?to(?: top)?`);
const ANY_WORD_RATES = whole(`${AT}|(?:has )?[a-z]+(?:s|ed)(?: up)?(?: [a-z]+ of)?(?<!short of)`);
const EXCEPT = anyOf("apart aside besides except barring outside other_than save_for after_[a-z]+ing_for");
const LIMIT_AHEAD = starting(
  `${EXCEPT}|${anyOf("for in on among(?:st)? within when if once before by of under without remove drop hypothetically (?:dollar|pound)_for (?:after|behind)_NAME (?!according)[a-z]+ing")}|(?:\\S+ ){0,2}(?:[a-z]+ed by|wise|adjusted|aside)`,
);
const EXCEPTION = starting(`(?:[,(] )?${EXCEPT}(?: [^,.;)]+)?`);
/** "Third, behind Rook and Saga" makes no exception, but "first, behind Rook" does. */
const BELOW_ANOTHER = starting("(?:, )?(?:after|behind|ORD to)(?: NAME 's)? NAME(?! 's)");

function isRead(run: Token[]): boolean {
  const isFigure = ({ symbol, text }: Token): boolean => /^[A-Z]/.test(symbol) && !/^[\d.]+B$/.test(text);
  const asserts = ({ symbol }: Token): boolean => symbol.split(" ").every((word) => ASSERTING.test(word));
  return run.every((token, at) => isFigure(token) || asserts(token) || isPlain(token, run[at + 1]));
}

/** What ties a figure to its subject: "has climbed to". `from` is where the claim before ended. */
function linkOf({ tokens, index }: Spot, subjects: Token[], from: number): Token[] {
  const start = tokens.findLastIndex(
    (token, at) =>
      at < index &&
      (STARTS_LINK.test(token.symbol) ||
        (subjects.includes(token) && !GOVERNS.test(sketchOf(tokens.slice(Math.max(0, at - 3), at))))),
  );
  return tokens.slice(Math.max(start + 1, from), index);
}

/** The rest of a figure's clause. In "#1: Rook got cheaper" it runs on through the subject. */
function tailOf({ tokens, end }: Spot, subjects: Token[]): Token[] {
  const start = tokens[end]?.symbol === ":" && subjects.includes(tokens[end + 1]!) ? end + 3 : end;
  const stop = tokens.findIndex(({ symbol }, at) => at >= start && ENDS_TAIL.test(symbol));
  return tokens.slice(end, stop < 0 ? undefined : stop);
}

/** A phrase that opens the sentence and may limit it: "For long tasks", "Sorted by votes". */
function limitOf({ tokens, index }: Spot, subjects: Token[], from: number): Token[] {
  const start = tokens.findLastIndex(({ symbol }, at) => at < index && /^[;:]$/.test(symbol)) + 1;
  const rest = from <= start && runAt(tokens, start, LIMIT_AHEAD) ? tokens.slice(start, index) : [];
  const stop = rest.findIndex(
    (token, at) => token.symbol === "," || (token.symbol === "it" && at > 1) || subjects.includes(token),
  );
  return stop < 0 ? rest : rest.slice(0, stop);
}

/** The words around a figure or a comparison that may change its meaning, if there are any. */
export function unreadAround(spot: Spot, subjects: Token[], from: number): string | null {
  const { sentence, tokens, index, end, kind } = spot;
  const link = linkOf(spot, subjects, from);
  const followsSubject = subjects.includes(tokens[index - link.length - 1]!);
  const isFree =
    followsSubject && kind !== "order" && (kind === "rank" ? ANY_WORD_PLACES : ANY_WORD_RATES).test(sketchOf(link));
  const suspects = [(TURNS.test(sketchOf(link)) || (!isFree && !isRead(link))) && link];
  if (!subjects.some((subject) => tokens.includes(subject))) suspects.push(runAt(tokens, 0, HOLDER_ACTS) ?? false);
  // A rating is the same in any company, but a place is not.
  if (kind === "rank" || kind === "order") {
    const [limit, tail] = [limitOf(spot, subjects, from), tailOf(spot, subjects)];
    const isFirst = kind === "rank" && tokens[index]!.figure!.value === 1;
    const follows = (pattern: RegExp): Token[] | false => runAt(tokens, end + tail.length, pattern) ?? false;
    const isExcepted = isFirst && limit.some(({ names }) => names === "model");
    const narrows = (run: Token[]): boolean => !isRead(run) || NARROWS_PLACE.test(sketchOf(run));
    suspects.push((isExcepted || narrows(limit)) && limit, narrows(tail) && tail);

    suspects.push(follows(EXCEPTION), isFirst && follows(BELOW_ANOTHER));
  }
  const [unread] = present(suspects);
  return unread ? textOf(sentence.text, unread).replace(/^\W+/, "") : null;
}
