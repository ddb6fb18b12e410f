// Z3, from its npm package. The package is large and optional, so nothing else names it.
import { createRequire } from "node:module";
import { fail } from "../../../runtime/diagnostics/index.ts";

/** Runs a script in SMT-LIB, and gives what it prints. */
export type SmtSolver = (script: string) => string;

/** The little of the package that is used. */
interface Z3Package {
  init(): Promise<{
    Z3: { mk_config(): number; mk_context(config: number): number };
    em: { ccall(name: string, result: string, types: string[], args: unknown[]): string };
  }>;
}

const PACKAGE = "z3-solver";

export async function loadZ3(): Promise<SmtSolver> {
  const require = createRequire(import.meta.url);
  try {
    require.resolve(PACKAGE);
  } catch {
    fail(`proofs need the Z3 solver, which is not installed: run npm install ${PACKAGE}`);
  }
  const { Z3, em } = await (require(PACKAGE) as Z3Package).init();
  const context = Z3.mk_context(Z3.mk_config());
  // The package's own wrapper runs this on another thread, which may read the script after its memory has been reused.
  return (script) => em.ccall("Z3_eval_smtlib2_string", "string", ["number", "string"], [context, script]);
}
