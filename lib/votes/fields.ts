import type { Column } from "./cells.ts";
import { type Header, keyOf } from "./header.ts";
import { type FitOptions, VOTE_FIELDS, type VoteField } from "./options.ts";

/** The columns that could serve for each field. Only ties may be spread over several. */
export type Fields = Record<VoteField, Column[]>;

const CHIEF = "(?:model|player|team)s?";
const PLAYER = `(?:${CHIEF}|system|sys|engine|agent|bot|llm|item|candidate|competitor|contestant|fighter|club|method|generator|option)`;
const NAME = "(?:(?:user)?(?:display)?name|abbr|code)";

/** For a player's column: `model` before `option`, a name before a bare word, and an id last. */
function asPlayer(start: string): RegExp[] {
  const ends = [`(?:${CHIEF})?${NAME}`, `(?:${CHIEF})?`, `${PLAYER}${NAME}`, PLAYER, `${PLAYER}?(?:user)?id`];
  return ends.map((end) => new RegExp(`^${start}${end}$`));
}

export const OPPONENT = /^(?:opponent|opp|rival)(?:name|team|model)?$/;

const HOW_MANY = "(?:n|num|total|count)?";
const WINS = new RegExp(
  `^${HOW_MANY}(?:${PLAYER})?(?:wins?|won|winner|victories|votes|preferred)(?:${PLAYER})?(?:count)?$`,
);
const TIES = new RegExp(
  `^(?:winner|is|${HOW_MANY})(?:(?:ties?|tied|draws?|drawn)(?:both(?:bad|good))?|both(?:bad|good))(?:count|votes)?$`,
);
const SCORE = new RegExp(`^(?:final|ft|fulltime|total)?(?:${PLAYER})?(?:scores?|goals?|points|pts|runs)(?:final|ft)?$`);
const COUNT = new RegExp(
  `^(?:n|num|cnt|freq|frequency|total|count|countstar|${HOW_MANY}(?:vote|battle|game|match|matche|comparison)(?:s|count))$`,
);

/** Names that plainly give the winner, and so outrank a pair of scores. */
export const WINNER = [...asPlayer("(?:winner|winning)"), /^(?:preferred|preference|choice|chosen|vote|verdict)$/];

/** Names under which a number is the first player's score. */
export const RESULT = /^(?:(?:game|match|fulltime|ft)?(?:result|outcome)|res|ftr?|score)$/;

type Sided = [Column[], Column[]];

function sided(header: Header, stems: RegExp[], ...otherwise: [RegExp, RegExp][]): Sided {
  for (const stem of stems) {
    const pair = header.sided((key) => stem.test(key));
    if (pair) return [[pair[0]], [pair[1]]];
  }
  const pairs = otherwise.map(([first, second]): Sided => [header.matching(first), header.matching(second)]);
  return pairs.find((pair) => pair.every((side) => side.length > 0)) ?? [[], []];
}

function usualFields(header: Header): Fields {
  const [a, b] = sided(header, [...asPlayer(""), /^p$/], [new RegExp(`^${PLAYER}(?:name)?$`), OPPONENT]);
  const [wins_a, wins_b] = sided(header, [WINS], [/^(?:wins|won|w)$/, /^(?:losses|lost|l)$/]);
  const [score_a, score_b] = sided(
    header,
    [SCORE],
    [/^(?:ft)?hg$/, /^(?:ft)?ag$/],
    [/^score$/, /^opp(?:onent)?score$/],
  );
  const chosen = [...asPlayer("(?:chosen|preferred)"), /^wteam(?:id)?$/];
  return {
    a,
    b,
    winner: header.matching(...WINNER, ...chosen, RESULT, /^(?:label|judge?ment|decision)$/),
    loser: header.matching(...asPlayer("(?:loser|losing)"), ...asPlayer("rejected"), /^lteam(?:id)?$/),
    wins_a: wins_a.length > 0 ? wins_a : header.matching(/^(?:wins|winsa|awins)$/),
    wins_b,
    ties: header.matching(TIES, ...(header.matching(/^w$/).length > 0 ? [/^[dt]$/] : [])),
    score_a,
    score_b,
    // A nested field such as `usage.total` is never a count of votes.
    count: header.matching(COUNT).filter(({ name }) => COUNT.test(keyOf(name))),
    neutral: header.matching(/^(?:is)?neutral(?:site|venue|ground|field|location)?$/),
    anony: header.matching(/^anony$/),
    sampled: header.matching(/^deduptagsampled$/, /^deduptag$/),
  };
}

/** By the usual names, unless the user chose. A column that the user chose serves for nothing else. */
export function fieldsOf(header: Header, chosen: FitOptions["columns"], label: string): Fields {
  const fields = usualFields(header);
  for (const field of VOTE_FIELDS) {
    const name = chosen?.[field];
    if (name === undefined) continue;
    const columns = name === "" ? [] : [header.named(name, field, label)];
    for (const other of VOTE_FIELDS) fields[other] = fields[other].filter((column) => !columns.includes(column));
    fields[field] = columns;
  }
  for (const field of VOTE_FIELDS) if (field !== "ties") fields[field] = fields[field].slice(0, 1);
  return fields;
}
