/** The processors of each target, which the build takes from the generated manifests. */
declare module "playground:catalogue" {
  const catalogue: Readonly<Record<string, readonly string[]>>;
  export default catalogue;
}
