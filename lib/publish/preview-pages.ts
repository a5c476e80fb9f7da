import { join } from "node:path";
import { readIfPresent } from "../base/files.ts";
import { escapeMarkup } from "../report/html/escape.ts";
import { renderMarkdown } from "../report/html/markdown.ts";
import { htmlPage } from "../report/html/page.ts";
import { fillSlots } from "../report/html/slots.ts";
import { escapeText, fence, link } from "../report/markdown-text.ts";
import { bullets, joinParagraphs } from "../report/wording.ts";
import { type AuditError, auditFiles } from "../workspace/audits.ts";
import type { BuiltAudit } from "../workspace/build.ts";

export const STATE_PATH = "/.state";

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

/**
 * `state` stands for all that the page was made from, which for a `report` includes the audit `name`. Only a report is
 * long enough to have a place worth keeping.
 */
export function live(html: string, name: string, state: string, report?: BuiltAudit): string {
  const typed = report?.untraced.map(({ line, text }) => `${text} (line ${line})`).join(", ");
  const note = typed ? `<span>Typed in the prose, and traced to nothing: ${escapeMarkup(typed)}.</span>` : "";
  const navigation = `<nav aria-label="Preview"><a href="/">All audits</a>${note}<strong id="preview-stopped" role="status"></strong></nav>`;
  return fillSlots(html, { head: follower(name, state, report !== undefined), navigation });
}

function pageOf(title: string, ...paragraphs: string[]): string {
  const main = renderMarkdown(joinParagraphs([`# ${escapeText(title)}`, ...paragraphs]));
  return htmlPage({ title, description: "A preview", main });
}

/** The audits, under a title and a remark. */
export function listPage(names: Iterable<string>, title: string, remark = ""): string {
  const links = [...names].map((name) => link(escapeText(name), `/${encodeURIComponent(name)}/`));
  return pageOf(title, remark, bullets(links) || "There are no audits in audits/.");
}

/** Each error, above the line of the audit that it names. */
export function errorPage(root: string, { name, message }: AuditError): string {
  const file = auditFiles(root).get(name) ?? name;
  const errors = message.split("\n").map((error) => {
    const line = error.startsWith(`${file}:`) ? Number.parseInt(error.slice(file.length + 1), 10) : Number.NaN;
    const written = line > 0 && readIfPresent(join(root, file))?.toString().split("\n")[line - 1];
    return joinParagraphs([escapeText(error), written && fence(`${line} | ${written.trimEnd()}`)]);
  });
  return pageOf(`${file} does not build`, bullets(errors));
}
