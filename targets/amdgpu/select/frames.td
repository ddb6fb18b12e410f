// Private memory, the stack that is in it, and calls.

def ReturnLow    : FixedRegister<Scalar, 30>;
def ReturnHigh   : FixedRegister<Scalar, 31>;
def StackPointer : FixedRegister<Scalar, 32>;
def FramePointer : FixedRegister<Scalar, 33>;
def FarSlot      : FixedRegister<Vector, 39>;
foreach index = 0...3 in def ScratchWord#index : FixedRegister<Scalar, index>;

// Where scratch memory has a descriptor, the stack pointer counts the bytes of a whole wave.
class WaveFrame<int lanes, bit hasDescriptor, int groupRegisters, list<Predicate> where>
    : ThreadFrame<StackPointer, FramePointer, 16, Spill<Vector, i32>, lanes>, Requires<where> {
  let AddressSpace = PrivateSpace;
  let ReturnAddress = [ReturnLow, ReturnHigh];
  let Temporary = FarSlot;
  let Scale = !if(hasDescriptor, lanes, 1);
  let Reach = 4095;
  let Reserved = !if(hasDescriptor, [ScratchWord0, ScratchWord1, ScratchWord2, ScratchWord3], []);
  let LaneRegisters = !range(40, 48) # !range(56, 64);
  let WriteLane = V_WRITELANE_B32;
  let ReadLane = V_READLANE_B32;
  let GroupRegisters = groupRegisters;
  let GroupSizeAttribute = "amdgpu-flat-work-group-size";
  let LargestGroup = 1024;
  let GroupSizeStep = 256;
  let RegisterStep = 16;
}
def : WaveFrame<64, true, 0x10000, [GFX9, Not<GFX90A>, Not<GFX10>]>;
def : WaveFrame<64, true, 0x20000, [GFX10, Not<HardwareScratch>, Wave64]>;
def : WaveFrame<32, true, 0x20000, [GFX10, Not<HardwareScratch>, Wave32]>;
// On the compute line, llc's functions may take half of the registers as accumulators.
let CallRegisters = 0x10000 in {
  def : WaveFrame<64, true,  0x20000, [GFX90A, Not<GFX942>]>;
  def : WaveFrame<64, false, 0x20000, [GFX942]>;
}
foreach lanes = [32, 64] in {
  defvar where = [GFX11, Not<GFX12_5>, !if(!eq(lanes, 32), Wave32, Wave64)];
  def : WaveFrame<lanes, false, 0x20000, where # [Not<MoreVgprs>]>;
  def : WaveFrame<lanes, false, 0x30000, where # [MoreVgprs]>;
}
def : Meaning<V_WRITELANE_B32> { let Tied = ["vdst"]; }

foreach shift = [5, 6] in let Predicates = [!if(!eq(shift, 5), Wave32, Wave64)] in {
  def : Pat<(i32 (stack_address $pointer)), (S_LSHR_B32 $pointer, shift)>;
  def : Pat<(i32 (stack_address $pointer)), (V_LSHRREV_B32_e64 shift, $pointer)>;
}

// The descriptor interleaves the threads' words, so no access may span two.
class BufferMode<dag matched, dag vector, dag scalar, string flag, dag offset = (i32 $offset)> {
  dag Matched = matched;
  dag Operands = !con(vector, (ops "s[0:3]"), scalar, (ops flag, offset));
}
defvar BufferStackModes = [
  BufferMode<(i32 (with_offset $base, $offset)),                 (ops $base), (ops (i32 0)), "offen">,
  BufferMode<(i32 (with_offset (stack_address $base), $offset)), (ops "off"), (ops $base),   "">,
  BufferMode<(i32 imm:$offset),                                  (ops "off"), (ops (i32 0)), "">];
let Predicates = [GFX9, Not<HardwareScratch>] in
foreach moved = FlatSizes[0...2] in {
  defvar sized = [(seteq (size_of $value), moved.Size)];
  defvar aligned = [(setule !div(moved.Size, 8), $align)];
  defvar storer = !cast<Instruction>("BUFFER_STORE_" # moved.Stores);
  def : Meaning<storer> { let Tied = ["offen", "offset"]; }
  foreach mode = BufferStackModes in
    def : Pat<(store $value, mode.Matched, PrivateSpace, imm:$align),
              !setdagop(!con((ops $value), mode.Operands), storer), sized # aligned>;
  foreach name = !listremove([moved.Loads, moved.Signed], [""]) in {
    defvar loader = !cast<Instruction>("BUFFER_LOAD_" # name);
    defvar extending = !if(!eq(name, moved.Signed), sextload, zextload);
    def : Meaning<loader> { let Tied = ["offen", "offset"]; let Slow = true; }
    foreach mode = BufferStackModes in
      if !eq(moved.Size, 32) then
        def : Pat<(load:$value mode.Matched, PrivateSpace, imm:$align), !setdagop(mode.Operands, loader), sized # aligned>;
      else
        def : Pat<(i32 (extending mode.Matched, PrivateSpace, imm:$align, moved.Size)), !setdagop(mode.Operands, loader), aligned>;
  }
}

// The hardware takes a scratch access's base as unsigned, and GFX12 gets some negative offsets wrong.
def below_half : PatFrag<(ops node:$x), (i32 $x), [(is_unsigned $x, 31)]>;
def stack_offset : PatFrags<(ops node:$base, node:$offset), [(same $base), (add (below_half $base), (byte_count $offset))]>;
defvar ScratchModes = [
  Addressing<(i32 (stack_offset $base, $offset)),           (ops $base), (ops "off", (i32 $offset))>,
  Addressing<(i32 (stack_offset (uniform $base), $offset)), (ops "off"), (ops $base, (i32 $offset))>,
  Addressing<(i32 (byte_count $offset)),                    (ops "off"), (ops "off", $offset)>];
let Predicates = [HardwareScratch] in defm : MemoryKind<"SCRATCH_LOAD_", "SCRATCH_STORE_", FlatSizes, PrivateSpace, ScratchModes>;

def : Pat<(call (uniform i64:$address)), (S_SWAPPC_B64 $address)>, From<GFX9>;
