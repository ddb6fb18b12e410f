// The manual's examples that need outside tools.
import test from "ava";
import { blocksOf, follow, pages } from "../support/manual.js";

for (const page of pages) {
  const blocks = blocksOf(page);
  if (blocks.some(({ needsTools }) => needsTools))
    test(`the examples in ${page} do what it shows, with LLVM's tools`, (t) => follow(t, blocks));
}
