// The report's script. The address is `#SECTION?filter=TEXT`, and the tab is the one that holds the section.
import { all, byId } from "./elements.ts";
import { applyFilter } from "./filter.ts";

const root = document.documentElement;
const [header] = all("header");
const input = byId("filter") as HTMLInputElement;
const articles = all("article");
let place = "";

const addressOf = (id: string): string => `#${id}${input.value && `?${new URLSearchParams({ filter: input.value })}`}`;

function followAddress(): void {
  const [id, query] = location.hash.slice(1).split("?");
  const target = byId(id);
  const chosen = target?.closest("article") ?? articles[0];
  place = id;
  input.value = new URLSearchParams(query).get("filter") ?? "";
  for (const article of articles) article.hidden = article !== chosen;
  for (const tab of all(".tab")) {
    tab.ariaCurrent = String(tab.dataset.id === chosen.id);
    if (tab.dataset.id === chosen.id) tab.scrollIntoView({ block: "nearest", inline: "center" });
  }
  filter();
  if (target?.matches("section:not([hidden])")) target.scrollIntoView();
  else scrollTo(0, 0);
}

/** Links carry the filter, so that it outlasts a change of tab and is in a link that is copied. */
function filter(): void {
  applyFilter(input.value);
  for (const link of links) link.href = addressOf(link.dataset.id ?? "");
  for (const link of all(".contents a")) link.hidden = byId(link.dataset.id ?? "")?.hidden ?? false;
}

/** Column headings and linked sections stop below the header. */
function measureHeader(): void {
  root.style.setProperty("--header", `${header.offsetHeight}px`);
}

const links = all("a") as HTMLAnchorElement[];
for (const link of links) link.dataset.id = link.hash.slice(1);

input.addEventListener("input", () => {
  // The results start at the top of the tab, so the address names that.
  place = byId(place)?.closest("article")?.id ?? "";
  filter();
  scrollTo(0, 0);
  history.replaceState(null, "", addressOf(place));
});

byId("theme")?.addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
});

for (const button of all(".more")) {
  button.addEventListener("click", () => {
    button.ariaExpanded = String(button.ariaExpanded !== "true");
  });
}

root.classList.add("scripted");
measureHeader();
new ResizeObserver(measureHeader).observe(header);
addEventListener("hashchange", followAddress);
// A link to where the address already is changes nothing that the browser tells of.
addEventListener("click", ({ target }) => {
  if ((target as Element).closest("a")?.href === location.href) followAddress();
});
followAddress();
