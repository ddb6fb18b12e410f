// Words for the changes to fields, fixed bits and operands.

import { remember } from "../../../runtime/memo.ts";
import type { Detail } from "../compare/changes.ts";
import { groupBy, pairUp, unique } from "../table/collections.ts";
import { type List, list, series } from "./lists.ts";

const LABELS: Record<Detail["aspect"], string> = {
  format: "format",
  field: "fields",
  fixed: "fixed bits",
  operand: "operands",
  range: "ranges",
  syntax: "syntax",
  value: "values",
  rule: "rules",
};
const MOST_PLACES = 6;

const OPERAND_ASPECTS: readonly Detail["aspect"][] = ["range", "syntax", "value"];

const valueKey = ({ aspect, member, before, after }: Detail): string => `${aspect} ${member} ${before} ${after}`;

/** An operand that changes alike in several formats, as with a new inline constant, is mentioned once for them all. */
export function isShared(details: readonly Detail[]): (detail: Detail) => boolean {
  const ofOperands = details.filter(({ aspect, subject }) => subject !== "" && OPERAND_ASPECTS.includes(aspect));
  const groups = [...groupBy(ofOperands, valueKey).values()];
  const members = new Set(groups.filter((group) => group.some(({ format }) => format !== group[0].format)).flat());
  return (detail) => members.has(detail);
}

/** Leaves out what an earlier format says of some of its instructions, where these are among them. */
export function withoutRepeatedDetails(details: readonly Detail[]): Detail[] {
  const shared = isShared(details);
  const said = new Map<string, Set<string>>();
  return details.filter((detail) => {
    if (detail.scope === undefined || shared(detail)) return true;
    const names = remember(said, describe(detail), () => new Set());
    const { size } = names;
    for (const name of detail.instructions) names.add(name);
    return names.size > size;
  });
}

export function sharedLists(details: readonly Detail[], folded: boolean): List[] {
  const brief = (names: string[]): string =>
    folded && names.length > MOST_PLACES ? `${names.slice(0, MOST_PLACES - 1).join(", ")}, …` : names.join(", ");
  const placesOf = (group: readonly Detail[]): string => {
    const [subjects, formats] = [group.map(({ subject }) => subject), group.map(({ format }) => format)];
    const share = group.some(({ scope }) => scope !== undefined) ? "some of " : "";
    return `${brief(unique(subjects))} in ${share}${brief(unique(formats))}:`;
  };
  return OPERAND_ASPECTS.flatMap((aspect) => {
    const groups = groupBy(
      details.filter((detail) => detail.aspect === aspect),
      valueKey,
    ).values();
    return [...groupBy(groups, placesOf)].flatMap(([places, alike]) => {
      const firsts = alike.map(([first]) => ({ ...first, subject: "" }));
      return list(
        LABELS[aspect],
        aspect === "value" ? valueItems(firsts, folded) : firsts.map(describe),
        places,
        alike.flat(),
      );
    });
  });
}

export function detailLists(details: readonly Detail[], folded: boolean): List[] {
  return Object.entries(LABELS).flatMap(([aspect, label]) => {
    const members = details.filter((detail) => detail.aspect === aspect);
    const byScope = [...groupBy(members, ({ scope }) => scope)].sort(([a], [b]) => Number(!!a) - Number(!!b));
    return byScope.flatMap(([scope, group]) => {
      if (aspect !== "value") return list(label, unique(group.map(describe)), scope && `in ${scope}:`, group);
      // Operands of one type, such as two sources, change together.
      const alike = groupBy(groupBy(group, ({ subject }) => subject).values(), (all) => all.map(valueKey).join("\n"));
      return [...alike.values()].flatMap((groups) => {
        const subjects = groups.map(([{ subject }]) => subject).join(", ");
        return list(label, valueItems(groups[0], folded), `${subjects}${scope ? ` in ${scope}` : ""}:`, groups.flat());
      });
    });
  });
}

export function describe({ aspect, subject, before, after }: Detail): string {
  const quote = (text?: string): string => (aspect === "syntax" || aspect === "rule" ? `'${text}'` : `${text}`);
  const lead = aspect === "operand" ? "" : subject && `${subject} `;
  if (before === after) return `${quote(after)} has another condition`;
  if (before !== undefined && after !== undefined) {
    const resized = aspect === "field" && resizing(before, after);
    if (resized) return lead + resized;
    const [old, current] =
      aspect === "field" || aspect === "fixed" ? withoutCommonHalf(before, after) : [before, after];
    return `${lead}${quote(old)} → ${quote(current)}`;
  }
  const [isNew, text] = [before === undefined, quote(before ?? after)];
  if (aspect === "range" || aspect === "syntax" || aspect === "rule")
    return `${lead}${isNew ? "gains" : "loses"} ${text}`;
  if (aspect === "field") return `${lead}${isNew ? "added at" : "removed from"} ${text}`;
  return `${lead}${text} ${isNew ? "added" : "removed"}`;
}

/** For a field in pieces, of which some come or go and the others stay. */
function resizing(before: string, after: string): string | undefined {
  const [old, current] = [before, after].map((bits) => bits.split("=")[0].split(","));
  const [lost, gained] = [old.filter((bits) => !current.includes(bits)), current.filter((bits) => !old.includes(bits))];
  if (lost.length > 0 === gained.length > 0) return undefined;
  const pieces = [...lost, ...gained].join(",");
  return `${lost.length > 0 ? "loses" : "gains"} ${/\D/.test(pieces) ? "bits" : "bit"} ${pieces}`;
}

/** Of `bits=content` on both sides, a half that stays the same is said once or not at all. */
function withoutCommonHalf(before: string, after: string): [string, string] {
  const [[oldBits, oldContent], [bits, content]] = [before.split("="), after.split("=")];
  if (oldBits === bits && oldContent && content) return [before, content];
  return oldContent === content && content?.startsWith("<") ? [oldBits, bits] : [before, after];
}

/** A name that gives way to another at the same value reads as one change. */
function valueItems(details: readonly Detail[], folded: boolean): string[] {
  const { pairs, removed, added } = pairUp(
    details.filter(({ after }) => after === undefined),
    details.filter(({ before }) => before === undefined),
    [({ before, after }) => before ?? after],
  );
  const listed = (verb: string, all: readonly Detail[]): string[] => {
    const names = all.map(({ member }) => `${member}`);
    return (folded ? series(names) : names).map((name, index) => (index === 0 ? `${verb} ${name}` : name));
  };
  const moved = details.filter(({ before, after }) => before !== undefined && after !== undefined);
  return [
    ...moved.map(({ member, before, after }) => `${member} ${before} → ${after}`),
    ...pairs.map(([old, current]) => `${old.member} → ${current.member}`),
    ...listed("loses", removed),
    ...listed("gains", added),
  ];
}
