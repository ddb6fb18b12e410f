import { tdgen } from "../../support/cli.js";

/** Our G4 for a file, as the text of each routine. */
export function ourG4(platform, input, ...options) {
  const { status, stdout, stderr } = tdgen(["isel", "--mcpu", platform, ...options], { input });
  if (status !== 0) throw new Error(stderr);
  return stdout.split(/\n\n/);
}

/**
 * The instructions of a dump that came from vISA's, in their order. Intel's temporaries, and %r0, have no names, its
 * jump tables follow their jump, and it shows nothing after a line's tag.
 */
export function tagged(dump) {
  const withoutTables = dump.replace(/^( {4}jmpi \(1\) +[^\n]*:[dw] \/\/[^\n]*\n)(?: {4}jmpi [^\n]*\n)+(?=\n)/gm, "$1");
  return Array.from(withoutTables.matchAll(/^(.*) \/\/ \$(\d+):(?! unmatched)/gm), ([, text, source]) => ({
    source: Number(source),
    text: text.replace(/\bTV\d+|%r0/g, "").replace(/\)\.0 +/, ").0 "),
  }))
    .sort((a, b) => a.source - b.source)
    .map(({ source, text }) => `${text} // $${source}`);
}
