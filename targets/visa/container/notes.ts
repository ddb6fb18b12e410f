// The format has no place for some of what a text says, so extra strings hold it. Other readers pass over them.
import { type Routine, TABLES } from "./routine.js";

export const PLATFORM_MARK = "tdgen:mcpu=";
/** Each of these is followed by a string that is the name. */
const FUNCTION_MARK = "tdgen:funcdecl";
const DEBUG_NAME_MARK = "tdgen:v_name=";

export function notesOf(routine: Routine, processor: string): string[] {
  const notes = routine.declaredFunctions.flatMap((name) => [FUNCTION_MARK, name]);
  for (const { part, kind } of TABLES) {
    for (const [index, declaration] of routine.declarations.get(kind)?.entries() ?? []) {
      const debugName = declaration.named("debugName");
      if (debugName) notes.push(`${DEBUG_NAME_MARK}${part} ${index}`, debugName.name);
    }
  }
  return [...notes, PLATFORM_MARK + processor];
}

/** Call it once the routine has its declarations. */
export function readNotes(routine: Routine): void {
  const { strings } = routine;
  for (let at = 0; at + 1 < strings.length; at++) {
    if (strings[at] === FUNCTION_MARK) routine.declaredFunctions.push(strings[++at]);
    else if (strings[at].startsWith(DEBUG_NAME_MARK)) {
      const [part, index] = strings[at].slice(DEBUG_NAME_MARK.length).split(" ");
      const kind = TABLES.find((table) => table.part === part)?.kind ?? "";
      const declaration = routine.declarations.get(kind)?.at(Number(index));
      if (declaration?.record.slots.has("debugName"))
        declaration.set("debugName", { kind: "name", name: strings[++at] });
    }
  }
}
