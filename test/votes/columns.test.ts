import { expect, test } from "vitest";
import { fitBytes } from "./support.ts";

const lines = (text) => `${text.replaceAll(" | ", "\n")}\n`;

// In each, Ash has two wins, one tie and one loss against Elm.
test.each([
  "model_a,model_b,winner | Ash,Elm,model_a | Elm,Ash,model_b | Ash,Elm,tie (bothbad) | Elm,Ash,model_a",
  "Model A;Model B;Winner | Ash;Elm;Model A |  Elm ; Ash ; B | Ash;Elm;both_bad | Elm;Ash;A",
  "MODELA,MODELB,WINNER | Ash,Elm,A | Elm,Ash,B | Ash,Elm,TIE (inconsistent) | Elm,Ash,A",
  "model_x,model_y,winner,left,right | 1,2,left,Ash,Elm | 1,2,right,Elm,Ash | 1,2,tie,Ash,Elm | 1,2,left,Elm,Ash",
  "left_model,right_model,vote | Ash,Elm,leftvote | Elm,Ash,rightvote | Ash,Elm,bothbad_vote | Elm,Ash,leftvote",
  "option_a,option_b,model_a,model_b,winner | x,y,Ash,Elm,a | x,y,Elm,Ash,b | x,y,Ash,Elm,tie | x,y,Elm,Ash,a",
  "model_a,model_b,winner_model_a,winner_model_b,winner_tie | Ash,Elm,1,0,0 | Elm,Ash,0,1,0 | Ash,Elm,0,0,1 | Elm,Ash,1,0,0",
  "player1,player2,winner | Ash,Elm,Ash | Elm,Ash,Ash | Ash,Elm,Draw | Ash,Elm,Elm",
  "p1,p2,winner | Ash,Elm,1 | Elm,Ash,2 | Ash,Elm,X | Elm,Ash,1",
  "a,b,winner | Ash,Elm,1 | Elm,Ash,0 | Ash,Elm,0.5 | Elm,Ash,1.0",
  "player;opponent;result | Ash;Elm;W | Elm;Ash;0 | Ash;Elm;0,5 | Ash;Elm;Loss",
  "white_id,black_id,result | Ash,Elm,1-0 | Elm,Ash,0-1 | Ash,Elm,½-½ | Elm,Ash,1-0 | Ash,Elm,*",
  "HomeTeam,AwayTeam,FTR | Ash,Elm,H | Elm,Ash,A | Ash,Elm,D | Ash,Elm,A",
  "home,visitor,winner | Ash,Elm,H | Elm,Ash,A | Ash,Elm,D | Ash,Elm,visitor",
  "home,away,winner | Ash,Elm,a | Elm,Ash,b | Ash,Elm,tie | Ash,Elm,b",
  "Team 1,FT,Team 2 | Ash,2-1,Elm | Elm,3:10,Ash | Ash,0–0,Elm | Ash,0-1,Elm",
  "home_team,away_team,home_score,away_score | Ash,Elm,10,9 | Elm,Ash,0,1 | Ash,Elm,2,2 | Elm,Ash,1,0 | Ash,Elm,NA,NA | Ash,Elm,,",
  "model_a,model_b,score_a,score_b,winner | Ash,Elm,1,9,a | Ash,Elm,1,9,a | Ash,Elm,1,9,tie | Ash,Elm,1,9,b",
  "winner_id,winner_name,loser_id,loser_name,draw | 1,Ash,2,Elm,no | 1,Ash,2,Elm, | 2,Elm,1,Ash,yes | 2,Elm,1,Ash,no",
  "model_a,model_b,winner,count(*) | Ash,Elm,model_a,2 | Ash,Elm,tie,1 | Elm,Ash,model_a,1",
  "model_a,model_b,a_wins,b_wins,ties,ties_bothbad | Ash,Elm,2,1,,1",
  "a,b,wins_a,wins_b,total | Ash,Elm,2,1,4",
  "a,b,wins,draws,games | Ash,Elm,2,1,4",
  "team,opponent,W,D,L | Ash,Elm,2,1,1",
])("%s", async (text) => {
  const fit = await fitBytes(lines(text));
  expect(fit.headToHead("Ash", "Elm")).toEqual({ wins: 2, ties: 1, losses: 1 });
});

test("players called A and B are not taken for sides", async () => {
  const fit = await fitBytes(lines("a,b,winner | B,A,A | A,B,A | B,C,B | C,A,C"));
  expect(fit.headToHead("A", "B")).toEqual({ wins: 2, ties: 0, losses: 0 });
});

test.each([
  ['a,b,wins_a,wins_b | Ash,Elm,"1,200",3', 1200],
  ["a;b;wins_a;wins_b | Ash;Elm;1.000;3", 1000],
  ["a;b;wins_a;wins_b | Ash;Elm;12.0;3.0", 12],
])("counts are read as they are written: %s", async (text, wins) => {
  expect((await fitBytes(lines(text))).headToHead("Ash", "Elm").wins).toBe(wins);
});

test("options override the mapping, which is shown", async () => {
  const text = lines("Old,New,Answer,n | Ash,Elm,keep,7 | Ash,Elm,New,9 | Ash,Elm,,9");
  const options = { columns: { a: "old", b: "new", winner: "answer", count: "" }, labels: { Keep: "a", "": "skip" } };
  const fit = await fitBytes(text, options);
  expect(fit.headToHead("Ash", "Elm")).toEqual({ wins: 1, ties: 0, losses: 1 });
  expect(fit.mapping).toEqual({
    layout: "winner",
    columns: { a: "Old", b: "New", winner: "Answer" },
    labels: { keep: "a", New: "b", "": "skip" },
  });
});

test("what is skipped or doubtful is said", async () => {
  const { warnings } = await fitBytes(lines("a,b,result | Ash,Elm,1/2-1/2 | Ash,Ash,1-0 | Ash,Elm,* | ASH,Elm,1-0"));
  expect(warnings).toContain("Skipped 1 row with no result and 1 vote of a player against itself.");
  expect(warnings.join()).toContain('"Ash" and "ASH" are counted as two players');
});

test.each([
  [
    "a,b,winner | Ash,Elm,a |  | Ash,Elm,neither",
    /^votes.csv:4: the winner "neither" is not a known label.*option "labels"/,
  ],
  ["a,b,winner | Ash,Elm,a | Ash,Elm,", /:3: the winner "" is not a known label/],
  ["a,b,winner | Ash,Elm,1 | Ash,Elm,0", /:3: the winner "0"/],
  ["a,b,result | Ash,Elm,1 | Ash,Elm,-1", /:3: the winner "-1"/],
  ["a,b,result | Ash,Elm,1 | Ash,Elm,2", /:3: the winner "2"/],
  ["home,away,winner | Ash,Elm,A", /:2: the winner "A"/],
  ["a,b,winner | Ash,Elm,Ash | Ash,Elm,Fir", /:3: the winner "Fir" is neither of this row's players/],
  ["a,b,winner | Ash,,a", /:2: a player has no name/],
  ["a,b,score_a,score_b | Ash,Elm,1,NA", /:2: only one side has a score/],
  ["a,b,wins_a,wins_b | Ash,Elm,0.6,0.4", /:2: "0.6" in column "wins_a" is not a count/],
  ["a,b,wins_a,wins_b | Ash,Elm,-1,4", /is not a count/],
  ["a,b,wins_a,wins_b | Ash,Elm,NA,4", /gives no count/],
  ["a,b,a_won,b_won | Ash,Elm,1,0 | Ash,Elm,0,0", /:3: neither side won/],
  ["a,b,wins_a,wins_b,ties,total | Ash,Elm,1,4,0,9", /is not the sum/],
  ["n,a,b,winner | 1,x,y,a | 2,x,y,b | 3,x,y,a | 4,x,y,b | 5,x,y,a", /looks like a row number/],
  ["team,opponent,result | Ash,Elm,W | Elm,Ash,L | Fir,Elm,D | Elm,Fir,D", /each game is listed twice/],
  ["a,b,winner,winner | Ash,Elm,a,b", /two columns are called "winner"/],
  ["name,rating | Ash,1000", /no votes were recognised. Its columns are "name", "rating"/],
])("%s is refused", async (text, message) => {
  await expect(fitBytes(lines(text))).rejects.toThrow(message);
});

test.each(["NaN", "NULL", "None", "NA", "\\N"])("%s is not a player", async (missing) => {
  const fit = fitBytes(lines(`a,b,winner | Ash,Elm,tie | Ash,${missing},tie`));
  await expect(fit).rejects.toThrow("votes.csv:3: a player has no name, only");
});

test("Namibia's code and a person called Nan are players", async () => {
  expect((await fitBytes(lines("a,b,winner | NA,ZA,tie"))).headToHead("NA", "ZA").ties).toBe(1);
  expect((await fitBytes(lines("a,b,winner | Nan,Elm,tie"))).headToHead("Nan", "Elm").ties).toBe(1);
});

test.each([
  ["Ash,Elm | Elm,Ash | Ash,Elm", { winner: "1", loser: "2" }],
  ["Ash,Elm | Elm,Ash | Ash,Elm", { winner: "Ash", loser: "Elm" }],
  ["Ash;Elm;1-0 | Elm;Ash;1-0 | Elm;Ash;0-1", { a: 1, b: 2, winner: 3 }],
  ["Ash,1,Elm,1 | Ash,1,Elm,0", { a: "1", wins_a: "2", b: "3", wins_b: "4" }],
  ["Old,New,Answer | Ash,Elm,a | Ash,Elm,a | Ash,Elm,b", { a: "1", b: "2", winner: "3" }],
  ["winner,loser | Elm,Ash | Ash,Elm | Elm,Ash", { winner: "2", loser: "1" }],
  ["0,1,2 | Ash,Elm,a | Ash,Elm,a | Ash,Elm,b", { a: "0", b: "1", winner: "2" }],
])("every vote is counted, with a header or without: %s", async (text, columns) => {
  const fit = await fitBytes(lines(text), { columns });
  expect(fit.headToHead("Ash", "Elm")).toEqual({ wins: 2, ties: 0, losses: 1 });
  expect(fit.unrated).toEqual([]);
});

test("with no header, players that are numbers are not taken for the columns' places", async () => {
  const fit = await fitBytes(lines("2,1 | 1,2 | 2,1"), { columns: { winner: "1", loser: "2" } });
  expect(fit.headToHead("2", "1")).toEqual({ wins: 2, ties: 0, losses: 1 });
});

test("with no header, a fault in the first vote is not taken for one", async () => {
  const fit = fitBytes(lines("Ash,Elm,eh | Ash,Elm,tie"), { columns: { a: "1", b: "2", winner: "3" } });
  await expect(fit).rejects.toThrow(':1: the winner "eh"');
});

const BATTLES = [
  ["tie", true, true],
  ["model_a", false, true],
  ["model_a", false, false],
  ["model_a", true, false],
];
test.each([
  JSON.stringify(
    BATTLES.map(([winner, anony, sampled]) => ({ a: "Ash", b: "Elm", winner, anony, dedup_tag: { sampled } })),
  ),
  `a,b,winner,anony,dedup_tag\n${BATTLES.map(([winner, anony, sampled]) => `Ash,Elm,${winner},${anony},"{'high_freq': True, 'sampled': ${sampled ? "True" : "False"}}"\n`).join("")}`,
])("the votes that Arena leaves out are left out, and counted: %#", async (text) => {
  const fit = await fitBytes(text);
  expect(fit.headToHead("Ash", "Elm")).toEqual({ wins: 0, ties: 1, losses: 0 });
  expect(fit.warnings).toContain(
    "Left out, as Arena does: 2 votes not marked as anonymous and 1 vote dropped by its sampling of repeated prompts.",
  );
  expect((await fitBytes(text, { columns: { anony: "", sampled: "" } })).diagnostics.votes).toBe(4);
});

test("a space that does not break, or has no width, makes no other player", async () => {
  const fit = await fitBytes(lines("a,b,winner | Ash 2,Elm,tie | Ash\u00a02,Elm\u200b,tie"));
  expect(fit.headToHead("Ash 2", "Elm").ties).toBe(2);
});
