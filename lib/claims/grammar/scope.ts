import type { Weights } from "../../checks/claim.ts";
import type { Sentence } from "../sketch/sentences.ts";
import { sketchOf, type Token } from "../sketch/tokens.ts";
import { anyOf, CONTESTS, POINTS, whole } from "../sketch/words.ts";
import type { Spot } from "./mention.ts";

/** Among whom a figure is counted, where that is not the whole board. */
export interface Scope {
  only?: Weights;
  maker?: string;
  /** Words that narrow it in a way that no board can show: "in technical areas". */
  unexplained: string[];
  /** Words that may make an exception, so that the place cannot be refuted: "apart from Rook". */
  proviso?: string;
}

/** Words that narrow nothing. No list could hold all those that do. */
const PLAIN = whole(
  `${CONTESTS}|${POINTS}|${anyOf(`
  in on at for of to by as with across among amongst out from within under no and or both all every each any its our their this that own
  spot place placed position slot rank ranked ranking rated scoring performing best highest leading top strongest joint new current latest newest overall general main public live official community
  models? llms? ai systems? entry entrant chatbot generator editor leaderboards? boards? arenas? rankings? tables? charts? lists? standings field ladder (?:sub)?categor(?:y|ies) domains?
  world worldwide globally planet elo ratings? scores? performance preference human blind crowdsourced pairwise head voting voters users results update refresh snapshot
  debut launch release arrival day days week weeks hours month today time first yet ever so far right outright too well alike again here there respectively
  margin lead wide large clear big it them us we tested listed available frontier rivals competitors providers capable according per self play testing tests average total fact
  source weights? when if after you is turned switched enabled applied on off mode tab view evaluations? reason good filter default raw setting same once now long while process quality appearance row terms`)}`,
);
const OPEN =
  /\b(?:open(?![- ](?:llm|asr|ended)|ai)(?:[-‑ ]?(?:sourced?|weights?|licen[sc]ed?))?|oss|(?:non[-‑ ]|exclud\w+ )(?:proprietary|closed))\b/i;
const CLOSED = /\b(?:proprietary|closed)\b/i;
const KIND_OF_ROW =
  /^(?:(?!(?:in|on|at|for|among|of|to|as) )\S+ )*?(?:models?|llms?|labs?|compan|provider|engine|player|team|club|entr|junior|wom[ae]n)/;
/** "on the with-audio board" */
const OTHER_BOARD =
  /^(?:(?!(?:in|on|at|and|BOARD) )[a-z]+ ){1,3}(?:(?:leader)?board|list|chart|tab|track|ranking|categor)|^(?:price|cost|speed|latency)\b/;
const GROUP_AHEAD =
  /(?:^|[,;:—] ?|and )((?:among(?:st)?|of all|out of|excluding)\b[^,:]*|(?:in|on|for)(?: [^,: ]+){1,4})[,:]|(\bopen\S*(?: weights?| source)?(?: models?)?|\bopen\S*(?: \w+){0,2}:) ?$/i;

export const textOf = ({ text }: Sentence, run: Token[]): string =>
  run.length > 0 ? text.slice(run[0]!.start, run.at(-1)!.end) : "";

function isUnderstood(token: Token, next: Token | undefined): boolean {
  const { symbol, text, terms, names } = token;
  if (terms || !/^\w/.test(symbol) || symbol === "DATE" || OPEN.test(text) || CLOSED.test(text)) return true;
  if (symbol === "NAME") return names === "model" || next?.symbol === "'s";
  return symbol === "NUM"
    ? /^(?:\d+|[a-z]+)$/.test(text)
    : text !== "US" && symbol.split(" ").every((word) => PLAIN.test(word));
}

/** The words of a phrase that narrow a figure and are not known: after "in", "for" or "among", or before "model". */
function unexplainedIn({ kind, sentence }: Spot, phrase: Token[]): string[] {
  const opens =
    { gap: /^(?:in|for)$/, rating: /^(?:in|for|among|under|from)$/, order: /^(?:in|for|among|on|across)$/ }[
      kind as string
    ] ?? /^(?:in|for|among(?:st)?|of|by|under|from)$/;
  const found = new Set<Token[]>();
  let narrows = kind === "rank" && KIND_OF_ROW.test(sketchOf(phrase));
  let group: Token[] = [];
  phrase.forEach((token, at) => {
    // "on the closely watched Arena"
    if (token.symbol === "BOARD" && /^(?:on|in)$/.test(group[0]?.symbol ?? "")) found.delete(group);
    if (opens.test(token.symbol) || (token.symbol === "at" && /ing$/.test(phrase[at + 1]?.symbol ?? "")))
      [narrows, group] = [kind !== "votes", []];
    else if (/^(?:on|BOARD|'s)$/.test(token.symbol) && OTHER_BOARD.test(sketchOf(phrase.slice(at + 1))))
      [narrows, group] = [true, []];
    else if (/^(?:on|at|to|as|with|across|,|and|BOARD)$/.test(token.symbol)) [narrows, group] = [false, []];
    group.push(token);
    const isCutOff = /^(?:\.\.\.|…)$/.test(sentence.text.slice(token.end));
    if (narrows && !isCutOff && !isUnderstood(token, phrase[at + 1])) found.add(group);
  });
  return [...found].map((run) => textOf(sentence, run).replace(/^(?:ranked|rated|placed) /, ""));
}

const EXCEPT = String.raw`(?:apart from|aside from|other than|besides|except|barring|save for|outside(?: of)?|not counting|ignoring)\b`;
const PROVISO_AHEAD = new RegExp(String.raw`(?:\b${EXCEPT}|^(?:after|behind|if) )[^,]*(?=,)|\S+ aside(?=,)`, "i");
const PROVISO_BEHIND = new RegExp(
  String.raw`^(?:,? \(?${EXCEPT}| (?:if|that|you|we|to run|(?:under|below|over|above|up to|with under) ~?\$?[\d.]+ ?(?:[BG]|billion|$))|,? (?:only )?(?:after|behind|second only to) (?:only )?(?!\d|an? |just |its ))[^,.;]*`,
);

/** An exception or a limit on either side of a place: "the best open model that fits on one card". */
function provisoOf({ sentence, tokens, index }: Spot, phrase: Token[], from: number): string | undefined {
  const { figure, end } = tokens[index]!;
  const last = phrase.findLast(({ symbol }) => !/^(?:under|over|to)$/.test(symbol));
  const behind = PROVISO_BEHIND.exec(sentence.text.slice(last?.end ?? end))?.[0];
  // "Third, behind Rook and Saga" makes no exception.
  const isOwn = behind && (figure?.value === 1 || !/^\W*(?:only )?(?:after|behind|second)/.test(behind));
  return isOwn ? behind.replace(/^\W+/, "") : PROVISO_AHEAD.exec(textOf(sentence, tokens.slice(from, index)))?.[0];
}

/** `from` is where the words that lead up to the figure start. */
export function scopeOf(spot: Spot, phrase: Token[], from: number): Scope {
  const { sentence, tokens, kind, index, before } = spot;
  const unexplained = unexplainedIn(spot, phrase);
  if (kind !== "rank") return { unexplained };
  const own = textOf(sentence, phrase);
  const [, ahead, adjacent] =
    GROUP_AHEAD.exec(textOf(sentence, tokens.slice(from, index + 1)).slice(0, -tokens[index]!.text.length)) ?? [];
  const group = ahead ?? adjacent ?? "";
  const around = /\boverall\b/i.test(own) ? [] : [group];
  const field = [own, ...around].find((words) => OPEN.test(words) || CLOSED.test(words));
  if (!field && /^(?:among|of all|out of|excluding)(?! (?:of )?all\b)/i.test(group)) unexplained.push(group);
  // "In Portraits it is 12th"
  const opening = /^(?:in|for)(?: NAME| part)+(?= it )/.exec(sketchOf(tokens.slice(0, index)))?.[0].split(" ") ?? [];
  if (opening.includes("NAME"))
    unexplained.push(textOf(sentence, tokens.slice(0, opening.length)).replace(/^./, (first) => first.toLowerCase()));
  // "the best Llama"
  const family =
    /^(?:best|highest|top|strongest|leading)$/.test(tokens[index]!.symbol) &&
    /^(?:ranked |rated )?NAME(?! 's)/.exec(sketchOf(phrase));
  const kin = family
    ? phrase.find(({ symbol, names, text }) => symbol === "NAME" && names === "model" && !/\d/.test(text))
    : undefined;
  if (kin) unexplained.push(`among ${kin.text} models`);
  const proviso = provisoOf(spot, phrase, from);
  // "Acme's best model on the board" is first among Acme's.
  const isMakers =
    /NAME 's$/.test(before) &&
    (/^(?:best|highest|top|strongest|leading)$/.test(tokens[index]!.symbol) ||
      (tokens[index - 2]!.names === "maker" && KIND_OF_ROW.test(sketchOf(phrase))));
  return {
    unexplained,
    ...(proviso && { proviso }),
    ...(field && { only: OPEN.test(field) ? "open" : "proprietary" }),
    ...(isMakers && { maker: tokens[index - 2]!.text }),
  };
}
