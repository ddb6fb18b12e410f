// What a loader needs besides the code: a descriptor for each kernel, and the module's metadata.

import {
  fail,
  type MachineFunction,
  type ModuleDescriber,
  type Patterns,
  type StoredParameters,
} from "tdgen/runtime/isel";
import { argumentBytes, type KernelFacts, type KernelNeeds, printMetadata } from "./metadata.ts";
import { ModuleNeeds } from "./needs.ts";

/** The hardware fetches past the end of the code, so something harmless must be there. */
const CODE_END = "\t.text\n\t.p2alignl 7, 0xbf9f0000\n\t.fill 96, 4, 0xbf9f0000\n";
const NOPS = "\t.text\n\t.p2alignl 6, 0xbf800000\n\t.fill 256, 4, 0xbf800000\n";

export class CodeObjectDescriber implements ModuleDescriber {
  private readonly patterns: Patterns;
  private readonly kernels: KernelFacts[] = [];
  private readonly needs = new ModuleNeeds();

  constructor(patterns: Patterns) {
    this.patterns = patterns;
  }

  add(machine: MachineFunction): void {
    const { code: _, ...facts } = machine;
    const parameters: StoredParameters | undefined = machine.storedParameters;
    if (parameters) this.kernels.push({ ...facts, parameters });
    this.needs.add(machine);
  }

  finish(flag: Parameters<ModuleDescriber["finish"]>[0]): [string, string] {
    const { patterns } = this;
    const kernels = this.kernels.map((facts) => ({ facts, needs: this.needs.of(facts.symbol.name) }));
    if (kernels.length === 0) return ["", ""];
    const { value = "600", span } = flag("amdhsa_code_object_version") ?? {};
    if (value !== "500" && value !== "600") fail("a kernel needs a code object of version 5 or 6", span);
    const target = `amdgcn-amd-amdhsa--${patterns.name}`;
    const padding = patterns.has("gfx10") ? CODE_END : patterns.has("gfx90a") ? NOPS : "";
    const descriptors = kernels.map(({ facts, needs }) => printDescriptor(facts, needs));
    return [
      `\t.amdgcn_target "${target}"\n\t.amdhsa_code_object_version ${value[0]}\n`,
      ["", padding, ...descriptors, printMetadata(kernels, target)].join("\n"),
    ];
  }
}

/** A bit for denormal sources, and one for results. */
function denormalMode(mode = "ieee"): number {
  const [results, sources = results] = mode.split(",").map((each) => !/^(preserve-sign|positive-zero)$/.test(each));
  return Number(sources) + 2 * Number(results);
}

function printDescriptor(facts: KernelFacts, needs: KernelNeeds): string {
  const { symbol, patterns, entryValues, attributes, groupBytes } = facts;
  const attribute = (name: string): string | undefined => attributes.get(`"${name}"`)?.value;
  const settings = new Map<string, number>([
    ["group_segment_fixed_size", groupBytes],
    ["private_segment_fixed_size", needs.stackBytes],
    ["kernarg_size", argumentBytes(facts)],
  ]);
  for (const [{ setting }, register] of entryValues.registers) {
    const [name, value] = setting.split(" ");
    // The registers before the first that the hardware computes are the user's, even those that are only padding.
    if (name.startsWith("system_sgpr") && !settings.has("user_sgpr_count")) settings.set("user_sgpr_count", register);
    if (name !== "") settings.set(name, Number(value));
  }
  if (patterns.has("gfx12"))
    for (const axis of "yz")
      settings.set(
        `system_sgpr_workgroup_id_${axis}`,
        Number(attribute(`amdgpu-no-workgroup-id-${axis}`) === undefined),
      );
  if ((patterns.has("gfx942") || patterns.has("gfx11")) && facts.frame.hasStack)
    settings.set("enable_private_segment", 1);
  if (needs.hasDynamicStack) settings.set("uses_dynamic_stack", 1);
  settings.set("next_free_vgpr", needs.vgprs + needs.agprs).set("next_free_sgpr", needs.sgprs);
  if (patterns.has("gfx90a")) settings.set("accum_offset", 4 * Math.ceil(needs.vgprs / 4));
  if (patterns.has("gfx10")) settings.set("wavefront_size32", Number(patterns.has("wavefrontsize32")));
  settings.set(
    "float_denorm_mode_32",
    denormalMode(attribute("denormal-fp-math-f32") ?? attribute("denormal-fp-math")),
  );
  settings.set("float_denorm_mode_16_64", denormalMode(attribute("denormal-fp-math")));
  if (!patterns.has("gfx12") && attribute("amdgpu-ieee") === "false") settings.set("ieee_mode", 0);
  if (!patterns.has("gfx12") && attribute("amdgpu-dx10-clamp") === "false") settings.set("dx10_clamp", 0);
  const lines = Array.from(settings, ([name, value]) => `\t\t.amdhsa_${name} ${value}\n`).join("");
  return `\t.section .rodata,"a",@progbits\n\t.p2align 6\n\t.amdhsa_kernel ${symbol.name}\n${lines}\t.end_amdhsa_kernel\n`;
}
