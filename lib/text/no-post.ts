import type { PageText } from "./page.ts";

/** With more prose than this, a page is a post, whatever its headings say. */
const MOST_PROSE = 600;
const LONG_PARAGRAPH = 120;
/** On a page of so few blocks, any of them may be the message. */
const FEW_BLOCKS = 12;

const THING =
  "(?:page|post|article|story|tweet|thread|content|file|resource|url|site|blog|account|video|document|entry|leaderboard)";
const LOST =
  "(?:not found|(?:could ?n[o']t|can ?n?[o']t|can not) be found|(?:does ?n[o']t|no longer) exists?|(?:is ?n[o']t|is no longer|not|no longer) (?:available|here)|(?:is )?unavailable|(?:has been |was |is )?(?:deleted|removed|suspended|taken down|gone))";
const SORRY = "(?:(?:oops|whoops|uh.oh|sorry|we're sorry|hmm+|error|http)\\W{1,4}){0,2}";
const ENTER = "(?:sign|log)(?:ged|ed)? ?-?(?:in|on|up)";
/** For lines in lower case: ignoring case would make these patterns far slower to compile. */
const whole = (...patterns: string[]): RegExp => new RegExp(`^\\W{0,3}${SORRY}(?:${patterns.join("|")})\\W{0,3}$`);

/** `named` is what such a page's title or headline is. `said` may be any line of a nearly empty one. */
const KINDS: { kind: string; named: RegExp; said: RegExp }[] = [
  {
    kind: 'a "not found" page. Check the address',
    named: whole(
      `(?:404\\W{0,3})?(?:nothing (?:found|here)|${THING} missing|not found)(?:\\W{1,3}404)?|(?:404|410)(?: error| page)?`,
      "seite nicht gefunden|page (?:introuvable|non trouvée)|página (?:no|não) encontrada|pagina non trovata|страница не найдена|页面不存在|页面未找到|ページが見つかりません",
    ),
    said: whole(
      `(?:(?:404|410)(?: error)?\\W{0,3})?(?:(?:this|that|the) )?(?:requested )?${THING}(?: you(?:'re| are| were)? (?:looking for|requested)| /\\S*)? ${LOST}(?:\\W{1,3}404| on this server| by .{1,30}|[.,!] .{0,120}| or .{0,60})?`,
      `(?:(?:we|it looks like we) )?(?:could ?n[o']t|can ?n?[o']t)(?: seem to)? find (?:the|that|this|what) (?:${THING}|you).{0,120}`,
      `(?:404|410)\\W{0,3}(?:not found|gone|that's an error)?|not found|.{0,20}\\bnosuchkey.*|\\{.{0,60}"(?:error|message|detail)": ?"[^"]{0,30}not found.{0,200}`,
    ),
  },
  {
    kind: "a sign-in page. Save the post from your browser, and import it",
    named: whole(
      `(?:please )?${ENTER}(?: (?:or|/|and) (?:${ENTER}|register|create an account))?(?: (?:to|with|required)\\b.{0,50})?`,
      "authwall|(?:authentication|authori[sz]ation|subscription) required|(?:401\\W{0,3})?unauthori[sz]ed|(?:403\\W{0,3})?forbidden|members only|protected: .*|before you continue.*|anmelden|connexion|iniciar sesión|登录|ログイン",
    ),
    said: whole(
      `(?:please |you (?:must|need to|have to) (?:be )?)?(?:${ENTER}|subscribe|register|create an? (?:free )?account)(?: or [a-z ]{1,24})? to (?:continue|keep reading|view|read|see|access|unlock)\\b.{0,80}`,
      `this ${THING} is (?:private|password.protected|(?:only )?(?:for|available to) (?:paid |paying )?(?:subscribers|members)).{0,80}|your session has expired.{0,60}`,
    ),
  },
  {
    kind: "a server's error page. Read it again later",
    named: whole(
      "(?:(?:50\\d|429)\\W{0,3})?(?:internal server error|server error|bad gateway|gateway time-?out|service (?:temporarily )?unavailable|too many requests|something went wrong)",
      "(?:site |down )?(?:under|for) maintenance|we'll be (?:right )?back(?: soon)?",
    ),
    said: whole(
      "application error: a (?:client|server)-side exception.{0,160}|something went wrong.{0,60}|error establishing a database connection",
    ),
  },
];

/** Why a page that was served as a success is not the post that was asked for, or null. */
export function whyNoPost({ title, blocks }: PageText): string | null {
  const prose = blocks.reduce((sum, { text }) => sum + (text.length > LONG_PARAGRAPH ? text.length : 0), 0);
  if (prose > MOST_PROSE) return null;
  const plain = (text: string): string => text.slice(0, 300).replaceAll("’", "'");
  const headings = blocks.filter(({ kind }) => kind === "heading").map(({ text }) => plain(text));
  const names = [...plain(title ?? "").split(/ [|·•—–/-] |: (?=\p{Lu})/u), plain(title ?? ""), ...headings.slice(0, 1)];
  const body = blocks.filter(({ depth }) => !depth);
  const lines = [
    ...names,
    ...headings.slice(0, 5),
    ...(body.length <= FEW_BLOCKS ? body.map(({ text }) => plain(text)) : []),
  ];
  // A short post may stand beside an invitation to sign in.
  const hasRatings = blocks.some(
    ({ text }) => /\d/.test(text) && /\b(?:elo|arena|rating|rank|leaderboard)|#\d/i.test(text) && text.length > 40,
  );
  if (hasRatings) return null;
  const holds = (texts: string[], pattern: RegExp): boolean => texts.some((text) => pattern.test(text.toLowerCase()));
  const found = KINDS.find(({ named, said }) => holds(names, named) || holds(lines, said));
  return found ? `it is ${found.kind}.` : null;
}
