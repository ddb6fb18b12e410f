// The values that a file gave to a library's fields, and that nothing has read since.
import type { Span } from "../../runtime/diagnostics/index.ts";
import { textOf } from "../syntax/ast.ts";
import { Bits } from "./bits.ts";
import type { Def } from "./def.ts";
import type { RecordLayout } from "./layout.ts";
import type { Assignment, Class } from "./prototype.ts";
import type { Records } from "./records.ts";
import { show } from "./show.ts";
import { Dag, isList, type Raw } from "./value.ts";

export interface UnreadField {
  readonly def: Def;
  readonly name: string;
  /** The `let` or declaration that set it. Absent if a template argument did. */
  readonly setAt: Span | undefined;
}

/** The records that derive from the same classes of the library. */
interface Peers {
  readonly classes: readonly Class[];
  readonly defs: Def[];
}

/**
 * Of the fields whose declaration is `wanted`, in the records that getters have read. One assignment often serves many
 * records, not all of which are needed, so it counts as read if it was in any record of the same library classes.
 */
export function unreadFields(records: Records, wanted: (declaration: Span) => boolean): UnreadField[] {
  const unread: UnreadField[] = [];
  for (const { classes, defs } of groupPeers(records)) {
    const owners = new Map(classes.flatMap((owner) => owner.prototype.layout.fields.map(({ key }) => [key, owner])));
    for (const [name, { prototype }] of owners) {
      const slot = prototype.layout.slots.get(name) as number;
      if (wanted(prototype.layout.fields[slot].span))
        unread.push(...unreadIn(defs, name, prototype.cells[slot], records));
    }
  }
  return unread.sort((a, b) => a.def.id - b.def.id);
}

function groupPeers({ defs, classes, provenance }: Records): Iterable<Peers> {
  const byClasses = new Map<string, Peers>();
  const byLayout = new Map<RecordLayout, Peers>();
  const peersOf = (layout: RecordLayout): Peers => {
    const all = Array.from(layout.ancestors.keys(), (key) => classes.get(key) as Class);
    const ours = all.filter(({ span }) => provenance.isLibrary(span));
    const key = ours.map((each) => each.key).join();
    const peers = byClasses.get(key) ?? { classes: ours, defs: [] };
    byClasses.set(key, peers);
    byLayout.set(layout, peers);
    return peers;
  };
  for (const def of defs) {
    if (def.reads?.byGetter && provenance.isClient(def.span))
      (byLayout.get(def.layout) ?? peersOf(def.layout)).defs.push(def);
  }
  return byClasses.values();
}

/** `initial` is what the library starts the field as. */
function unreadIn(defs: readonly Def[], name: string, initial: unknown, records: Records): UnreadField[] {
  const given = new Map<Assignment, UnreadField[]>();
  const readers: Def[] = [];
  for (const def of defs) {
    const slot = def.layout.slots.get(name) as number;
    if (def.reads?.has(slot)) {
      readers.push(def);
      continue;
    }
    const value = def.raw(slot);
    const last = value === initial || isEmpty(value) ? undefined : def.assignments(name).at(-1);
    if (!last) continue;
    const isDirect = records.provenance.isClient(last.valueSpan);
    if (!isDirect && !isArgument(value, last, def, records)) continue;
    if (!given.has(last)) given.set(last, []);
    given.get(last)?.push({ def, name, setAt: isDirect ? last.span : undefined });
  }
  for (let at = 0; at < readers.length && given.size > 0; at++)
    given.delete(readers[at].assignments(name).at(-1) as Assignment);
  return [...given.values()].flat();
}

function isEmpty(value: Raw): boolean {
  if (value instanceof Dag) return value.args.length === 0;
  if (value instanceof Bits) return value.items?.every((bit) => bit === undefined) ?? false;
  return value === undefined || value === "" || (isList(value) && value.length === 0);
}

/** Whether a class sets a field to a parameter, whose value is neither its default nor the library's constant. */
function isArgument(value: Raw, assignment: Assignment, def: Def, records: Records): boolean {
  const target = records.classes.get(records.classOf(assignment) ?? "");
  const parameter = target?.parameters.find(({ name }) => name === textOf(assignment.valueSpan));
  if (!target || !parameter) return false;
  const { heir, slots } = def.layout.ancestors.get(target.key) ?? {};
  if (heir && records.provenance.isLibrary(heir.span) && typeof slots?.[parameter.index] !== "function") return false;
  const otherwise = target.slots[parameter.index];
  return !parameter.optional || (typeof otherwise !== "function" && show(otherwise) !== show(value));
}
