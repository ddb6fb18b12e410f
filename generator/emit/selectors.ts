// The model of selection to its generated modules.
import { remember } from "../../runtime/memo.ts";
import { Conditions } from "../model/patterns/conditions.ts";
import type { Processor, Target } from "../model/types/index.ts";
import type { Selection } from "../model/types/patterns.ts";
import { SELECTION_TABLE, SELECTORS, SEMANTICS } from "../project/manifest.ts";
import { type Data, exportName } from "./code.ts";
import { template } from "./render.ts";
import { machineView } from "./selection/machine.ts";
import { modesView, rulesView, settingsView } from "./selection/views.ts";
import rulesTemplate from "./templates/patterns.hbs";
import tableTemplate from "./templates/selection-table.hbs";
import selectorTemplate from "./templates/selector.hbs";
import selectorsTemplate from "./templates/selectors.hbs";

const renderRules = template<Data>(rulesTemplate);
const renderTable = template<Data>(tableTemplate);
const renderSelector = template<Data>(selectorTemplate);
const renderSelectors = template<Data>(selectorsTemplate);

export function emitSelection(
  target: Target,
  selection: Selection,
  common: { readonly header: string; readonly runtime: string },
  hookPath: (module: string) => string,
): [string, string][] {
  const runtime = common.runtime.replace(/(\/index\.[jt]s)?$/, (index) => (index ? `/compiler${index}` : "/isel"));
  const conditions = new Conditions(target.processors);
  const shared = { ...common, runtime, rulesModule: `./${SELECTORS}.rules.js`, tableModule: `./${SELECTION_TABLE}.js` };
  const table = { ...settingsView(target, selection, hookPath), ...machineView(selection, conditions) };
  const byName = new Map<string, Processor[]>();
  for (const processor of target.processors) remember(byName, processor.name, () => []).push(processor);
  const modules = Array.from(byName.values(), (modes) => ({ stem: `${modes[0].id}.${SELECTORS}`, modes }));
  const all = {
    modules: modules.map(({ stem, modes }) => ({
      path: `./${stem}.js`,
      names: modes.map(({ id }) => exportName(id)).join(", "),
    })),
    processors: target.processors.map(({ id }) => ({ id, exported: exportName(id) })),
  };
  return [
    [`${SELECTORS}.rules.ts`, renderRules({ ...shared, ...rulesView(selection, conditions) })],
    [`${SELECTION_TABLE}.ts`, renderTable({ ...shared, ...table })],
    [
      `${SELECTORS}.ts`,
      renderSelectors({ ...shared, ...all, semanticsModule: target.semantics ? `./${SEMANTICS}.js` : "" }),
    ],
    ...modules.map(({ stem, modes }): [string, string] => [
      `${stem}.ts`,
      renderSelector({ ...shared, modes: modesView(modes) }),
    ]),
  ];
}
