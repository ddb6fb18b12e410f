import { fileURLToPath } from "node:url";

/** A path in the tdgen package. Every bundle is two folders below its root, as this file is. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}
