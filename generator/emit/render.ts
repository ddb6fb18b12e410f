import Handlebars from "handlebars/dist/cjs/handlebars.runtime.js";
import { commentText, literal } from "./code.ts";

const handlebars = Handlebars.create();
handlebars.registerHelper("literal", (data) => literal(data));
handlebars.registerHelper("comment", commentText);

export type Template<View> = (view: View) => string;

/** A precompiled template, ready to render. It may use `literal` and `comment`. */
export function template<View>(precompiled: object): Template<View> {
  return handlebars.template(precompiled);
}
