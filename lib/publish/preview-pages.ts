import { join } from "node:path";
import { readIfPresent } from "../base/files.ts";
import { escapeMarkup } from "../report/html/escape.ts";
import { renderMarkdown } from "../report/html/markdown.ts";
import { htmlPage } from "../report/html/page.ts";
import { fillSlots } from "../report/html/slots.ts";
import { escapeText, fence, link } from "../report/markdown-text.ts";
import { bullets, joinParagraphs } from "../report/wording.ts";
import { auditFiles } from "../workspace/audits.ts";
import type { BuildResult, BuiltAudit } from "../workspace/build.ts";

export const STATE_PATH = "/.state";

/** A page, with a remark to go beside its navigation. Only a report is long enough to have a place worth keeping. */
export interface PreviewPage {
  html: string;
  note?: string;
  isReport?: boolean;
}

/**
 * Reloads the page when what it was made from has changed. It asks, where it could be told, because a browser keeps
 * only six connections to a host, and a message sent while a page is loading or the preview restarting is lost.
 */
function follower(name: string, state: string, isReport: boolean): string {
  return `<script>{
    const place = "preview " + location.pathname;
    addEventListener("load", () => {
      if (${isReport} && place in sessionStorage) {
        scrollTo({ top: Number(sessionStorage[place]), behavior: "instant" });
        sessionStorage.removeItem(place);
      }
      setTimeout(follow, 100);
    });
    async function follow() {
      const now = await fetch("${STATE_PATH}?${encodeURIComponent(name)}").then((answer) => answer.text()).catch(() => null);
      document.getElementById("preview-stopped").textContent = now ? "" : "The preview has stopped, so this page may be out of date.";
      const isStale = now && now !== "${state}";
      history.scrollRestoration = isStale ? "manual" : "auto";
      if (!isStale) return setTimeout(follow, now ? 100 : 500);
      if (${isReport}) sessionStorage[place] = scrollY;
      location.reload();
    }
  }</script>`;
}

/** `state` stands for all that the page was made from, which for a report includes the audit `name`. */
export function live({ html, note, isReport = false }: PreviewPage, name: string, state: string): string {
  const remarks = `${note ? `<span>${escapeMarkup(note)}</span>` : ""}<strong id="preview-stopped" role="status"></strong>`;
  const navigation = `<nav aria-label="Preview"><a href="/">All audits</a>${remarks}</nav>`;
  return fillSlots(html, { head: follower(name, state, isReport), navigation });
}

function pageOf(title: string, ...paragraphs: string[]): PreviewPage {
  const main = renderMarkdown(joinParagraphs([`# ${escapeText(title)}`, ...paragraphs]));
  return { html: htmlPage({ title, description: "A preview", main }) };
}

export function reportPage(html: string, { untraced }: BuiltAudit): PreviewPage {
  const typed = untraced.map(({ line, text }) => `${text} (line ${line})`).join(", ");
  return { html, note: typed && `Typed in the prose, and traced to nothing: ${typed}.`, isReport: true };
}

function linksTo(names: readonly string[]): string {
  const links = names.map((name) => link(escapeText(name), `/${encodeURIComponent(name)}/`));
  return links.length > 0 ? bullets(links) : "There are no audits in audits/.";
}

export function listPage(names: readonly string[]): PreviewPage {
  return pageOf("Audits", linksTo(names));
}

export function notFoundPage(names: readonly string[]): PreviewPage {
  return pageOf("Not found", "No report has this address. Its audit may have been renamed or deleted.", linksTo(names));
}

/** Each error, above the line of the audit that it names. */
export function errorPage(root: string, { name, message }: BuildResult["errors"][number]): PreviewPage {
  const file = auditFiles(root).get(name) ?? name;
  const errors = message.split("\n").map((error) => {
    const line = error.startsWith(`${file}:`) ? Number.parseInt(error.slice(file.length + 1), 10) : Number.NaN;
    const written = line > 0 && readIfPresent(join(root, file))?.toString().split("\n")[line - 1];
    return joinParagraphs([escapeText(error), written && fence(`${line} | ${written.trimEnd()}`)]);
  });
  return pageOf(`${file} does not build`, bullets(errors));
}
