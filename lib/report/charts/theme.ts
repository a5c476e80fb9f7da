/** About a phone's width, so that labels keep their size there. Wider screens enlarge it. */
export const WIDTH = 400;
/** The blank border, in pixels. */
export const EDGE = 8;
export const FONT_SIZE = 14;
export const LINE_HEIGHT = 17;
export const FONT = "system-ui, -apple-system, Segoe UI, Roboto, Helvetica, Arial, sans-serif";

/** [light, dark]. All but `paper` and `grid` have a contrast of 4.5 or more on `paper`, so any may be used for text. */
export const COLOURS = {
  paper: ["#fdfcfa", "#16181b"],
  grid: ["#e4e1db", "#30343a"],
  ink: ["#1d2125", "#e8e6e3"],
  muted: ["#636a72", "#a0a6ad"],
  blue: ["#1560a8", "#7ab6f0"],
  orange: ["#b34d0a", "#f2a365"],
  green: ["#1a7558", "#66c9a5"],
  purple: ["#80479e", "#c9a0e6"],
  red: ["#b0304f", "#f08fa6"],
  olive: ["#756a00", "#cfc25a"],
} as const;

export type Colour = keyof typeof COLOURS;

const SERIES_COLOURS: readonly Colour[] = ["blue", "orange", "green", "purple", "red", "olive"];

export const seriesColour = (index: number): Colour => SERIES_COLOURS[index % SERIES_COLOURS.length]!;

export const light = (colour: Colour): string => COLOURS[colour][0];

const guideText = {
  labelFontSize: FONT_SIZE,
  labelColor: light("muted"),
  titleFontSize: FONT_SIZE,
  titleColor: light("muted"),
  titleFontWeight: "normal",
} as const;

/** The vega-lite config of every chart. */
export const CONFIG = {
  background: light("paper"),
  // The picture as a whole has a text alternative, so its parts need none.
  aria: false,
  view: { stroke: null },
  mark: { color: light("blue") },
  rule: { color: light("muted") },
  text: { color: light("ink"), fontSize: FONT_SIZE, lineHeight: LINE_HEIGHT },
  title: { color: light("ink"), subtitleColor: light("muted"), fontSize: FONT_SIZE + 1, anchor: "start" as const },
  axis: {
    ...guideText,
    gridColor: light("grid"),
    domain: false,
    ticks: false,
    labelPadding: 7,
    labelLimit: 240,
    titlePadding: 10,
  },
  legend: { ...guideText, orient: "top" as const, symbolBaseStrokeColor: light("muted") },
  header: guideText,
  range: { category: SERIES_COLOURS.map(light) },
};
