import type { Sentence } from "../sketch/sentences.ts";
import type { Token } from "../sketch/tokens.ts";
import { anyOf } from "../sketch/words.ts";

const mentioning = (list: string): RegExp => new RegExp(String.raw`\b${anyOf(list).replaceAll(" ", "[- ]")}\b`, "i");

/** Only rating systems are spoken of in these words. */
const CERTAIN = mentioning(`
  elos? lmarena chatbot_arena arena_(?:scores?|leaderboards?) fide uscf ccrl cegt glicko bradley.terry lmsys lichess rating_(?:points?|list) live_ratings?`);

const NAMED_ARENA = /[a-z] [A-Z][\w-]* ?Arena\b|[a-z]Arena\b/;

/** Beside a model's name, these outweigh a stray word of another topic. */
const PAIRWISE = mentioning("leaderboards? win_?rates? blind pairwise head_to_head battles");

const LIKELY = mentioning(`
  arenas? \\w*(?<!key|dash|mother|on|clip|white|card|bill)boards?(?!_(?:of|members?|meeting|game)) scores(?=:) rated rates_(?:higher|lower) ratings? rankings? win_?rates? votes voters blind pairwise head_to_head self_play battles
  appearances crowd_?workers raters annotators ladder human_(?:judge?ments|raters|evaluat\\w+) side_by_side matchups? preferences? gauntlet sprt spots favou?rite underdog expected_(?:to_)?score style_control open_(?:weights?|models?) chess`);

const MODEL = mentioning("models? llms? checkpoints? chatbots?");

/** Other things that have points, ranks, ratings, votes and win rates. */
const ELSEWHERE = mentioning(`
  latency milliseconds throughput recruit\\w+ sales deals? trad(?:es?|ers?|ing) stocks? ^shares share_prices? revenue profits? market nasdaq dow investors? portfolio bids? tenders? rfps? quarterly
  elections? electoral ballots? senat\\w+ parliament council mayor(?:al)? referendum directors shareholders? committee motion_(?:passed|carried) bill
  proposals? petitions? feature_(?:requests?|tracker) constituency polls? candidacy union jury lawsuits? court attorneys? lawyers? firm upvotes? reddit hacker_news product_hunt
  app_store play_store google_play billboard box_office best_?sell\\w+ trending downloads? downloaded album song netflix amazon search_results? seo
  stars? reviews credit fico (?:the|an)_sat sat_score alphabetical(?:ly)? position_bias gre iq exam universit(?:y|ies) schools? cit(?:y|ies) employers? happiness gdp exports? customers? satisfaction nps
  league_table premier_league championship tournaments? grand_prix race marathon medals? hackathon quiz season playoffs? touchdowns? rebounds scored_\\d\\d?_(?:points|goals)
  watts? volts? battery mme ocrbench geekbench cinebench \\w*mark_score lora matrix tensor gpus?_rank mpi priority loyalty rewards seats? concert tickets? hotels? restaurants? airports? airlines? hospitals? podcasts? movies? films? brands?`);

/** Benchmarks scored in percent or on an index, whose "points" are not Elo points. */
const OTHER_SCALE = mentioning(`
  accuracy percentage index f1 bleu rouge mmlu\\S* gpqa swe\\S* aime humaneval gsm8k pass@\\d recall precision basis_points margins_rose`);

/** How surely a sentence is about ratings, least first. "named": it names a board, or a model. */
const TOPICS = ["other", "unknown", "named", "likely", "ratings"] as const;
export type Topic = (typeof TOPICS)[number];

export function isAtLeast(topic: Topic, least: Topic): boolean {
  return TOPICS.indexOf(topic) >= TOPICS.indexOf(least);
}

const isTelling = ({ symbol, names }: Token): boolean => symbol === "BOARD" || names === "model";

function isAboutRatings({ text, tokens }: Sentence): boolean {
  const namesBoard = tokens.some(({ terms }) => terms?.some(({ type }) => type === "board" || type === "site"));
  return namesBoard || CERTAIN.test(text) || NAMED_ARENA.test(text);
}

export function topicOf(sentence: Sentence): Topic {
  const { text, tokens, lead } = sentence;
  if (isAboutRatings(sentence)) return "ratings";
  const named = tokens.some(isTelling);
  const follows = lead.some((each) => isAboutRatings(each) || /\b(?:arena|leaderboard)/i.test(each.text));
  if (ELSEWHERE.test(text) && !(named && (follows || PAIRWISE.test(text)))) return "other";
  if (LIKELY.test(text) || follows) return "likely";
  return named || (MODEL.test(text) && tokens.some(({ symbol }) => symbol === "NAME")) ? "named" : "unknown";
}

export function speaksOfOtherScale(text: string): boolean {
  return OTHER_SCALE.test(text);
}
