export { type DiagramBit, type DiagramLane, diagramHtml } from "./diagram.ts";
export { explainedLanes } from "./explained.ts";
