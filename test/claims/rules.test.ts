import { expect, test } from "vitest";
import { Dictionary } from "../../lib/claims/dictionary.ts";
import { findStatements } from "../../lib/claims/find.ts";
import { COMPARING } from "../../lib/claims/grammar/comparisons.ts";
import { gap } from "../../lib/claims/grammar/cues/gap.ts";
import { rank } from "../../lib/claims/grammar/cues/rank.ts";
import { rating } from "../../lib/claims/grammar/cues/rating.ts";
import { size } from "../../lib/claims/grammar/cues/size.ts";
import { votes } from "../../lib/claims/grammar/cues/votes.ts";
import { winRate } from "../../lib/claims/grammar/cues/win-rate.ts";
import { EXCLUSIONS } from "../../lib/claims/grammar/exclusions.ts";
import { NO_ORDER } from "../../lib/claims/grammar/orders.ts";
import { OWNERS } from "../../lib/claims/grammar/owners.ts";
import { PAST } from "../../lib/claims/grammar/qualifiers.ts";
import { DESCRIPTIONS, RIVALS } from "../../lib/claims/grammar/rivals.ts";
import { ACTORS } from "../../lib/claims/grammar/subjects.ts";
import { SHORT_NAMES } from "../../lib/claims/sketch/short-names.ts";
import { extractText } from "../../lib/text/text.ts";

const TABLES = [
  ...[rating, rank, gap, votes, winRate, size].map(({ cues }) => cues),
  ...[EXCLUSIONS, COMPARING, NO_ORDER, PAST, OWNERS, ACTORS, RIVALS, DESCRIPTIONS, SHORT_NAMES],
];
const ROWS = Object.entries({
  "rook-5": 1500,
  "saga-2": 1450,
  "tarn-4": 1400,
  "wren-2-1206": 1350,
  "xAI Text to Speech": 1300,
}).map(([name, rating]) => ({
  name,
  rating,
}));

// A rule's name, an invented sentence, and its claims as "kind value subject > rival". Where a sentence starts with
// "~", no board is known.
const EXAMPLES = String.raw`
a row has it | Saga 2 has yet to catch Rook 5, stuck forever around 1500 lately. | rating 1500 Rook 5
on the scale of the board | Rook 5 deserves better than 1420 on Duelboard. | rating 1420 Rook 5
called a rating | ~Shingle is rated 1,088. | rating 1088 Shingle
in Elo | ~Comet-V2 played like 2400 Elo all night. | rating 2400 Comet-V2
with an interval | ~Ordo puts Gorse 11 at 3,288.4 ± 9.6. | rating 3288.4 Gorse 11
beside a name | ~On the leaderboard Gorse 11 managed 3100 today. | rating 3100 Gorse 11
in the range of arenas | ~Gorse 11 scores 1163. | rating 1163 Gorse 11
ranks third | ~Drover ranks third. | rank 3 Drover
third place | Second place goes to Saga 2. | rank 2 Saga 2
a place among ratings | ~A fine #8 Elo showing by Drover. | rank 8 Drover
a model reaches it | Tarn 4 slid to 23rd. | rank 23 Tarn 4
placed at | ~Sorrel debuts at No. 3. | rank 3 Sorrel
runner-up | Spare a thought for runner-up Tarn 4. | rank 2 Tarn 4
rank 12 | Tarn 4 holds rank 12 on Duelboard. | rank 12 Tarn 4
in the top ten | Tarn 4 is a top-10 model on Duelboard. | rank 10 Tarn 4
a bullet's place | Rook 5 is on Duelboard. Top 10 overall. | rank 10 Rook 5
a numbered item | Duelboard standings: 1. Rook 5 2. Saga 2 | rank 1 Rook 5; rank 2 Saga 2
tops the board | Rook 5 tops the table. | rank 1 Rook 5
continues to lead | Rook 5 continues to lead Duelboard. | rank 1 Rook 5
leads with | On Duelboard, Rook 5 leads overall. | rank 1 Rook 5
led by | The leaderboard is led by Rook 5. | rank 1 Rook 5
the top spot | Rook 5 has regained the top spot. | rank 1 Rook 5
on top | Rook 5 came out on top. | rank 1 Rook 5
highest rated | Rook 5 is the highest-rated model. | rank 1 Rook 5
the best on the board | Rook 5 is the leading model on Duelboard. | rank 1 Rook 5
takes the crown | Rook 5 holds the crown on Duelboard. | rank 1 Rook 5
signed Elo | ~Gorse 11 is +700 Elo. | gap 700 Gorse 11
Elo ahead | ~Gorse 11 is 700 Elo ahead of Gorse 1. | gap 700 Gorse 11 > Gorse 1
gains Elo | ~Gorse 11 gains 700 Elo. | gap 700 Gorse 11
an Elo gain of | ~Drover's Elo fell by 26. | gap -26 Drover
too small for a rating | ~Drover is good for 25 Elo. | gap 25 Drover
a result line | ~LTC: Elo 3.05 ± 1.9 (95%). | gap 3.05
points clear | Rook 5 is 50 points clear of Saga 2. | gap 50 Rook 5 > Saga 2
a score jump | Rook 5 made a 40+ score leap on Duelboard. | gap 40 Rook 5
by points | Tarn 4 surged 109 points. | gap 109 Tarn 4
plus over a rival | Rook 5 is +50 over Saga 2. | gap 50 Rook 5 > Saga 2
signed among ratings | Rook 5 is +11 on Duelboard. | gap 11 Rook 5
ahead with no unit | On Duelboard Saga 2 is 50 behind Rook 5. | gap -50 Saga 2 > Rook 5
by with no unit | On Duelboard Rook 5 leads Saga 2 by 50. | gap 50 Rook 5 > Saga 2
so many votes | Rook 5 has 4,105 blind votes. | votes 4105 Rook 5
a vote count | ~Rook 5, votes: 18,774. | votes 18774 Rook 5
samples | Duelboard judged Rook 5 from 9,872 samples. | votes 9872 Rook 5
a win rate | Rook 5 has a 66% win rate. | win-rate 0.66 Rook 5
a win rate of | ~Rook 5 has an expected score of 0.63. | win-rate 0.63 Rook 5
a win rate, later | Rook 5's win rate across all opponents is 57%. | win-rate 0.57 Rook 5
preferred so often | Rook 5 outperformed Saga 2 with 73% of the votes. | win-rate 0.73 Rook 5 > Saga 2
rated higher so often | Rook 5 reads better than Saga 2 58% of the time. | win-rate 0.58 Rook 5 > Saga 2
a share of raters | Roughly 54% of voters favour Rook 5 over Saga 2. | win-rate 0.54 Rook 5 > Saga 2
wins so much | Rook 5 is preferred over Saga 2 by 68% of evaluators. | win-rate 0.68 Rook 5 > Saga 2
won so many of | Judges sided with Rook 5 in 312 of 500 cases (62.4%). | win-rate 0.624 Rook 5
scored against | By its rating Rook 5 is expected to score 76%. | win-rate 0.76 Rook 5
fewer parameters | Rook 5 has 38% fewer parameters. | size -0.38 Rook 5
smaller than | Rook 5 is 60% bigger than Saga 2. | size 0.6 Rook 5 > Saga 2
cuts parameters by | Rook 5 cuts the parameter count by 45%. | size -0.45 Rook 5
a label | Rook 5 is on Duelboard (Activity: 1451). |
a table's cell | ## Duelboard\n\n¦ Model ¦ Votes ¦\n¦-¦-¦\n¦ Rook 5 ¦ 1480 ¦ |
a forum counter | Rook 5 is on Duelboard (Score: 1322, Comments: 101). |
a date | ~Gorse 11 was rated 0613 by mistake. |
a formula | ~The Elo curve is drawn with 1000 / (1 + x). |
a band | On Duelboard, Rook 5 hovers at 1400–1500. |
a name in digits | Rook 5 is on Duelboard, and 1114 was #1. | past rank 1 Rook 5
the ends of an interval | ~The Elo interval of Wicker 2 runs from 1,178 to 1,203. |
a piece of a figure | Rook 5 has 12 345 votes on Duelboard. |
a sample of votes | Duelboard released 1,000 sample battles of Rook 5. |
the spread of a group | On Duelboard Rook 5 and Saga 2 are within 50 Elo of each other. |
places gained | Rook 5 is +18 overall on Duelboard, and Saga 2 +12 places over Tarn 4. | gap 18 Rook 5
a shared noun | On Duelboard, Rook 5 went from 1300 to 2048 tokens. |
not asserted | We hope that Rook 5 reaches 1600 Elo. |
the place of another | Rook 5 lost the top spot on Duelboard. |
not reached | Rook 5 is outside the Duelboard top 10. |
counted from the bottom | Tarn 4 ranks 2nd from bottom on Duelboard. |
an opinion, a prediction or a denial | Reports that Tarn 4 is #1 on Duelboard are false. |
a match | Tarn 4 beat Rook 5 on Sunday, and is #3 on Duelboard. | rank 3 Tarn 4
a dated list | Duelboard last month:\n\n- Rook 5: #3 | past rank 3 Rook 5
a relative of a model | The successor to Rook 5 is #1 on Duelboard. | rank 1 successor to Rook 5
the ends of a range | Rook 5 is rated between 1450 and 1550 on Duelboard. |
a change in a gap | Rook 5 extends its lead over Saga 2 by 10 Elo. |
a spell that is over | Rook 5 held #1 on Duelboard for two weeks. | past rank 1 Rook 5
a list's number | Duelboard news: 1. Rook 5 got cheaper 2. Saga 2 got faster |
our number one | ~Our #1 request was a dark theme for the leaderboard. |
the best of a group | The continent's best entry on Duelboard, Tarn 4, is new. |
a reference | ~Fix Elo rounding in the export (#88). |
a forecast | Rook 5 could reach #1 on Duelboard. |
a threshold | ~We kept the games of players rated above 2200. |
in the first place | ~In the first place, Elo was never meant for this. |
placed on a benchmark | Rook 5 ranks first in accuracy. |
tied with | On Duelboard Saga 2 is tied with Rook 5. | gap Saga 2 > Rook 5
beaten by | On Duelboard Saga 2 is beaten by Rook 5. | order Rook 5 > Saga 2
followed by | On Duelboard Rook 5 is followed by Saga 2. | order Rook 5 > Saga 2
second only to | On Duelboard Saga 2 is second only to Rook 5. | rank 2 Saga 2; order Rook 5 > Saga 2
second after | Saga 2 is the second-best model on Duelboard after Rook 5. | rank 2 Saga 2; order Rook 5 > Saga 2
trails | On Duelboard Saga 2 trails Rook 5. | order Rook 5 > Saga 2
behind | On Duelboard Tarn 4 is behind Rook 5 and Saga 2. | order Rook 5 > Tarn 4; order Saga 2 > Tarn 4
under | On Duelboard Saga 2 sits under Rook 5. | order Rook 5 > Saga 2
placed over | On Duelboard Rook 5 ranks over Saga 2. | order Rook 5 > Saga 2
enough to pass | On Duelboard Rook 5 did enough to edge Saga 2. | order Rook 5 > Saga 2
more than | Rook 5 scores 1500 on Duelboard, more than Saga 2. | rating 1500 Rook 5; order Rook 5 > Saga 2
less than | Saga 2 scores 1450 on Duelboard, which is less than Rook 5. | rating 1450 Saga 2; order Rook 5 > Saga 2
preferred to | On Duelboard Rook 5 is preferred to Saga 2. | order Rook 5 > Saga 2
beats | On Duelboard Rook 5 overtakes larger models such as Saga 2. | order Rook 5 > Saga 2
ahead of | On Duelboard Rook 5 is ahead of Saga 2. | order Rook 5 > Saga 2
an order that is not asserted | On Duelboard Saga 2 does not beat Rook 5. |
a comparison with a margin | On Duelboard Rook 5 is 50 Elo ahead of Saga 2. | gap 50 Rook 5 > Saga 2
ahead in something else | Duelboard is fun, but the cheaper Tarn 4 beats Rook 5. |
no talk of a leaderboard | Tarn 4 beats Rook 5. |
from a figure | Rook 5 is #2 on Duelboard, up from #21. | rank 2 Rook 5; past rank 21 Rook 5
before an arrow | Rook 5 on Duelboard: #21 → #2. | past rank 21 Rook 5; rank 2 Rook 5
it was | Rook 5 was #3 on Duelboard. | past rank 3 Rook 5
a time after it | Rook 5 ranked #3 on Duelboard last month. | past rank 3 Rook 5
until | Rook 5 held #1 on Duelboard until Saga 2 came. | past rank 1 Rook 5
a time before it | Last month Rook 5 ranked #21. | past rank 21 Rook 5
a time beside it | Rook 5 entered Duelboard last March with 1450. | past rating 1450 Rook 5
since moved | Rook 5 debuted at #9 on Duelboard and slid to #13. | past rank 9 Rook 5; rank 13 Rook 5
respectively | Rook 5 and Saga 2 rank #4 and #6 on Duelboard. | rank 4 Rook 5; rank 6 Saga 2
owner after | Rook 5 is new, and first place on Duelboard goes to Saga 2. | rank 1 Saga 2
scoreline | ~Pylon 2 outrates Gantry 3 in Elo (1388 vs. 1369). | rating 1388 Pylon 2; rating 1369 Gantry 3
apposition | On Duelboard Rook 5 is on a par with Saga 2, the best open model. | rank 1 Saga 2
pushed down | On Duelboard Rook 5 displaces Saga 2 to second. | order Rook 5 > Saga 2; rank 2 Saga 2
owner before | Rook 5 is on a par with Saga 2 (#7) on Duelboard. | rank 7 Saga 2
relative clause | On Duelboard Rook 5 is on a par with Saga 2, which beats Tarn 4. | order Saga 2 > Tarn 4
a pronoun passes over an aside | Rook 5 fell on Duelboard once Saga 2 was added, though it beats Tarn 4. | order Rook 5 > Tarn 4
the last to act | Rook 5 is new, but Saga 2 ranks #4 on Duelboard. | rank 4 Saga 2
any name before | Big day for fans of Rook 5, with a jump to #3 on Duelboard. | rank 3 Rook 5
a name later in the clause | With 9,000 votes on Duelboard, Rook 5 is settled. | votes 9000 Rook 5
rival after | Rook 5 is +50 on Saga 2 on Duelboard. | gap 50 Rook 5 > Saga 2
rival before | Saga 2 is outscored by Rook 5 by 50 Elo. | gap -50 Saga 2 > Rook 5
rival as a pronoun | Saga 2 is on Duelboard, and Rook 5 leads it by 50 Elo. | gap 50 Rook 5 > Saga 2
rival first | Compared with Saga 2, Rook 5 gains 50 Elo. | gap 50 Rook 5 > Saga 2
the previous version | Rook 5 is +37 Elo on the last version. | gap 37 Rook 5 > (earlier)
the next best | Rook 5 is 50 Elo ahead of the next best model. | gap 50 Rook 5 > (next)
the leader | Saga 2 is 50 Elo behind the leader. | gap -50 Saga 2 > (placed)
the latter | Rook 5 is like Saga 2, and the latter is #2 on Duelboard. | rank 2 Saga 2
a date alone | Wren 2 1206 is new. Saga 2 is old, and 1206 is #4 on Duelboard. | rank 4 Wren 2 1206
a date before a name | The December Wren 2 is #4 on Duelboard. | rank 4 Wren 2 (December)
a name with thinking | Rook 5 with thinking is #1 on Duelboard. | rank 1 Rook 5 thinking
plain words after a maker | xAI's Text to Speech is #5 on Duelboard. | rank 5 xAI Text to Speech
a version alone | On Duelboard Rook 5 is 35 Elo above 4.5. | gap 35 Rook 5 > Rook 4.5
a version and a tier | Rook 5 is out, and 4 Mini is #9 on Duelboard. | rank 9 Rook 4 Mini
a version with a v | Rook 5 is out, and V4 is #9 on Duelboard. | rank 9 Rook V4
a dated build | Wren 2 is out, and the December update is #4 on Duelboard. | rank 4 Wren 2 December
a kind of it | Rook 5 is out, and the thinking variant is #1 on Duelboard. | rank 1 Rook 5 thinking
a size alone | Rook 5 is out, and the 12B is #9 on Duelboard. | rank 9 Rook 5 12B
a tier alone | Rook 5 is out, and Flash is #9 on Duelboard. | rank 9 Rook 5 Flash
part of a name | Rook 5 is out. Rook is #1 on Duelboard. | rank 1 Rook 5
`
  .trim()
  .split("\n")
  .map((line) => line.split("|").map((field) => field.trim()));

async function reader(sentence) {
  const markdown = sentence.replace(/^~/, "").replaceAll("¦", "|").replaceAll("\\n", "\n");
  const text = await extractText({
    bodies: [Buffer.from(markdown)],
    contentType: "text/markdown",
    url: null,
    label: "",
  });
  const dictionary = sentence.startsWith("~")
    ? new Dictionary()
    : new Dictionary(ROWS, [{ name: "Duelboard", categories: { "text to speech": [] } }]);
  const describe = ({ claim: { past, kind, value, subject, rival }, described }) =>
    [past && "past", kind, value, subject, (rival || described) && `> ${rival ?? `(${described.is})`}`]
      .filter(Boolean)
      .join(" ");
  return () => findStatements(text, dictionary).map(describe).join("; ");
}

function without(name, read) {
  const table = TABLES.find((each) => name in each);
  const rules = { ...table };
  delete table[name];
  try {
    return read();
  } finally {
    // Put back in their order, which decides between rules.
    for (const key of Object.keys(table)) delete table[key];
    Object.assign(table, rules);
  }
}

test("every rule has a name of its own and an example", () => {
  expect(EXAMPLES.map(([name]) => name).sort()).toEqual(TABLES.flatMap(Object.keys).sort());
});

test.each(EXAMPLES)("%s: %s", async (name, sentence, claims) => {
  const read = await reader(sentence);
  expect(read()).toBe(claims);
  expect(without(name, read), "the example passes without its rule").not.toBe(claims);
});
