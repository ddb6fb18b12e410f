// What a kernel is given when it starts, and what it passes on to the functions that it calls.

class Given<string name, ValueType type> : Intrinsic<"llvm.amdgcn." # !subst("_", ".", name), type, []>;
foreach name = ["dispatch_ptr", "queue_ptr", "kernarg_segment_ptr", "implicitarg_ptr", "dispatch_id"] in
  def name : Given<name, i64>;
foreach name = ["workgroup_id_", "workitem_id_"] in foreach axis = ["x", "y", "z"] in def name#axis : Given<name # axis, i32>;

// A function says with an attribute that it needs none of these.
class NoneOf<SDNode value> { string Attribute = "amdgpu-no-" # !subst("_", "-", !cast<string>(value)); }

// The hardware loads only the scalar registers that the kernel's descriptor asks for, one after another.
class Enabled<SDNode value, string setting, int alignmentLog2 = 0> : EntryValue<value, Scalar> {
  let Setting = setting # " 1";
  let AlignmentLog2 = alignmentLog2;
}
class FirstGroupId<int padsTo> : Enabled<workgroup_id_x, "system_sgpr_workgroup_id_x"> {
  let Always = true;
  let PadsTo = padsTo;
}
// Some GFX11 processors start a wave of 32 wrongly unless they load at least 16 registers.
def NeedsSixteen : AllOf<[GFX11, Not<GFX11_5>, Wave32]>;
def FirstOfFew     : FirstGroupId<0>,  Requires<[Not<NeedsSixteen>, Not<GFX12>]>;
def FirstOfSixteen : FirstGroupId<16>, From<NeedsSixteen>;
def GroupIdY : Enabled<workgroup_id_y, "system_sgpr_workgroup_id_y">, Before<GFX12>;
def GroupIdZ : Enabled<workgroup_id_z, "system_sgpr_workgroup_id_z">, Before<GFX12>;

// From GFX12, a group's ids are in the trap handler's registers.
let Predicates = [GFX12] in {
  def : Pat<(workgroup_id_x), (S_MOV_B32 "ttmp9")>;
  def : Pat<(workgroup_id_y), (S_AND_B32 "ttmp7", (i32 0xffff))>;
  def : Pat<(workgroup_id_z), (S_LSHR_B32 "ttmp7", 16)>;
}

// A work-item's ids have ten bits each. They are in three registers, or on newer processors all in one.
class ItemId<int axis, int register> : EntryValue<[workitem_id_x, workitem_id_y, workitem_id_z][axis], Vector, register> {
  let Bits = 10;
  let UnlessAttribute = NoneOf<[workitem_id_x, workitem_id_y, workitem_id_z][axis]>.Attribute;
  let Setting = "system_vgpr_workitem_id " # axis;
}
def PacksIds : AnyOf<[GFX90A, GFX11]>;
class OwnItemId<int axis> : ItemId<axis, axis>, Before<PacksIds>;
class PackedItemId<int axis, int register> : ItemId<axis, register> { let Shift = !mul(axis, 10); }
class FirstItemId<int axis> : PackedItemId<axis, 0>, From<PacksIds>;

// Older processors reach private memory through a buffer descriptor, and a flat address reaches it through
// flat_scratch. A kernel that has a stack adds its wave's offset to both.
def scratch_buffer : SDNode<i128, []>;
foreach name = ["scratch_low", "scratch_high", "wave_offset"] in def name : SDNode<i32, []>;
class ForStack<SDNode value, string setting, list<string> lines = []> : EntryValue<value, Scalar>, Before<HardwareScratch> {
  let Setting = !if(!empty(setting), "", setting # " 1");
  let StackSetup = lines;
}
class AddOffset<string low, string high, string toLow = low, string toHigh = high> {
  list<string> Lines = ["s_add_u32 " # toLow # ", " # low # ", $wave_offset", "s_addc_u32 " # toHigh # ", " # high # ", 0"];
}
def ScratchBuffer : ForStack<scratch_buffer, "user_sgpr_private_segment_buffer", AddOffset<"s0", "s1">.Lines>;
def WaveOffset : ForStack<wave_offset, "system_sgpr_private_segment_wavefront_offset">;
let UnlessAttribute = "amdgpu-no-flat-scratch-init" in {
  def ScratchLow : ForStack<scratch_low, "user_sgpr_flat_scratch_init">;
  def ScratchHigh_GFX9 : ForStack<scratch_high, "",
      AddOffset<"$scratch_low", "$scratch_high", "flat_scratch_lo", "flat_scratch_hi">.Lines>, FromUntil<GFX9, GFX942OrRDNA>;
  def ScratchHigh_GFX10 : ForStack<scratch_high, "", AddOffset<"$scratch_low", "$scratch_high">.Lines # [
      "s_setreg_b32 hwreg(HW_REG_FLAT_SCR_LO), $scratch_low", "s_setreg_b32 hwreg(HW_REG_FLAT_SCR_HI), $scratch_high"]>, Only<GFX10>;
}

defvar KernelValues = [
  ScratchBuffer,
  Enabled<dispatch_ptr,        "user_sgpr_dispatch_ptr", 2>,
  Enabled<queue_ptr,           "user_sgpr_queue_ptr", 2>,
  Enabled<kernarg_segment_ptr, "user_sgpr_kernarg_segment_ptr", 4>,
  Enabled<dispatch_id,         "user_sgpr_dispatch_id">,
  ScratchLow, ScratchHigh_GFX9, ScratchHigh_GFX10,
  FirstOfFew, FirstOfSixteen, GroupIdY, GroupIdZ, WaveOffset,
  OwnItemId<0>, OwnItemId<1>, OwnItemId<2>, FirstItemId<0>, FirstItemId<1>, FirstItemId<2>];

// A function finds each in a place of its own.
class Passed<SDNode value, int register, int alignmentLog2 = 0> : EntryValue<value, Scalar, register> {
  let UnlessAttribute = NoneOf<value>.Attribute;
  let AlignmentLog2 = alignmentLog2;
}
class PassedGroupId<SDNode value, int register> : Passed<value, register>, Before<GFX12>;
defvar FunctionValues = [
  Passed<dispatch_ptr, 4, 2>, Passed<queue_ptr, 6, 2>, Passed<implicitarg_ptr, 8, 2>, Passed<dispatch_id, 10>,
  PassedGroupId<workgroup_id_x, 12>, PassedGroupId<workgroup_id_y, 13>, PassedGroupId<workgroup_id_z, 14>,
  PackedItemId<0, 31>, PackedItemId<1, 31>, PackedItemId<2, 31>];

def LaterScalars : Passing<Scalar, !range(102, 106)>, From<GFX10>;
def KernelConvention : CallingConv<"amdgpu_kernel", [], [],
    [Passing<Scalar, !range(102)>, LaterScalars, Passing<Vector, !range(256)>]>, FromUntil<GFX9, GFX12_5> {
  let EntryValues = KernelValues;
  let InMemory = ArgumentMemory<kernarg_segment_ptr, ConstantSpace, implicitarg_ptr, 3>;  // The hidden arguments follow.
  let IsEntryPoint = true;
  let NotOnSystems = ["amdpal", "mesa3d"];
  let Epilogue = ["s_endpgm"];
  let AlignmentLog2 = 8;
}
