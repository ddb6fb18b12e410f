// Where arguments and results go, and how values move between registers.

// Before GFX8, each 16-bit lane has a register of its own.
class Unpacked<RegisterBank bank, list<int> registers, list<string> when> : Passing<bank, registers, when>, UpTo<GFX7> {
  let LanePerRegister = true;
}
class ByLane<RegisterBank bank, list<int> registers, list<string> when = []> {
  list<Passing> Each = [Unpacked<bank, registers, when>, Passing<bank, registers, when>];
}

def HalfAsFloat : Converted<"f16">, UpTo<GFX7>;

// The hardware needs a pixel shader to enable one of some inputs. If it does not, the first is enabled for it.
class FirstInput<list<int> oneOf, list<int> ifInputs = []> : Reservation<Vector, [0, 1]> {
  let UnlessInputs = oneOf;
  let IfInputs = ifInputs;
  let Note = "v0 and v1 hold input 0, as the hardware needs an interpolation input";
}
def MesaBufferPointer : Reservation<Scalar, [0, 1]> { let IfSystem = "mesa3d"; }

// A shader returns integers and doubles in scalar registers: a divergent one is taken from the first thread.
def : CallingConv<"amdgpu_ps",
    ByLane<Scalar, !range(44), ["inreg"]>.Each # ByLane<Vector, !range(136)>.Each,
    ByLane<Scalar, !range(44), ["integer"]>.Each # [Passing<Scalar, !range(44), ["wide"]>]
      # ByLane<Vector, !range(136)>.Each,
    [Passing<Scalar, !range(96)>, Passing<Vector, !range(256)>]>, Before<GFX12_5> {
  let KeptByAttribute = "InitialPSInputAddr";
  let DropsUnused = 16;  // The hardware loads only the inputs that a pixel shader enables.
  // Inputs 0 to 3 interpolate with perspective, and 4 to 6 without. Input 11, the position's W, needs the former.
  let Reserved = [FirstInput<!range(7)>, FirstInput<!range(4), [11]>, MesaBufferPointer];
  let Converts = [HalfAsFloat];
  let IsEntryPoint = true;
  let HasStack = false;
  let ExtendsArguments = false;
  let NotOnSystems = ["amdhsa"];
  let VoidEpilogue = ["s_endpgm"];  // A shader that returns values runs on into the code that follows it.
  let AlignmentLog2 = 8;
}

// What a caller passes besides the arguments, unless the function says that it needs none of the things named.
class Implicit<list<int> registers, list<string> things>
    : Reservation<Scalar, registers, !foreach(thing, things, "amdgpu-no-" # thing)>;
defvar ImplicitArguments = [
  Implicit<[4, 5],   ["dispatch-ptr"]>,
  Implicit<[6, 7],   ["queue-ptr"]>,
  Implicit<[8, 9],   ["implicitarg-ptr"]>,
  Implicit<[10, 11], ["dispatch-id"]>,
  Implicit<[12],     ["workgroup-id-x", "cluster-id-x"]>,
  Implicit<[13],     ["workgroup-id-y", "cluster-id-y"]>,
  Implicit<[14],     ["workgroup-id-z", "cluster-id-z"]>,
  Implicit<[15],     ["lds-kernel-id"]>,
];

// From s40 and v40, a function keeps every other eight registers. s30 to s33 are the frame's, and so is s[0:3] where
// scratch memory has a descriptor. v31 brings the work-item ids.
class Striped<int first, int end, int parity> { list<int> Of = !filter(n, !range(first, end), !eq(!and(!srl(n, 3), 1), parity)); }
class Keeps<RegisterBank bank, list<int> registers> : Passing<bank, registers>, From<GFX9>;
class FunctionConvention<list<int> first, list<string> waits> : CallingConv<"ccc",
    ByLane<Scalar, first # !range(4, 30), ["inreg"]>.Each # ByLane<Vector, !range(31)>.Each,
    ByLane<Vector, !range(32)>.Each,
    [Passing<Scalar, first # !range(4, 30) # Striped<40, 96, 1>.Of>, Passing<Vector, !range(40) # Striped<40, 256, 0>.Of>]> {
  let Preserved = [Keeps<Scalar, !range(34, 40) # Striped<40, 102, 0>.Of>, LaterScalars, Keeps<Vector, Striped<40, 256, 1>.Of>];
  let OtherNames = ["fastcc"];
  let StackSlot = 4;
  let Reserved = ImplicitArguments;
  let EntryValues = FunctionValues;
  let Converts = [HalfAsFloat];
  let Prologue = waits;
  let Epilogue = ["s_setpc_b64 s[30:31]"];
  let AlignmentLog2 = 2;
}
defvar WaitForAll = ["s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)"];
def : FunctionConvention<[], WaitForAll>, Before<HardwareScratch>;
def : FunctionConvention<!range(4), WaitForAll>, FromUntil<HardwareScratch, GFX12>;
def : FunctionConvention<!range(4), !foreach(counter, ["loadcnt_dscnt", "expcnt", "samplecnt", "bvhcnt", "kmcnt"],
                                   "s_wait_" # counter # " 0x0")>, FromUntil<GFX12, GFX12_5>;

def : Move<Scalar, Scalar, i32, (S_MOV_B32 $value)>;
def : Move<Scalar, Scalar, i64, (S_MOV_B64 $value)>;
def : Move<Vector, Vector, i32, (V_MOV_B32_e32 $value)>;
def : Move<Vector, Vector, i64, (V_MOV_B64_e32 $value)>;
def : Move<Scalar, Vector, i32, (V_MOV_B32_e32 $value)>;
def : Move<Vector, Scalar, i32, (V_READFIRSTLANE_B32 $value)>;

def : Move<SccFlag, Scalar, i1, (S_CSELECT_B32 -1, 0, $value)>, From<Wave32>;
def : Move<SccFlag, Scalar, i1, (S_CSELECT_B64 -1, 0, $value)>, From<Wave64>;
let IfUniform = true in {
  def : Move<Scalar, SccFlag, i1, (output (S_AND_B32 $value, "exec_lo"), 1)>, From<Wave32>;
  def : Move<Scalar, SccFlag, i1, (output (S_AND_B64 $value, "exec"), 1)>, From<Wave64>;
}
