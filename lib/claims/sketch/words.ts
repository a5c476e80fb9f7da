/** Alternatives for a pattern, from words separated by white space. An underscore joins the words of a phrase. */
export function anyOf(list: string): string {
  return `(?:${list.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;
}

// Each pattern below is matched against a sketch (see tokens.ts): lower case, one space between tokens.

/** Up to `most` plain words. */
export const words = (most: number): string => `(?:[a-z]+ ){0,${most}}`;

export const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`);
export const starting = (pattern: string): RegExp => new RegExp(`^(?:${pattern})(?: |$)`);
export const ending = (pattern: string): RegExp => new RegExp(`(?:^| )(?:${pattern})$`);
export const holding = (pattern: string): RegExp => new RegExp(`(?:^| )(?:${pattern})(?: |$)`);

export const POINTS = anyOf("points? pts?");
export const ELO = `(?:(?:arena |rating |BOARD |${POINTS} (?:of )?)?elo(?: rating)?(?: ${POINTS})?|(?:rating|arena|BOARD|arena score) ${POINTS})`;
export const RATING = anyOf("elos? ratings? arena_scores? glicko(?:_NUM)? bradley_terry_scores? bt_scores?");
export const BOARD = anyOf(
  "BOARD leaderboards? boards? arenas? rankings? tables? charts? standings ladder lists? field pack",
);
export const LAB = anyOf("labs? compan(?:y|ies) providers? makers? vendors? organi[sz]ations?");
export const WIN_RATE = anyOf(`
  win(?:ning)?_?(?:rates?|percentage|probability|ratio|share|chances?|expectancy) preference_(?:rates?|share)
  head_to_head(?=_(?:against|vs|versus)) (?:expected|predicted)_score victory_rate chance_(?:of_winning|of_beating|to_win|to_beat) wr`);
export const CONTESTS = anyOf(`
  time votes battles? comparisons? match(?:es|_?ups?)? pairs? pairings? games? duels? cases trials tests prompts
  examples instances questions queries tasks samples responses conversations judge?ments? evaluations? heads? rounds bouts contests`);

export const PLACING = anyOf(`
  rank(?:s|ed|ing)? plac(?:es?|ed|ing) sit(?:s|ting)? sat stand(?:s|ing)? stood debut(?:s|ed|ing)? land(?:s|ed|ing)? lies
  (?:comes?|came|coming)(?:_in)? finish(?:es|ed|ing) listed tied?(?:_for)? ties_for joint rated`);
export const TAKING = anyOf(`
  tak(?:es?|ing|en) took hold(?:s|ing)? held (?:re)?claim(?:s|ed|ing)? reach(?:es|ed|ing)? remains? stays? hits? grab(?:s|bed)?
  manag(?:es|ed) tying_for secur(?:es|ed) retains? keeps? shar(?:es?|ed|ing) re(?:takes|took|gains|gained) seiz(?:es|ed)`);
export const RISE = anyOf(`
  gain(?:s|ed|ing)? ris(?:e|es|en|ing) rose jump(?:s|ed|ing)? leap(?:s|t|ed|ing)? climb(?:s|ed|ing)? surg(?:e|es|ed|ing)
  improv(?:e|es|ed|ing|ements?) increas(?:e|es|ed|ing) boost(?:s|ed|ing)? add(?:s|ed|ing)? up uplift lift(?:s|ed|ing)?
  bump(?:s|ed)? soar(?:s|ed)? grew rais(?:e|es|ed|ing) pick(?:s|ed|ing)?_up worth upgrade progress step_up`);
export const FALL = anyOf(`
  los(?:e|es|t|ing|s) drop(?:s|ped|ping)? f[ae]ll(?:s|en|ing)? slip(?:s|ped|ping)? slid(?:es?)? shed(?:s|ding)? down
  regress(?:es|ed|ion)? declin(?:e|es|ed) decreas(?:e|es|ed) cost(?:s|ing)? dip(?:s|ped)? deficit penalty sank
  giv(?:e|es|ing)_up gave_up conced(?:es?|ed) forfeit(?:s|ed)? shav(?:es?|ed) sacrific(?:e|es|ed|ing) shortfall tumbl(?:es|ed) plung(?:es|ed) reduc(?:e|es|ed|ing|tion)`);
export const AHEAD = anyOf("ahead above over clear higher stronger better more past beyond");
export const BEHIND = anyOf("behind below under short shy adrift off back lower weaker worse less fewer down");
export const MARGIN = anyOf(
  "gaps? leads? margins? advantage edge cushion differences? distance diff delta spread swing",
);
export const BEATS = anyOf(`
  beat(?:s|en|ing)? out(?:perform|compet|rank|scor|pac|class|rat|do|strip|play|point)[a-z]* surpass(?:es|ed|ing)? lead(?:s|ing)? led
  top(?:s|ped|ping) edg(?:es|ed|ing)(?:_out|_past)? defeat(?:s|ed|ing)? exceed(?:s|ed|ing)? best(?:s|ed|ing) overt(?:akes?|ook|aking|aken)
  pass(?:es|ed|ing) dethron(?:es|ed|ing) displac(?:es|ed|ing) leapfrog(?:s|ged|ging)? eclips(?:es|ed|ing) crush(?:es|ed|ing)
  outdoes improv(?:es?|ed|ing|ement)_(?:up)?on clears unseat(?:s|ed|ing)? pip(?:s|ped)`);
export const TRAILS = anyOf("trail(?:s|ed|ing)? lag(?:s|ged|ging)? underperform(?:s|ed|ing)? los(?:es?|t|ing)_to");
export const PREFERS = anyOf(`
  w[io]ns? winning winner victorious preferable favou?rite (?:higher|better)_(?:score|answer|response) prefer(?:s|red|ring|ence)? favou?r(?:s|ed|ing)? pick(?:s|ed|ing)? cho(?:se|sen|oses?|osing) selected
  beat(?:s|ing)? defeat(?:s|ed|ing)? prevail(?:s|ed|ing)? outperform(?:s|ed|ing)? (?:comes?|came)_out_(?:ahead|on_top)
  (?:rated|judged|ranked|found|deemed)_(?:NAME_)?(?:as_)?(?:better|higher|above|superior|more_[a-z]+) voted_for went_for sided_with liked? went_with opted_for`);
/** What stands before the other side of a comparison. */
export const AGAINST = `(?:${BEATS}|${TRAILS}|${anyOf(`
  than over vs versus against behind above below under past beyond off since (?:ahead|clear|short|shy|adrift|back|front)_of
  (?:compared|comparison|relative)_(?:to|with) (?:pace|par|level|tied?|parity)_with ties equals (?:gain|lead|jump|advance|upgrade|up|points?|pts|elo)_on(?=_NAME|_last|$) (?:deficit|gap|elo)_to(?!_NUM) match(?:es|ed|ing) rival(?:s|ing|ling)?
  (?:size|parameters|params|count|points?|pts|elo|those|that)_of(?!_NUM) same_[a-z]+_as pace_set_by as_(?:large|big|many_parameters)_as`)})`;

export const PREPOSITION = anyOf(
  "of in on at to for from by with over under after before across among against between via per as than into",
);
export const VERB = anyOf(`
  [a-z]+[^su_]s [a-z]+ed is was has had are were have can will would should could may might ought did won beat took held sat
  rose fell led lost got hit came went made shot leapt stood put kept slid sank grew gave began became drew ran`);

/** Verbs that start a clause about a model's standing. */
export const FINITE = anyOf(`
  is was has had are were remains? stays? sits? sat ranks? ranked lands? landed takes? took comes? came holds? held follows? followed scores? scored
  places? placed debuts? debuted drops? dropped slips? slipped falls? fell climbs? climbed enters? entered leads trails rounds? stands? gets? got posts moves? moved jumps? jumped`);

/** Dropped from a sketch, so that no rule has to allow for them. Hedges are read from the text itself. */
export const FILLER = whole(
  anyOf(`
  an? the now currently also still already just only even about around roughly approximately approx nearly almost some
  circa ca estimated whopping massive huge impressive remarkable staggering solid healthy full further another mere
  clean comfortable comfortably narrow narrowly slim commanding respectable creditable modest distant surprising disappointing breakthrough record officially merely literally likewise somehow apparently supposedly actually surprisingly
  significantly consistently reliably reportedly immediately quickly firmly easily straight very then`),
);

/** Never part of a name, in a headline either. */
export const GRAMMAR = whole(
  `${PREPOSITION}|${BEATS}|${TRAILS}|${RISE}|${FALL}|${POINTS}|${RATING}|` +
    anyOf(`
  an? the and or but so yet if when while whereas though although because since despite that this these those it its we our
  us you your they their he she his her i my there here what which who how why is are was were has have had be been not
  no vs versus now still also just only about around roughly nearly almost both each every all ranks? ranked scores? scored
  rated votes? wins? won rate hits? takes? reach(?:es|ed) debuts? lands? claims? top slot updates? results place spot overall ci behind ahead
  (?:we|they|you|i|he|she|it)['’][a-z]+ [a-z]+n['’]t compared table figure fig ab utc gmt ai llms? api gpus? cpus? vram bradley_terry sota stc ltc vltc sprt los llr gm im wgm oss moe`),
);

/** Words that open sentences, where a capital letter says nothing. */
export const OPENER = whole(
  `[a-z]{2,}(?:ly|ed)|[a-z]{3,}ing|${anyOf(`
  apart aside besides except [a-z]+_wise does did can joint less neither members commenters any every each target aim goal nobody everyone someone none nothing crowd today yesterday tomorrow meanwhile however meet see try note update news breaking new big congrats congratulations thanks
  according being given based once again even more most many much some several such other another same last next early later
  earlier previous current latest recent further together instead thus hence plus within without through throughout during
  until unlike like out above below near far well good great strong small large open human blind independent internal
  average total net final result results users? voters? raters? people humans listeners viewers readers judges annotators
  evaluators reviewers testers participants experts developers visitors players fans researchers authors teams? models?
  accuracy performance quality strength testing tests? benchmarks? table figure version release launch expect set use run
  tts player world defending champion grandmaster teenager veteran former self_play head_to_head pairwise preference gap margin lead
  elsewhere nevertheless nonetheless moreover furthermore therefore besides put look check say wow yes size rank ranking
  style responses answers outputs scores? ratings? leaderboard highlights? summary verdict tl dr fun status patch`)}`,
);

export const MONTH = whole(
  anyOf(`
  jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? june? july? aug(?:ust)? sep(?:t|tember)? oct(?:ober)? nov(?:ember)?
  dec(?:ember)? (?:mon|tues|wednes|thurs|fri|satur|sun)day q[1-4]`),
);
