// Registers. X10 is printed as a0, and x10 is read too.

defvar AbiNames = ["zero", "ra", "sp", "gp", "tp",  "t0",  "t1", "t2", "s0", "s1", "a0",  "a1",  "a2", "a3", "a4", "a5",
                   "a6",   "a7", "s2", "s3", "s4",  "s5",  "s6", "s7", "s8", "s9", "s10", "s11", "t3", "t4", "t5", "t6"];
foreach i = 0...31 in
  def X#i : Register<AbiNames[i], i> {
    let AltNames = !if(!eq(i, 8), ["x8", "fp"], ["x" # i]);
    let InFile = "x";
    let IndexInFile = i;
  }

class Registers<list<int> numbers, string description>
    : RegisterClass<!dag(add, !foreach(i, numbers, !cast<Register>("X" # i)), ?)> { let Description = description; }

def : Dwarf { let ReturnAddress = 1; let FrameRegister = 2; }
def : DwarfNames<0, AbiNames>;
def : DwarfRegisters<0, "x", 32>;

def GPR : Registers<!range(32), "a register">;

// Numbers. `scale` is what the number must be a multiple of.

class S<int width, int scale = 1> : Signed<width>   { let Scale = scale; let Hex = true; }
class U<int width, int scale = 1> : Unsigned<width> { let Scale = scale; let Hex = true; }

def Imm5     : U<5>;
def Imm12    : S<12> { let Relocations = [Fixup<Lo, 27>, Fixup<PcrelLo, 24>, Fixup<TprelLo, 30>]; }
def Offset12 : S<12> { let Relocations = [Fixup<Lo, 28>, Fixup<PcrelLo, 25>, Fixup<TprelLo, 31>]; }  // A store's.
def Imm20    : U<20> { let Relocations = [Fixup<Hi, 26>, Fixup<TprelHi, 29>]; }
def Offset20 : U<20> { let Relocations = [Fixup<PcrelHi, 23>, Fixup<GotHi, 20>]; }

// Branch targets, counted in halfwords from the instruction itself.

// `relocation` is the number of an R_RISCV_ type, as in each Fixup above. objects.td names them.
class Reach<int width, int relocation> : Label<S<width, 2>, unit = 2> { let Relocations = [Relocation<relocation>]; }

def Near : Reach<12, 16>;
def Far  : Reach<20, 17>;

// What a fence orders: input, output, reads and writes.
def Accesses : Enum<["0", "w", "r", "rw", "o", "ow", "or", "orw", "i", "iw", "ir", "irw", "io", "iow", "ior", "iorw"]>;

// Control registers. Any other is written as a number.

class From<int first, list<string> names> : Names<!foreach(i, !range(names), Name<names[i], !add(first, i)>)>;

def CSR : OneOf<[
  From<0x100, ["sstatus"]>,
  From<0x104, ["sie", "stvec", "scounteren"]>,
  From<0x140, ["sscratch", "sepc", "scause", "stval", "sip"]>,
  From<0x180, ["satp"]>,
  From<0x300, ["mstatus", "misa", "medeleg", "mideleg", "mie", "mtvec", "mcounteren"]>,
  From<0x340, ["mscratch", "mepc", "mcause", "mtval", "mip"]>,
  From<0x3a0, ["pmpcfg0"]>,
  From<0x3b0, ["pmpaddr0"]>,
  From<0xc00, ["cycle", "time", "instret"]>,
  From<0xc80, ["cycleh", "timeh", "instreth"]>,
  From<0xf11, ["mvendorid", "marchid", "mimpid", "mhartid"]>,
  U<12>]> { let Description = "a control register"; }
