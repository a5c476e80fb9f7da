import type { Claim, Weights } from "../../checks/claim.ts";
import { runAt, sketchOf, type Token, textOf } from "../sketch/tokens.ts";
import { whole } from "../sketch/words.ts";
import type { Spot } from "./mention.ts";
import { isPlain, weightsIn } from "./unread.ts";

/** Among whom a figure is counted, where that is not the whole board. */
export interface Scope {
  only?: Weights;
  maker?: string;
  /** Words that narrow it in a way that no board can show: "in technical areas". */
  unexplained: string[];
}

/** The words after which a figure of each kind may be narrowed. */
const NARROWS: Partial<Record<Claim["kind"], RegExp>> = {
  gap: whole("in|for"),
  rating: whole("in|for|among|under|from"),
  order: whole("in|for|among|on|across|per"),
  rank: whole("in|for|among(?:st)?|of|by|under|from|per|within"),
};
const SUPERLATIVE = whole("best|highest|top|strongest|leading");
const KIND_OF_ROW =
  /^(?:(?!(?:in|on|at|for|among|of|to|as) )\S+ )*?(?:models?|llms?|labs?|compan|provider|engine|player|team|club|entr|junior|wom[ae]n)/;
/** "on the with-audio board" */
const OTHER_BOARD =
  /^(?:(?!(?:in|on|at|and|BOARD) )[a-z]+ ){1,3}(?:(?:leader)?board|list|chart|tab|track|ranking|categor)|^(?:price|cost|speed|latency)\b/;
const GROUP_AHEAD =
  /(?:^|[,;:—] ?|and )((?:among(?:st)?|of all|out of|excluding)\b[^,:]*|(?:in|on|for)(?: [^,: ]+){1,4})[,:]|(\bopen\S*(?: weights?| source)?(?: models?)?|\bopen\S*(?: \w+){0,2}:) ?$/i;

/** The words of a phrase that narrow a figure and are not known: after "in", "for" or "among", or before "model". */
function unexplainedIn({ kind, sentence }: Spot, phrase: Token[]): string[] {
  const opens = NARROWS[kind!] ?? NARROWS.rank!;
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
    if (narrows && !isPlain(token, phrase[at + 1])) found.add(group);
  });
  return [...found].map((run) => textOf(sentence.text, run).replace(/^(?:ranked|rated|placed) /, ""));
}

/** `from` is where the words that lead up to the figure start. */
export function scopeOf(spot: Spot, phrase: Token[], from: number): Scope {
  const { sentence, tokens, kind, index, before } = spot;
  const unexplained = unexplainedIn(spot, phrase);
  if (kind !== "rank") return { unexplained };
  const own = textOf(sentence.text, phrase);
  const [, ahead, adjacent] =
    GROUP_AHEAD.exec(textOf(sentence.text, tokens.slice(from, index + 1)).slice(0, -tokens[index]!.text.length)) ?? [];
  const group = ahead ?? adjacent ?? "";
  const only = weightsIn(own) ?? (/\boverall\b/i.test(own) ? undefined : weightsIn(group));
  if (!only && /^(?:among|of all|out of|excluding)(?! (?:of )?all\b| labs\b)/i.test(group)) unexplained.push(group);
  // "In Portraits it is 12th"
  const opening = /^(?:in|for)(?: NAME| part)+(?= it )/.exec(sketchOf(tokens.slice(0, index)))?.[0].split(" ") ?? [];
  if (opening.includes("NAME"))
    unexplained.push(
      textOf(sentence.text, tokens.slice(0, opening.length)).replace(/^./, (first) => first.toLowerCase()),
    );
  // "the best Llama"
  const isBest = SUPERLATIVE.test(tokens[index]!.symbol);
  const kin = isBest && runAt(phrase, 0, /^(?:ranked |rated )?NAME(?! 's)/)?.at(-1);
  if (kin && kin.names === "model" && !/\d/.test(kin.text)) unexplained.push(`among ${kin.text} models`);
  // "Acme's best model on the board" is first among Acme's.
  const isMakers =
    /NAME 's$/.test(before) && (isBest || (tokens[index - 2]!.names === "maker" && KIND_OF_ROW.test(sketchOf(phrase))));
  return {
    unexplained,
    ...(only && { only }),
    ...(isMakers && { maker: tokens[index - 2]!.text }),
  };
}
