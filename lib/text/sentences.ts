/** Longer runs are cut at a space, which keeps quotes readable and the work linear. */
const LONGEST_SENTENCE = 600;

const STOP = /[.!?](?!(?<=\.\.) [a-z\d#]|(?<!\.)\) [a-z])["'”’)\]]*\s+|\s[•·]\s/g;
const ABBREVIATION =
  /(?:^|[\s(])(?:no|nos|vs|v|approx|est|ca|e\.g|i\.e|al|fig|dr|mr|ms|st|inc|avg|u\.s|jan|feb|aug|sept?|oct|nov|dec)$/i;

function* pieces(sentence: string): Generator<string> {
  let start = 0;
  while (sentence.length - start > LONGEST_SENTENCE) {
    const piece = sentence.slice(start, start + LONGEST_SENTENCE);
    const cut = [piece.lastIndexOf("; "), piece.lastIndexOf(", "), piece.lastIndexOf(" ")].find((at) => at > 0);
    const length = cut ? cut + 1 : LONGEST_SENTENCE;
    yield piece.slice(0, length);
    start += length;
  }
  yield sentence.slice(start);
}

/** Each is a slice of the text, so it can be quoted. `Intl.Segmenter` would cut at "vs." and miss "gpt-5 leads". */
export function sentencesIn(text: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  for (const { index, 0: stop } of text.matchAll(STOP)) {
    if (stop[0] === "." && ABBREVIATION.test(text.slice(Math.max(0, index - 8), index))) continue;
    sentences.push(text.slice(start, /^\s/.test(stop) ? index : index + stop.length));
    start = index + stop.length;
  }
  sentences.push(text.slice(start));
  return sentences
    .flatMap((sentence) => [...pieces(sentence)])
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}
