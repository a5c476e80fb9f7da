import { anyOf, ending, starting, words } from "../../sketch/words.ts";
import type { Mention } from "../mention.ts";
import { adjectives, BARE, type Cues, LINKING } from "./cue.ts";

const VOTES = anyOf("votes? battles duels match_?ups voting_data");
const SAMPLES = anyOf(
  "samples pairs_of_(?:answers|responses|outputs|images) comparisons appearances judge?ments preferences",
);
const TRAINING =
  /\b(?:train|fine-?tun|tuned|data ?set|corpus|synthetic|generat|batch|per (?:prompt|question|task|model|problem|class|user|day))/i;
const isMany = ({ figure }: Mention): boolean => figure.value >= 10 && Number.isInteger(figure.value);

export const votes: Cues = {
  is: /^NUM$/,
  cues: {
    // "4,105 blind votes", but not "won by 12 votes" or "12 votes to 2"
    "so many votes": {
      topic: "unknown",
      after: starting(`(?:\\+ )?(?:[a-z]+ , )?(?!users|people|voters)${adjectives(4)}${VOTES}(?! to NUM| per| each)`),
      when: (mention) => isMany(mention) && !/(?:won|lost|passed|failed) by$/.test(mention.before),
    },
    // "votes: 4,105", "the vote count reached 2M"
    "a vote count": {
      topic: "unknown",
      before: ending(`(?:votes|battles) [:=]|(?:vote|battle) (?:count|total|tally)${LINKING}(?: ${words(1)}passed)?`),
      after: BARE,
    },
    // "from 9,872 samples"
    samples: {
      topic: "likely",
      after: starting(`(?:\\+ )?${adjectives(3)}${SAMPLES}`),
      when: (mention) => isMany(mention) && !TRAINING.test(mention.sentence.text),
    },
  },
};
