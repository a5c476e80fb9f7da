// Shows a figure's working or source beside it. Without this script, the figure's link leads there instead.

const MARGIN = 8;
const ENTRY = "li, blockquote";

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

// With pop-ups to show them one by one, the closing checks, workings and citations need not fill the page.
for (const marker of document.querySelectorAll('h3 > :is([id^="checks-"], #workings, #record)')) {
  const heading = marker.parentElement!;
  const details = element("details", {});
  while (heading.nextElementSibling?.matches(":not(h2, h3, hr, section)")) details.append(heading.nextElementSibling);
  heading.replaceWith(details);
  details.prepend(element("summary", {}));
  details.firstElementChild!.append(heading);
}

const named = (hash: string): HTMLElement | null => document.getElementById(hash.slice(1));
const entryAt = (hash: string): HTMLElement | null | undefined => named(hash)?.closest<HTMLElement>(ENTRY);
const unfold = (hash: string): void => named(hash)?.closest("details")?.setAttribute("open", "");

const figures = [...document.querySelectorAll<HTMLAnchorElement>("a.figure")];

/** Takes the reader, and the keyboard, to what the address names: an entry, or the figure that they left. */
function arrive(): void {
  const place = figures[history.state?.figure] ?? (/^#[ws]\d+$/.test(location.hash) ? entryAt(location.hash) : null);
  unfold(location.hash);
  if (!place) return;
  if (place.matches(ENTRY)) place.tabIndex = -1;
  place.focus({ preventScroll: true });
  place.scrollIntoView({ block: "center" });
}

addEventListener("hashchange", arrive);
if (location.hash) arrive();

const popup = element("dialog", { className: "popup" });
popup.setAttribute("aria-label", "Where this figure comes from");
document.body.append(popup);

/** The figure in the text. One inside the pop-up leads on to its own source, in the same place. */
let opener: HTMLAnchorElement;

function place(): void {
  if (!popup.open) return;
  const { left, top, bottom } = opener.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = popup;
  const within = (wanted: number, room: number): string => `${Math.max(MARGIN, Math.min(wanted, room - MARGIN))}px`;
  const fitsBelow = bottom + MARGIN + height <= innerHeight;
  popup.style.left = within(left - 24, document.documentElement.clientWidth - width);
  popup.style.top = within(fitsBelow ? bottom + MARGIN : top - MARGIN - height, innerHeight - height);
}

function showInReport(hash: string): void {
  popup.close();
  // With no fragment of its own, this step of the history differs from the next, so Back always returns to it.
  history.replaceState({ figure: figures.indexOf(opener) }, "", location.href.split("#")[0]);
  location.hash = hash;
  arrive();
}

function show(figure: HTMLAnchorElement, entry: Element): void {
  const content = element("div", { tabIndex: -1 });
  content.append(...entry.cloneNode(true).childNodes);
  for (const marker of content.querySelectorAll("[id]")) marker.removeAttribute("id");
  const shown = figure.textContent!;
  const exact = content.textContent!.match(/−?\d[\d,]*(?:\.\d+)?/g) as string[] | null;
  if (entry.matches(".working") && /^[−+]?\d/.test(shown) && !exact?.includes(shown))
    content.append(element("p", { textContent: `The text gives this as ${shown}.` }));
  const actions = element("div", { className: "actions" });
  actions.append(
    element("button", { textContent: "Show in the report", onclick: () => showInReport(figure.hash) }),
    element("button", { textContent: "Close", onclick: () => popup.close() }),
  );
  if (!popup.open) opener = figure;
  popup.replaceChildren(content, actions);
  if (!popup.open) popup.showModal();
  content.focus({ preventScroll: true });
  popup.scrollTop = 0;
  place();
}

function onClick(event: MouseEvent): void {
  const target = event.target as Element;
  // The second half of a double-click lands on whatever the first half opened.
  if (popup.open && event.detail > 1) {
    event.preventDefault();
    event.stopPropagation();
  } else if (target === popup) popup.close();
  else {
    const figure = target.closest<HTMLAnchorElement>("a.figure");
    const entry = figure && !event.metaKey && !event.ctrlKey && entryAt(figure.hash);
    if (entry) {
      event.preventDefault();
      show(figure, entry);
    } else unfold(target.closest("a")?.hash ?? "");
  }
}

document.addEventListener("click", onClick, { capture: true });
addEventListener("resize", place);
addEventListener("popstate", () => popup.close());
addEventListener("beforeprint", () => {
  popup.close();
  for (const details of document.querySelectorAll("details")) details.open = true;
});
