// The 64 bytes that tell the hardware how to launch a kernel, and the functions that compilers count registers with.

def KernelDescriptor : RecordDirective<".amdhsa_kernel", 64, ".amdhsa_", ".kd"> { let ProtectsSymbol = true; }

class KernelSetting<string name, string otherwise = "0"> : RecordSetting<KernelDescriptor, name, otherwise>;
class KernelValue<string name, string formula> : RecordField<KernelDescriptor, name, formula>;
class KernelLimit<string name, string least, string most, string reason = "">
    : RecordLimit<KernelDescriptor, name, least, most, reason>;

class WholeWord<int byte>                 : RecordBits<byte, 4, 31, 0>;
class Rsrc3<int high, int low = high>     : RecordBits<44, 4, high, low>;
class Rsrc1<int high, int low = high>     : RecordBits<48, 4, high, low>;
class Rsrc2<int high, int low = high>     : RecordBits<52, 4, high, low>;
class CodeFlag<int position>              : RecordBits<56, 2, position>;
class Preload<int high, int low>          : RecordBits<58, 2, high, low>;

def Preloads : AnyOf<[GFX90A, GFX12_5]>;

def : RecordLink<KernelDescriptor, 16, R_AMDGPU_REL64>;

// Memory
def : KernelSetting<"group_segment_fixed_size">,   WholeWord<0>;
def : KernelSetting<"private_segment_fixed_size">, WholeWord<4>;
def : KernelSetting<"kernarg_size">,               WholeWord<8>;
def : KernelSetting<"uses_dynamic_stack">,         CodeFlag<11>;

// What the dispatcher loads into the first scalar registers
def : KernelSetting<"user_sgpr_private_segment_buffer">, CodeFlag<0>,    Before<HardwareScratch>;
def : KernelSetting<"user_sgpr_dispatch_ptr">,           CodeFlag<1>;
def : KernelSetting<"user_sgpr_queue_ptr">,              CodeFlag<2>;
def : KernelSetting<"user_sgpr_kernarg_segment_ptr">,    CodeFlag<3>;
def : KernelSetting<"user_sgpr_dispatch_id">,            CodeFlag<4>;
def : KernelSetting<"user_sgpr_flat_scratch_init">,      CodeFlag<5>,    Before<HardwareScratch>;
def : KernelSetting<"user_sgpr_private_segment_size">,   CodeFlag<6>;
def : KernelSetting<"user_sgpr_kernarg_preload_length">, Preload<6, 0>,  From<Preloads>;
def : KernelSetting<"user_sgpr_kernarg_preload_offset">, Preload<15, 7>, From<Preloads>;

def : KernelValue<"enabled_sgprs", "4 * user_sgpr_private_segment_buffer + user_sgpr_private_segment_size"
    # " + 2 * (user_sgpr_dispatch_ptr + user_sgpr_queue_ptr + user_sgpr_kernarg_segment_ptr + user_sgpr_dispatch_id"
    # " + user_sgpr_flat_scratch_init) + user_sgpr_kernarg_preload_length">;
def : KernelSetting<"user_sgpr_count", "enabled_sgprs">, Rsrc2<5, 1>, Before<GFX12_5>;
def : KernelSetting<"user_sgpr_count", "enabled_sgprs">, Rsrc2<6, 1>, From<GFX12_5>;

def : KernelLimit<"user_sgpr_count", "enabled_sgprs", "", "to hold the user SGPRs that are enabled">;
def : KernelLimit<"user_sgpr_kernarg_preload_length", "", "16">, From<GFX90A>;
def : KernelLimit<"user_sgpr_kernarg_preload_length", "", "32">, From<GFX12_5>;
def : KernelLimit<"user_sgpr_kernarg_preload_length", "",
                  "if(kernarg_size, max(0, kernarg_size / 4 - user_sgpr_kernarg_preload_offset), 32)",
                  "to stay within .amdhsa_kernarg_size">, From<Preloads>;

// What the hardware loads after those
def : KernelSetting<"system_sgpr_private_segment_wavefront_offset">, Rsrc2<0>, Before<HardwareScratch>;
def : KernelSetting<"enable_private_segment">,                       Rsrc2<0>, From<HardwareScratch>;
def : KernelSetting<"system_sgpr_workgroup_id_x", "1">,              Rsrc2<7>;
def : KernelSetting<"system_sgpr_workgroup_id_y">,                   Rsrc2<8>;
def : KernelSetting<"system_sgpr_workgroup_id_z">,                   Rsrc2<9>;
def : KernelSetting<"system_sgpr_workgroup_info">,                   Rsrc2<10>;
def : KernelSetting<"system_vgpr_workitem_id">,                      Rsrc2<12, 11>;

// Modes
def : KernelSetting<"wavefront_size32", "1">,         CodeFlag<10>,  From<Wave32>;
def : KernelSetting<"wavefront_size32">,              CodeFlag<10>,  FromUntil<GFX10, Wave32>;
def : KernelSetting<"float_round_mode_32">,           Rsrc1<13, 12>;
def : KernelSetting<"float_round_mode_16_64">,        Rsrc1<15, 14>;
def : KernelSetting<"float_denorm_mode_32">,          Rsrc1<17, 16>;
def : KernelSetting<"float_denorm_mode_16_64", "3">,  Rsrc1<19, 18>;
def : KernelSetting<"dx10_clamp", "1">,               Rsrc1<21>,     UpTo<GFX11>;
def : KernelSetting<"round_robin_scheduling">,        Rsrc1<21>,     From<GFX12>;
def : KernelSetting<"ieee_mode", "1">,                Rsrc1<23>,     UpTo<GFX11>;
def : KernelSetting<"fp16_overflow">,                 Rsrc1<26>,     From<GFX9>;
def : KernelSetting<"workgroup_processor_mode", "1">, Rsrc1<29>,     FromUntil<GFX10, GFX12_5>;
def : KernelSetting<"memory_ordered", "1">,           Rsrc1<30>,     From<GFX10>;
def : KernelSetting<"forward_progress", "1">,         Rsrc1<31>,     From<GFX10>;
def : KernelSetting<"tg_split">,                      Rsrc3<16>,     From<GFX90A>;
def : KernelSetting<"inst_pref_size">,                Rsrc3<9, 4>,   Only<GFX11>;
def : KernelSetting<"inst_pref_size">,                Rsrc3<11, 4>,  From<GFX12>;
def : KernelSetting<"named_barrier_count">,           Rsrc3<16, 14>, From<GFX12_5>;

// Exceptions that trap
def : KernelSetting<"exception_fp_ieee_invalid_op">, Rsrc2<24>;
def : KernelSetting<"exception_fp_denorm_src">,      Rsrc2<25>;
def : KernelSetting<"exception_fp_ieee_div_zero">,   Rsrc2<26>;
def : KernelSetting<"exception_fp_ieee_overflow">,   Rsrc2<27>;
def : KernelSetting<"exception_fp_ieee_underflow">,  Rsrc2<28>;
def : KernelSetting<"exception_fp_ieee_inexact">,    Rsrc2<29>;
def : KernelSetting<"exception_int_div_zero">,       Rsrc2<30>;

// Registers are allotted in granules, and the descriptor holds one less than their number.
def : AsmFunction<"alignto", ["value", "step"], "(value + step - 1) / step * step">;

// Vector registers. From gfx90a the accumulators come after the others, in the same file.
def : AsmFunction<"totalnumvgprs", ["agprs", "vgprs"], "max(agprs, vgprs)">,                          Before<GFX90A>;
def : AsmFunction<"totalnumvgprs", ["agprs", "vgprs"], "if(agprs, alignto(vgprs, 4) + agprs, vgprs)">, From<GFX90A>;

def : KernelSetting<"next_free_vgpr", "">;
def : KernelValue<"vgpr_granule", "4 << wavefront_size32">, Requires<[Not<GFX90A>, Not<GFX12_5>]>;
def : KernelValue<"vgpr_granule", "8">,                     From<GFX90A>;
def : KernelValue<"vgpr_granule", "8 << wavefront_size32">, From<GFX12_5>;
def : KernelValue<"vgpr_granules", "(max(next_free_vgpr, 1) - 1) / vgpr_granule">, Rsrc1<5, 0>;
def : KernelLimit<"next_free_vgpr", "", "64 * vgpr_granule">;

def : KernelSetting<"accum_offset", "">, From<GFX90A>;
def : KernelValue<"accum_granules", "accum_offset / 4 - 1">, Rsrc3<5, 0>, From<GFX90A>;
def : KernelLimit<"accum_offset", "4", "256">, From<GFX90A> { let Step = 4; }
def : KernelLimit<"accum_offset", "", "alignto(max(next_free_vgpr, 1), 4)", "to suit .amdhsa_next_free_vgpr">,
      From<GFX90A>;

def : KernelSetting<"shared_vgpr_count">, Rsrc3<3, 0>, Between<GFX10, GFX11>;
def : KernelLimit<"shared_vgpr_count", "", "if(wavefront_size32, 0, (63 - vgpr_granules) / 2)",
                  "to suit the wave size and .amdhsa_next_free_vgpr">, Between<GFX10, GFX11>;

// Scalar registers. Some special ones come after the numbered ones, and from GFX10 every wave gets them all.
class ExtraSgprs<string formula> : AsmFunction<"extrasgprs", ["vcc", "scratch", "xnack"], formula>;
def : ExtraSgprs<"if(scratch, 4, if(vcc, 2, 0))">,               UpTo<GFX7>;
def : ExtraSgprs<"if(scratch, 6, if(xnack, 4, if(vcc, 2, 0)))">, FromUntil<GFX8, GFX942OrRDNA>;
def : ExtraSgprs<"6">,                                           From<GFX942>;
def : ExtraSgprs<"if(vcc, 2, 0)">,                               From<GFX10>;

def : KernelSetting<"next_free_sgpr", "">;
def : KernelValue<"xnack", "elf_flags >> 8 & 1">;
let Width = 1 in {
  def : KernelSetting<"reserve_vcc", "1">;
  def : KernelValue<"reserve_flat_scratch", "1">,   Only<GFX6>;
  def : KernelSetting<"reserve_flat_scratch", "1">, FromUntil<GFX7, HardwareScratch>;
  def : KernelSetting<"reserve_xnack_mask", "xnack">, From<GFX8>;
}
def : KernelValue<"extra_sgprs", "extrasgprs(reserve_vcc, reserve_flat_scratch, xnack)">;
def : KernelValue<"sgprs", "max(next_free_sgpr, if(user_sgpr_kernarg_preload_length, user_sgpr_count, 0)) + extra_sgprs">,
      Before<FixedSgprs>;
def : KernelValue<"sgprs", "96">, From<FixedSgprs>;
def : KernelValue<"sgpr_granules", "(max(sgprs, 1) - 1) / 8">, Rsrc1<9, 6>, UpTo<GFX9>;

def : KernelLimit<"reserve_xnack_mask", "xnack", "xnack", "to suit .amdgcn_target">, From<GFX8>;
def : KernelLimit<"next_free_sgpr", "", "104 - extra_sgprs", "to leave room for those reserved">, UpTo<GFX7>;
def : KernelLimit<"next_free_sgpr", "", "96 - extra_sgprs", "to leave room for those reserved">,  From<FixedSgprs>;
def : KernelLimit<"next_free_sgpr", "", "102">, Between<GFX8, GFX9>;
