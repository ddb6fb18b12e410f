// The model of selection to its generated modules.
import { Conditions } from "../model/patterns/conditions.ts";
import type { Target } from "../model/types/index.ts";
import type { Selection } from "../model/types/patterns.ts";
import { SELECTION_TABLE, SELECTORS } from "../project/manifest.ts";
import type { Data } from "./code.ts";
import { template } from "./render.ts";
import { machineView } from "./selection/machine.ts";
import { rulesView, selectorsView, settingsView } from "./selection/views.ts";
import rulesTemplate from "./templates/patterns.hbs";
import tableTemplate from "./templates/selection-table.hbs";
import selectorsTemplate from "./templates/selectors.hbs";

const renderRules = template<Data>(rulesTemplate);
const renderTable = template<Data>(tableTemplate);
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
  return [
    [`${SELECTORS}.rules.ts`, renderRules({ ...shared, ...rulesView(selection, conditions) })],
    [`${SELECTION_TABLE}.ts`, renderTable({ ...shared, ...table })],
    [`${SELECTORS}.ts`, renderSelectors({ ...shared, ...selectorsView(target) })],
  ];
}
