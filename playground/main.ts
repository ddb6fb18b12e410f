// Shows what the input is on each of two processors, as it is typed.
import catalogue from "playground:catalogue";
import type { Codec } from "tdgen/runtime";
import { interpret } from "./interpret.ts";

const input = document.querySelector("textarea") as HTMLTextAreaElement;

for (const section of document.querySelectorAll("section")) {
  const select = section.querySelector("select") as HTMLSelectElement;
  const output = section.querySelector("output") as HTMLOutputElement;
  for (const [label, ids] of Object.entries(catalogue)) {
    const group = Object.assign(document.createElement("optgroup"), { label });
    group.append(...ids.map((id) => new Option(id, `${label}/${id}`, false, id === select.dataset.first)));
    select.append(group);
  }

  async function update(): Promise<void> {
    const { value } = select;
    const module: { default: Codec } = await import(new URL(`../generated/${value}.js`, import.meta.url).href);
    // Another processor may have been picked while this one loaded.
    if (value !== select.value) return;
    const blocks = interpret(module.default, input.value).map(({ kind, text }) =>
      Object.assign(document.createElement("pre"), { className: kind, textContent: text }),
    );
    output.replaceChildren(...blocks);
  }

  select.addEventListener("change", update);
  input.addEventListener("input", update);
  void update();
}
