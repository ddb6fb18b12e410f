// The note that tells a runtime how to launch each kernel, as the YAML that the assembler reads.

import { fail, type MachineFunction, type StoredParameter, type StoredParameters } from "tdgen/runtime/isel";

export interface KernelFacts extends Omit<MachineFunction, "code"> {
  readonly parameters: StoredParameters;
}

/** What a kernel and its callees use. */
export interface KernelNeeds {
  readonly vgprs: number;
  /** Only another compiler's function uses any. */
  readonly agprs: number;
  readonly sgprs: number;
  /** For each work-item. */
  readonly stackBytes: number;
  readonly hasDynamicStack: boolean;
}

type MetadataMap = Record<string, string | number | boolean | readonly number[] | undefined>;

const ADDRESS_SPACES = ["generic", "global", "region", "local", "constant", "private"];
const HIDDEN_BYTES = 256;
const MOST_ITEMS = 1024;

const onEachAxis = (name: string, offset: number, size: number): [string, number, number][] =>
  [..."xyz"].map((axis, at) => [`${name}_${axis}`, offset + at * size, size]);

/** Each with its offset and size. Some are left out where an attribute promises that they are not used. */
const HIDDEN_ARGUMENTS: readonly (readonly [name: string, offset: number, size: number, promise?: string])[] = [
  ...onEachAxis("block_count", 0, 4),
  ...onEachAxis("group_size", 12, 2),
  ...onEachAxis("remainder", 18, 2),
  ...onEachAxis("global_offset", 40, 8),
  ["grid_dims", 64, 2],
  ["hostcall_buffer", 80, 8, "hostcall-ptr"],
  ["multigrid_sync_arg", 88, 8, "multigrid-sync-arg"],
  ["heap_v1", 96, 8, "heap-ptr"],
  ["default_queue", 104, 8, "default-queue"],
  ["completion_action", 112, 8, "completion-action"],
  ["dynamic_lds_size", 120, 4],
  ["queue_ptr", 200, 8, "queue-ptr"],
];

export function argumentBytes({ parameters: { usesRest, restOffset, size } }: KernelFacts): number {
  return usesRest ? restOffset + HIDDEN_BYTES : size;
}

/** The most work-items that a function's group may have. */
export function largestGroup({ attributes, metadata }: Pick<KernelFacts, "attributes" | "metadata">): number {
  const range = attributes.get('"amdgpu-flat-work-group-size"');
  const required = metadata("reqd_work_group_size")?.reduce((items, size) => items * Number(size), 1);
  if (range === undefined) return required || MOST_ITEMS;
  const most = Number(/^\d+,\s*(\d+)$/.exec(range.value)?.[1]);
  return most >= 1 && most <= MOST_ITEMS
    ? most
    : fail(`this must be two sizes, each from 1 to ${MOST_ITEMS}`, range.span);
}

function describeArgument({ metadata }: KernelFacts, parameter: StoredParameter, index: number): MetadataMap {
  const { offset, size, addressSpace, pointeeAlignment } = parameter;
  const said = (kind: string): string | undefined => metadata(`kernel_arg_${kind}`)?.at(index) || undefined;
  const has = (qualifier: string): true | undefined => said("type_qual")?.split(" ").includes(qualifier) || undefined;
  const space = ADDRESS_SPACES[addressSpace ?? -1];
  const opaque = /^(image|sampler|queue)(\dd\w*)?_t$/.exec(said("base_type") ?? "")?.[1] ?? (has("pipe") && "pipe");
  const plain = space === "local" ? "dynamic_shared_pointer" : space ? "global_buffer" : "by_value";
  return {
    offset,
    size,
    value_kind: opaque ?? plain,
    address_space: opaque ? undefined : space,
    pointee_align: space === "local" ? pointeeAlignment : undefined,
    name: said("name"),
    type_name: said("type"),
    access: said("access_qual")?.match(/^(read_only|write_only|read_write)$/)?.[0],
    is_const: has("const"),
    is_restrict: has("restrict"),
    is_volatile: has("volatile"),
    is_pipe: has("pipe"),
  };
}

function describeArguments(facts: KernelFacts): MetadataMap[] {
  const { all, usesRest, restOffset } = facts.parameters;
  const hidden = HIDDEN_ARGUMENTS.filter(
    ([, , , promise]) => usesRest && !facts.attributes.has(`"amdgpu-no-${promise}"`),
  );
  return [
    ...all.map((each, index) => describeArgument(facts, each, index)),
    ...hidden.map(([name, offset, size]) => ({ offset: restOffset + offset, size, value_kind: `hidden_${name}` })),
  ];
}

function describeKernel(facts: KernelFacts, needs: KernelNeeds): MetadataMap {
  const { patterns, parameters, attributes, metadata } = facts;
  const name = facts.name.replace(/^"(.*)"$/, "$1");
  const sizes = (kind: string): number[] | undefined => {
    const items = metadata(kind)?.map(Number);
    return items?.length === 3 && items.every(Number.isInteger) ? items : undefined;
  };
  return {
    name,
    symbol: `${name}.kd`,
    kernarg_segment_size: argumentBytes(facts),
    kernarg_segment_align: Math.max(parameters.usesRest ? 8 : 4, ...parameters.all.map(({ alignment }) => alignment)),
    group_segment_fixed_size: facts.groupBytes,
    private_segment_fixed_size: needs.stackBytes,
    uses_dynamic_stack: needs.hasDynamicStack,
    wavefront_size: patterns.has("wavefrontsize32") ? 32 : 64,
    // vcc counts too, and before GFX10 so do flat_scratch and xnack_mask.
    sgpr_count: needs.sgprs + (patterns.has("gfx10") ? 2 : 6),
    vgpr_count: needs.vgprs + needs.agprs,
    ...(needs.agprs > 0 && { agpr_count: needs.agprs }),
    max_flat_workgroup_size: largestGroup(facts),
    reqd_workgroup_size: sizes("reqd_work_group_size"),
    workgroup_size_hint: sizes("work_group_size_hint"),
    uniform_work_group_size: attributes.get('"uniform-work-group-size"')?.value === "true" ? 1 : undefined,
    workgroup_processor_mode: patterns.has("gfx10") ? 1 : undefined,
  };
}

/** A string that would be read as a number or a truth value is tagged. */
function printValue(value: NonNullable<MetadataMap[string]>): string {
  if (typeof value !== "string") return typeof value === "object" ? `[${value.join(", ")}]` : String(value);
  const isAmbiguous = /^([-+.\d]|(y|n|yes|no|on|off|true|false|null|nan|inf|infinity)$)/i.test(value);
  const text = /^[a-z_][\w.]*$/i.test(value) ? value : `'${value.replace(/\p{Cc}/gu, " ").replaceAll("'", "''")}'`;
  return isAmbiguous ? `!str ${text}` : text;
}

/** As an item of a list. */
function printMap(map: MetadataMap, indent: string): string {
  const lines = Object.entries(map).flatMap(([key, value]) =>
    value === undefined ? [] : `.${key}: ${printValue(value)}`,
  );
  return `${indent}- ${lines.join(`\n${indent}  `)}\n`;
}

export function printMetadata(kernels: readonly { facts: KernelFacts; needs: KernelNeeds }[], target: string): string {
  const described = kernels.map(({ facts, needs }) => {
    const args = describeArguments(facts).map((each) => printMap(each, "      "));
    return printMap(describeKernel(facts, needs), "  ") + (args.length > 0 ? `    .args:\n${args.join("")}` : "");
  });
  const heading = `amdhsa.version: [1, 2]\namdhsa.target: ${target}\namdhsa.kernels:\n`;
  return `\t.amdgpu_metadata\n---\n${heading}${described.join("")}...\n\t.end_amdgpu_metadata\n`;
}
