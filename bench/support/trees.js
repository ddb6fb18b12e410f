import { join } from "node:path";
import { root } from "../../test/support/cli.js";

/** A command that removes the syntax trees that tdgen has saved, so that its next run is a first one. */
export const FORGET_TREES = ["rm", "-rf", join(root, "dist/trees")];
