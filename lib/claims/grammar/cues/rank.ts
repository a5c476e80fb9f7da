import { anyOf, BOARD, ending, FALL, PLACING, RISE, starting, TAKING, words } from "../../sketch/words.ts";
import { LIST_NUMBER } from "../../stated-value.ts";
import type { Mention } from "../mention.ts";
import { adjectives, BARE, between, type Cues, NO_NOUN } from "./cue.ts";

const PLACE = anyOf("place[ds]? spots? positions? slot rank(?:ed|ing)?");
const REACHING = ending(
  `${PLACING}|${TAKING}|${RISE}|${FALL}|${anyOf("(?:good|enough)_for be being been is was are were new 's at to from into in it NAME and but [,(:]")}`,
);
/** "Is the first to", "first of all" and "the first Rook" are not places. */
const AS_PLACE = starting(
  `(?!in house|to (?!ORD|it |(?:our |its |own )*NAME)|of (?!NUM|all)|NAME|BOARD|[a-z]+ly )(?:${NO_NOUN})|${PLACE}|${anyOf("globally worldwide out_of best highest strongest")}`,
);
const OF_BOARD = `(?:NAME 's )?${adjectives(2)}(?:${BOARD}|(?:part )?categor[a-z]+)`;

/** "#1", "No. 1", "number one" and "3rd", unlike "first", have few other uses. */
const isMarked = ({ token }: Mention): boolean => /^(?:[#№]|no|number)/i.test(token.text);
const isPlace = (mention: Mention): boolean =>
  isMarked(mention) ||
  (/^\d/.test(mention.token.text) && /NAME (?:is|being)$/.test(mention.before)) ||
  (AS_PLACE.test(mention.after) &&
    REACHING.test(mention.before) &&
    !(
      /(?:^| )at$/.test(mention.before) &&
      /^first/i.test(mention.token.text) &&
      !/^(?:place|position)/.test(mention.after)
    ));

export const rank: Cues = {
  is: /^ORD$/,
  cues: {
    // "ranks third", "whose rank was #29"
    "ranks third": {
      topic: "unknown",
      before: ending("rank(?:s|ed|ing)?(?: (?:NAME|it|at|as|of|is|was|joint|overall))*"),
      after: starting(`${NO_NOUN}|${PLACE}|out of|globally|worldwide`),
    },
    // "second place", "the third-highest-rated"
    "third place": {
      topic: "named",
      after: starting(`(?:overall )?${PLACE}|(?:highest|best) (?:rated|ranked)`),
      when: ({ before, after }) =>
        !/(?:^| )in$/.test(before) || !/^place [,.]?$/.test(after) || /NAME|BOARD/.test(before),
    },
    // "#1 on Duelboard", "sits 3rd", "from 9th to 4th"
    "a place among ratings": { topic: "likely", when: isPlace },
    "a model reaches it": {
      topic: "named",
      before: REACHING,
      when: (mention) => isPlace(mention) && (isMarked(mention) || !/(?:[,(:]|and|NAME)$/.test(mention.before)),
    },
    "placed at": { topic: "unknown", before: ending(`${PLACING}(?: at)?|world`), when: isMarked },
    // "ahead of runner-up Rook"
    "runner-up": {
      topic: "named",
      after: starting("NAME|, NAME|(?:on|in) BOARD"),
      when: ({ token }) => /^runner/i.test(token.text),
    },
    // "rank 12"
    "rank 12": {
      topic: "likely",
      before: ending("rank(?:s|ed|ing)?(?: (?:of|at|is|:))?|position"),
      is: /^NUM$/,
      after: BARE,
      when: (mention) => between(1, 500)(mention) && mention.figure.precision === 1,
    },
    // "enters the top 10", "a top-3 model"
    "in the top ten": {
      topic: "named",
      before: ending("(?<!(?:(?<!is NUM )of|near|entire|whole|rest|new|(?<!NAME |part ):|^|^BOARD) ?)top"),
      is: /^NUM$/,
      after: starting("(?!(?:[a-z]+ )?(?:are|is|were|now|looks|, at ORD))\\S+|$"),
      when: (mention) => between(2, 100)(mention) && mention.figure.precision === 1,
    },
    // "Top 10 overall", "2nd best open model"
    "a bullet's place": {
      topic: "likely",
      before: /^(?:top)?$/,
      is: /^(?:NUM|ORD)$/,
      after: starting("overall|(?:best|highest|strongest) (?:open|model|rated|ranked)|(?:in|on) (?:part|BOARD)"),
      when: ({ before, token, figure }) => (before === "top") === (token.symbol === "NUM") && figure.value <= 100,
    },
    // "2. Rook 5"
    "a numbered item": { topic: "likely", before: /^$/, when: ({ sentence }) => LIST_NUMBER.test(sentence.text) },
    // "tops the table", "leads Code Arena"
    "tops the board": {
      topic: "named",
      is: /^(?:top(?:s|ped|ping)|atop|head(?:s|ed)|dominates|lead(?:s|ing)|led)$/,
      after: starting(`(?:on |in )?${OF_BOARD}`),
    },
    "continues to lead": {
      topic: "named",
      before: ending("continues to"),
      is: /^(?:lead|top)$/,
      after: starting(`(?:on |in )?${OF_BOARD}`),
    },
    "leads with": {
      topic: "likely",
      before: ending("NAME|it|and"),
      is: /^(?:leads|tops)$/,
      when: ({ before, after }) => !/^[,.]/.test(after) || /^(?:among|in) /.test(before),
      after: starting(
        "[,.]|(?:in )?part(?! models?)|(?:with|at|on) (?:(?:elo|score|rating|arena|of) )*NUM|open|overall|(?:that |this )?category|(?:all|among) [a-z]+",
      ),
    },
    // "the table is led by Rook"
    "led by": {
      topic: "likely",
      before: ending(`${BOARD}(?: , [^,]+ ,)? is`),
      is: /^(?:led|topped|headed)$/,
      after: starting("by"),
    },
    // "the top spot", "top of the board", "came out on top"
    "the top spot": {
      topic: "named",
      is: /^top$/,
      after: starting(`${PLACE}|rated|(?:of )?${OF_BOARD}(?! models)`),
      when: ({ before, after }) =>
        !/^(?:of|BOARD)/.test(after) ||
        /(?:NAME|to|at|on|is|are|sits?|went|took|takes|hits?|reach(?:es|ed))$/.test(before),
    },
    "on top": {
      topic: "named",
      before: ending(`(?:${PLACING}|out|is|stays|remains|back|ties|alone) (?:on|at)|NAME on`),
      is: /^top$/,
      after: starting(`(?!of|PCT|in PCT)(?:${NO_NOUN})`),
    },
    // "the highest-rated open model", "the best model on Code Arena"
    "highest rated": {
      topic: "named",
      is: /^(?:highest|best)$/,
      after: starting(
        `rated|ranked|ranking|placed|open|(?:elo|arena score) (?:score |rating )?(?:of any|among|(?:on|in) ${BOARD}|ever|yet|to date|we)`,
      ),
    },
    "the best on the board": {
      topic: "likely",
      before: ending(
        "(?:is|'s|as|remains|stays|becomes?|became|it|(?:NAME|NUM|BOARD) ,|NAME|and|^|[:(-])(?: (?:new|current|clear|outright|overall|BOARD|open(?: weights?| source)?)){0,2}",
      ),
      is: /^(?:top|best|leading|strongest|leader)$/,
      after: starting(
        `${adjectives(4)}(?:on|in|of) ${OF_BOARD}|(?:model )?(?:in|for) (?:class|part)|of (?:any|all) open|(?:with|at) NUM|${words(1)}open ${words(2)}(?:model|llm|entry|option)|score`,
      ),
    },
    // "takes the crown"
    "takes the crown": {
      topic: "likely",
      before: ending(`(?:${TAKING}|retaken?|into|(?:is|back|remains|stays) in)(?: BOARD| overall| back)?`),
      is: /^(?:lead|crown|throne)$/,
      after: starting(`(?!of NUM|over)(?:${NO_NOUN})`),
    },
  },
};
