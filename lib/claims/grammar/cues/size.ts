import { anyOf, ending, holding, starting, words } from "../../sketch/words.ts";
import { asSize } from "../../stated-value.ts";
import type { Mention } from "../mention.ts";
import { adjectives, type Cues, NO_NOUN } from "./cue.ts";

const PARAMETERS = "(?:parameters?|params|weights)";
const OTHER_THING = holding(
  anyOf(`
  files? binar(?:y|ies) downloads? bundles? images_are docker apps? install(?:er|s)? packages? cache context window screen display battery
  disk memory footprint data_?set corpus vocabulary team chip die logs? outputs? payloads? errors? gap intervals?`),
);
const QUANTISED = /quanti[sz]/i;
const TUNING = /\b(?:trainable|updat|tun(?:e|ing)|activat|train(?:s|ing)? PCT|freez)/;

const isSize = ({ sentence, figure }: Mention): boolean => asSize(sentence.text, figure) !== null;
const isOfModel = (mention: Mention): boolean =>
  isSize(mention) &&
  // "models ten times its size" are not the subject.
  !/(?:models|rivals|systems|competitors)(?: that are)?$/.test(mention.before) &&
  !QUANTISED.test(mention.sentence.text) &&
  !OTHER_THING.test(
    mention.sentence.text
      .slice(0, mention.figure.start)
      .toLowerCase()
      .split(/[;,]| and /)
      .at(-1)!,
  ) &&
  (mention.topic !== "unknown" ||
    mention.tokens.filter(({ symbol }) => symbol === "NAME").length > 1 ||
    /\b(?:models?|parameters?|net(?:work)?)\b/i.test(mention.sentence.text));

export const size: Cues = {
  is: /^(?:PCT|TIMES)$/,
  cues: {
    // "38% fewer parameters", "a third of Rook's parameters"
    "fewer parameters": {
      topic: "other",
      after: starting(
        `(?:(?:fewer|less|more|as many|of|(?:reduction|increase|cut) in|number of) )*(?:NAME 's )?${adjectives(2)}${PARAMETERS}`,
      ),
      when: (mention) =>
        isSize(mention) && !TUNING.test(`${mention.before.slice(-20)} PCT ${mention.after.slice(0, 24)}`),
    },
    // "45% bigger than", "half the size"
    "smaller than": {
      topic: "unknown",
      after: starting(
        `(?:smaller|larger|bigger|lighter)(?: (?:${NO_NOUN}|models?|sibling|rival|net(?:work)?)|$)|(?:of |reduction in )?(?:its |their |NAME 's )?(?:model )?size|as (?:large|big)`,
      ),
      when: isOfModel,
    },
    // "cuts the parameter count by 40%"
    "cuts parameters by": {
      topic: "other",
      before: ending(`(?:${PARAMETERS}|model size) ${words(2)}(?:NAME )?by`),
      when: isSize,
    },
  },
};
