import type { Term } from "../dictionary.ts";
import { runAt, sketchOf, type Token } from "../sketch/tokens.ts";
import { anyOf, BEATS, ending, FINITE, starting, TRAILS } from "../sketch/words.ts";
import type { Spot } from "./mention.ts";

/** The words after a figure that say where it is from: "#1 | open model in coding and math on Arena |, ahead of". */
export interface Phrase {
  tokens: Token[];
  /** The terms of each place that it names: one, or one for each item of a list. */
  items: Term[][];
  /** The place of the token after it. */
  end: number;
}

const PLACE = "(?:BOARD|part|overall)";
/** A category that starts a claim of its own is no item of this one's list: "#1 in math, coding #2". */
const OWN_CLAIM = `(?! (?:[:(] |at |to |with |rank )?(?:ORD|(?<!\\( )NUM)(?! (?:\\) )?(?:,|and) ${PLACE})| (?:it |NAME )?${FINITE} | , where| NAME| models?|(?: \\S+)? (?:score|rating|elo) (?:of|is) )`;
const AND = "(?:, and|,|and|/|(?:, )?as well as)";
const ITEM = starting(
  `${AND}(?: (?:in|on|for|its|both))* (?:${PLACE}${OWN_CLAIM}|(?:NAME|[a-z]+(?: [a-z]+)?)(?= ${AND} part))|(?:and|or) without part`,
);
/** A place set off from its figure, which still belongs to it. */
const SET_OFF = starting(
  `[,(] (?:in|on|among|with|without|under|according to|per|once) (?:no )?(?:part|BOARD|open)(?! (?:[a-z]+ )?(?:[,:] )?(?:it |NAME )?(?:${FINITE} |at |to )*(?:ORD|NUM))|\\( (?:(?:no |with |without )?part(?: on| off| enabled| disabled)?|open[a-z ]*|overall|BOARD) \\)|\\( (?:NUM|ORD)(?: elo)? \\)(?= (?:in|on) ${PLACE})`,
);
const ENDS = starting(
  `${BEATS}(?! (?:model|open))|${TRAILS}|(?!rank|place|score)${FINITE}|${anyOf(`
  [,;:.!—(→|)+-] ORD PCT NUM(?!_(?:days?|hours?|weeks?|categor)) and but while whereas before ahead in_front behind above below thanks despite though although
  looks seems feels makes means puts gives shows which that(?!_categor) where (?:when|if|after)(?!(?:_[a-z]+){0,2}_part) given considering how than tied? ties level alongside since so because up down over past with(?!_(?:no_|and_without_)?part|_[a-z]+_(?:leader)?board) without(?!_part) at_NUM (?:for|at)_(?:fraction|TIMES)
  [a-z]+ing_(?:it|its|NAME)`)}`,
);
/** ", most clearly in Math and Coding": more claims of the same figure. */
const ALSO = starting(
  `(?:[,:(—] )?(?:including(?: in)?|such as|like|(?:most )?[a-z]+ly in|as well as in|and in|plus|among them)(?= part${OWN_CLAIM})|[:(—](?= part ${AND})|,(?= part (?:${AND} part )*(?:among them|included))`,
);
const TOWARDS_RIVAL =
  /^(?:(?!(?:in|for|and|with|to|but) )[a-z]+ |ORD |NAME 's ){0,7}(?:NAME(?: \( [^()]* \))?|it(?= in | on ))/;
/** "#3-5 in Coding" */
const RANGE_END = /^- (?:NUM|ORD)(?= in | on | overall| with )/;
const LISTS = ending(`${PLACE}|NAME|[a-z]+`);

/** The tokens from `index` to the end of a phrase, and those of them that are the items of its list. */
function walk(tokens: Token[], index: number): { end: number; items: Token[] } {
  const items = new Set<Token>();
  let last: Token | undefined;
  let end = index;
  while (end < tokens.length && end < index + 60) {
    const follows = last !== undefined && LISTS.test(tokens[end - 1]!.symbol) && end - tokens.indexOf(last) <= 5;
    const item = follows ? runAt(tokens, end, ITEM) : null;
    const isSetOff = /^, (?:in|on) /.test(sketchOf(item ?? [])) && items.size === 0;
    const run = item ?? runAt(tokens, end, SET_OFF) ?? (runAt(tokens, end, ENDS) ? null : [tokens[end]!]);
    if (!run) break;
    const placed = run.findLast(({ terms }) => terms);
    if (item && placed && !isSetOff) items.add(last!).add(placed);
    last = placed ?? last;
    end += run.length;
  }
  return { end, items: [...items] };
}

const termsOf = (tokens: Token[]): Term[] => tokens.flatMap(({ terms }) => terms ?? []);

export function phraseOf({ tokens, kind, end: after }: Spot): Phrase {
  // "+37 on Opus 4.6 in Code Arena": the rival is passed over.
  const start = after + (runAt(tokens, after, kind === "gap" ? TOWARDS_RIVAL : RANGE_END)?.length ?? 0);
  const own = walk(tokens, start);
  const words = tokens.slice(start, own.end);
  const shared = termsOf([...tokens.slice(after, start), ...words.filter((token) => !own.items.includes(token))]);
  const beside = shared.filter(({ type }) => type !== "overall");
  let items = own.items.length > 0 ? own.items.map(({ terms }) => [...beside, ...terms!]) : [shared];
  if (/with (?:and|or) without part/.test(sketchOf(words)))
    items = [true, false].map((on) => shared.map((term) => (term.type === "setting" ? { ...term, on } : term)));
  const link = kind === "rank" ? runAt(tokens, own.end, ALSO) : null;
  if (!link) return { tokens: words, items, end: own.end };
  const also = walk(tokens, own.end + link.length);
  const boards = shared.filter(({ type }) => type !== "overall" && type !== "part");
  const parts = also.items.length > 0 ? also.items : [tokens[own.end + link.length]!];
  return { tokens: words, items: [...items, ...parts.map(({ terms }) => [...boards, ...terms!])], end: also.end };
}
