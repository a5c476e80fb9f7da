import { describeMoment } from "../base/days.ts";
import { counted } from "../base/format.ts";
import { bytesOf, dataSetOf, movedTo, pagesOf, type Reading } from "../snapshots/reading.ts";
import { bodyPath } from "../snapshots/store.ts";

/** What `snapshot` and `import` say of a snapshot. */
export function describeReading(reading: Reading): string {
  const { url, origin, observed, note, parts } = reading;
  const pages = pagesOf(reading);
  const size = counted(bytesOf(reading), "byte");
  const first = pages[0]!;
  const screenshot = parts.find(({ role }) => role === "screenshot");
  const facts = {
    observed: `${describeMoment(observed)} (${dataSetOf(reading) ? "from the site's data set" : origin}${first.status === 304 ? ", unchanged" : ""})`,
    body: pages.length > 1 ? `${size} in ${pages.length} pages` : `${size}, SHA-256 ${first.sha256.slice(0, 12)}`,
    reached: first.reached !== first.asked && origin !== "archive" && first.reached,
    moved: movedTo(reading) && "The address redirects to another page, which may hold another board.",
    screenshot: screenshot && bodyPath(screenshot.sha256),
    note,
  };
  const lines = Object.entries(facts).flatMap(([name, fact]) => (fact ? `  ${name.padEnd(10)}  ${fact}` : []));
  return [url, ...lines].join("\n");
}
