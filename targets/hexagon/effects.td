// What instructions do besides reading and writing their operands.

// Registers that instructions use without naming them as operands.

class Implicit<string name, string file, int number> : Register<name, number> {
  let InFile = file;
  let IndexInFile = number;
}
defvar SP = R29;
defvar LR = R31;
def SA0        : Implicit<"sa0", "c", 0>;
def LC0        : Implicit<"lc0", "c", 1>;
def SA1        : Implicit<"sa1", "c", 2>;
def LC1        : Implicit<"lc1", "c", 3>;
def USR        : Implicit<"usr", "c", 8>;
def PC         : Implicit<"pc", "c", 9>;
def GP         : Implicit<"gp", "c", 11>;
def CS0        : Implicit<"cs0", "c", 12>;
def CS1        : Implicit<"cs1", "c", 13>;
def FRAMELIMIT : Implicit<"framelimit", "c", 16>;
def FRAMEKEY   : Implicit<"framekey", "c", 17>;
def GOSP       : Implicit<"gosp", "g", 2>;
def SGP0       : Implicit<"sgp0", "s", 0>;
def SGP1       : Implicit<"sgp1", "s", 1>;
def ELR        : Implicit<"elr", "s", 3>;
def CCR        : Implicit<"ccr", "s", 7>;
def AllVectors : StateRegister<"v", 32>;

// A register that may keep all or part of its old value is read too.
class Updates<dag what> : EffectSet<[Reads<!setdagop(what, ins)>, Writes<what>]>;

// Traits that only have effects. The packet rules learn from them which registers an instruction writes.

class Doing<list<Effect> effects> : Trait { let Effects = effects; }
class Swaps<dag what> : Doing<[Updates<what>]>;
def SetsP0      : Doing<[Writes<(outs P0)>]>;
def SetsP1      : Doing<[Writes<(outs P1)>]>;
def SetsP3      : Doing<[Writes<(outs P3)>]>;
def SetsLoop0   : Doing<[Writes<(outs SA0, LC0)>, Updates<(outs USR)>]>;
def SetsLoop1   : Doing<[Writes<(outs SA1, LC1)>]>;
def Call        : Doing<[Calls, Writes<(outs LR)>]>;
def EndsHandler : Doing<[Returns, Reads<(ins ELR)>]>;
def Copies      : Doing<[WritesMemory]>;
def Histogram   : Doing<[Updates<(outs AllVectors)>]>;
def Indirect    : Doing<[OnlyIf<(equal $Rs, LR.HWEncoding), [Returns]>,
                         OnlyIf<(not (equal $Rs, LR.HWEncoding)), [Jumps]>]>;

// The raw forms name some of the frame's registers as operands.
def NewRawFrame  : Doing<[Reads<(ins R30, LR, FRAMEKEY, FRAMELIMIT)>, Writes<(outs R30)>]>;
def NewFrame     : Doing<NewRawFrame.Effects # [Updates<(outs SP)>]>;
def DropRawFrame : Doing<[Reads<(ins FRAMEKEY)>, Writes<(outs SP)>]>;
def DropFrame    : Doing<DropRawFrame.Effects # [Reads<(ins R30)>, Writes<(outs R30, LR)>]>;

// The end of a loop goes back to its start until its count runs out. That of loop 0 also counts down to setting p3.
def EndLoop0 : BundleMark<"endloop0", [Jumps, Conditionally, Reads<(ins SA0)>, Updates<(outs LC0, USR, P3)>]>;
def EndLoop1 : BundleMark<"endloop1", [Jumps, Conditionally, Reads<(ins SA1)>, Updates<(outs LC1)>]>;

// Effects that a row has because its syntax holds some text.

class Shown<string text, list<Effect> effects> {
  string Text = text;
  list<Effect> Effects = effects;
}
def ReadsBufferStart : EffectSet<[OnlyIf<(equal $Mu, 0), [Reads<(ins CS0)>]>,
                                  OnlyIf<(equal $Mu, 1), [Reads<(ins CS1)>]>]>;

defvar InAnyRow = [
  Shown<"jump ",          [Jumps]>,
  Shown<"jump:",          [Jumps]>,
  Shown<"jump[",          [Jumps]>,
  Shown<"dealloc_return", [Returns]>,
  Shown<" r31",           [Returns, Reads<(ins LR)>]>,
  Shown<"(r29",           [Reads<(ins SP)>]>,
  Shown<"gp+",            [Reads<(ins GP)>]>,
  Shown<"(pc,",           [Reads<(ins PC)>]>,
  Shown<":circ",          [ReadsBufferStart]>,
  Shown<"z = ",           [Writes<(outs Z)>]>,
  Shown<"mpyz",           [Reads<(ins Z)>]>,
  Shown<"zextract",       [Reads<(ins Z)>]>];

// A conditional instruction reads its predicate, and each result that it may leave as it was.
defvar InConditionalRows = [
  Shown<"if (",             [Conditionally]>,
  Shown<"p0)",              [Reads<(ins P0)>]>,
  Shown<"p0.new)",          [Reads<(ins P0)>]>,
  Shown<"p1.new)",          [Reads<(ins P1)>]>,
  Shown<") Rd ",            [Reads<(ins $Rd)>]>,
  Shown<") Rd16 ",          [Reads<(ins $Rd)>]>,
  Shown<") Rdd ",           [Reads<(ins $Rdd)>]>,
  Shown<") Vd ",            [Reads<(ins $Vd)>]>,
  Shown<") Vd.",            [Reads<(ins $Vd)>]>,
  Shown<") Vdd ",           [Reads<(ins $Vdd)>]>,
  Shown<") z ",             [Reads<(ins Z)>]>,
  Shown<") call",           [Reads<(ins LR)>]>,
  Shown<") dealloc_return", [Reads<(ins LR)>]>,
  Shown<"dealloc_return",   [Reads<(ins SP)>]>];

class EffectsOf<string syntax> {
  defvar clues = !if(!eq(!find(syntax, "if ("), -1), InAnyRow, InAnyRow # InConditionalRows);
  list<Effect> all = !listflatten(!foreach(clue, !filter(clue, clues, !ne(!find(syntax, clue.Text), -1)), clue.Effects));
}
