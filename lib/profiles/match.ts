import type { Profile, SiteBoard } from "./profile.ts";

/** Whether `text` starts with `pattern`, in which `*` is any text. No backtracking, as a profile may be a stranger's. */
function startsLike(text: string, pattern: string, { whole }: { whole: boolean }): boolean {
  const [first = "", ...rest] = pattern.split("*");
  if (!text.startsWith(first)) return false;
  const last = whole ? rest.pop() : "";
  if (last === undefined) return text === first;
  let at = first.length;
  for (const piece of rest) {
    at = text.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return text.slice(at).endsWith(last);
}

/** Host and path are matched apart, so that a `*` in the host cannot reach into another site's path. */
function matches(pattern: string, url: URL, { whole } = { whole: false }): boolean {
  const [host = "", ...path] = pattern.toLowerCase().split("/");
  const bare = (name: string): string => name.replace(/^www\./, "");
  if (!startsLike(bare(host.includes(":") ? url.host : url.hostname), bare(host), { whole: true })) return false;
  const asked = `${url.pathname}${url.search}`.replace(/%2f/gi, "/").toLowerCase();
  return startsLike(asked, `/${path.join("/")}`, { whole });
}

/** The first profile with a pattern that the address starts with. */
export function profileFor(profiles: readonly Profile[], url: string | null): Profile | null {
  if (url === null || !URL.canParse(url)) return null;
  const parsed = new URL(url);
  return profiles.find(({ address, match }) => address === url || match.some((each) => matches(each, parsed))) ?? null;
}

/** Hugging Face serves one split of a data set under many addresses: this gives its file's. Others are unchanged. */
export function dataFileOf(address: string): string {
  const { hostname, pathname, searchParams } = new URL(address);
  if (hostname === "huggingface.co") return `https://${hostname}${pathname.replace(/\/resolve\/\w+/, "/resolve/main")}`;
  if (hostname !== "datasets-server.huggingface.co") return address;
  const { dataset, config, split } = Object.fromEntries(searchParams);
  return `https://huggingface.co/datasets/${dataset}/resolve/main/${config}/${split}-00000-of-00001.parquet`;
}

/** The entry for this address among the boards that profiles list, with its site. */
export function siteBoardFor(profiles: readonly Profile[], url: string): { site: Profile; entry: SiteBoard } | null {
  if (!URL.canParse(url)) return null;
  const addresses = [new URL(url), new URL(dataFileOf(url))];
  const fits = (pattern: string): boolean =>
    addresses.some((address) => matches(pattern.replace(/^https?:\/\//i, ""), address, { whole: true }));
  for (const site of profiles) {
    const entry = site.boards?.find(({ url, latest = [], history = [], match }) =>
      [url, latest, history, match].flat().some(fits),
    );
    if (entry) return { site, entry };
  }
  return null;
}

/** The listed board of which this page shows one category: `text/coding-plain` is `coding` on `text/overall-plain`. */
export function categoryAt(profiles: readonly Profile[], url: string): { entry: SiteBoard; category: string } | null {
  const [, parent, last] = /^([^?#]+\/[^/?#]+)\/([\w-]+)\/?(?:\?.*)?$/.exec(url) ?? [];
  if (!last || !standIn(profiles, url) || siteBoardFor(profiles, url)) return null;
  const words = last.toLowerCase().split(/[-_]/);
  for (let count = 1; count <= words.length; count++) {
    const overall = count < words.length ? `${parent}/overall-${words.slice(count).join("-")}` : parent!;
    const entry = siteBoardFor(profiles, overall)?.entry;
    if (entry) return { entry, category: words.slice(0, count).join("-") };
  }
  return null;
}

/** The data set that a site offers in place of this page, which is not to be requested. */
export function standIn(profiles: readonly Profile[], url: string): Profile | undefined {
  return profiles.find(({ insteadOf }) => insteadOf?.some((pattern) => matches(pattern, new URL(url))));
}

/** Where the site publishes the rows of the board on this page. A data file's address stands for itself alone. */
export function publishedFor(profiles: readonly Profile[], url: string): Pick<SiteBoard, "latest" | "history"> {
  const entry = (siteBoardFor(profiles, url) ?? categoryAt(profiles, url))?.entry;
  if (!entry || [entry.latest, entry.history].includes(url)) return {};
  return /\.(json|csv|tsv|parquet)$/i.test(new URL(dataFileOf(url)).pathname) ? {} : entry;
}
