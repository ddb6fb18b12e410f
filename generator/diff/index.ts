export * from "./compare/changes.ts";
export { type CompareOptions, compareTables } from "./compare/compare.ts";
export type { MatrixCell, MatrixRow } from "./compare/matrix.ts";
export { type Diff, diffTables } from "./diff.ts";
export { formatDiff, type ReportOptions } from "./report/report.ts";
export { formatTable, parseTable } from "./table/file.ts";
export { type ByteCodeInstruction, byteCodeTable } from "./table/from-bytecode.ts";
export { encoderTable } from "./table/from-model.ts";
export type * from "./table/types.ts";
