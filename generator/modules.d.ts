// Modules that the build makes from templates and schemas.
declare module "*.hbs" {
  const precompiled: TemplateSpecification;
  export default precompiled;
}

/** A page's script or styles, with all that they import. */
declare module "*?bundle" {
  const text: string;
  export default text;
}

declare module "*.schema.json?validator" {
  const validate: import("ajv").ValidateFunction;
  export default validate;
}

// Handlebars's own declarations for its runtime are empty.
declare module "handlebars/dist/cjs/handlebars.runtime.js" {
  const runtime: typeof import("handlebars");
  export default runtime;
}
