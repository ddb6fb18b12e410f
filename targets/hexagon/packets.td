// How instructions make up a packet, and the traits that the rules in packets/ work from.

// Where a packet's own bits are in each of its words.
def Framing : Trait {
  int MostWords = 4;
  int ParseBits = 0x0000c000;
  int Last      = 0x0000c000;
  int NotLast   = 0x00004000;
  int LoopEnd   = 0x00008000;  // In the first word it ends loop 0, and in the second loop 1.
  int Duplex    = 0x00000000;  // The last word, and it holds two instructions.

  // The bits of a duplex that hold its class and its two halves.
  int DuplexClass = 0xe0002000;
  int DuplexHigh  = 0x1fff0000;
  int DuplexLow   = 0x00001fff;
  // By class: the groups of the high half, which runs in slot 1, and of the low half.
  list<list<string>> Duplexes = [
    ["L1", "L1"], ["L1", "L2"], ["L2", "L2"], ["A",  "A"],  ["A",  "L1"], ["A",  "L2"], ["A",  "S1"], ["A", "S2"],
    ["L1", "S1"], ["L2", "S1"], ["S1", "S1"], ["S1", "S2"], ["L1", "S2"], ["L2", "S2"], ["S2", "S2"]];
}

// What the rules on writing a register twice must know. `Files` is in the order of GeneralId and the rest.
def RegisterRules : Trait {
  list<Operand> Files = [General, Condition, Control, Vector, VectorMask];
  int GeneralFile = GeneralId;
  int ConditionFile = ConditionId;
  int ControlFile = ControlId;
  // Control registers, by number.
  list<int> ReadOnly = [9];                          // pc
  int AllConditions = 4;                             // p3:0
  int Status = 8;                                    // usr
  list<list<int>> LoopRegisters = [[0, 1], [2, 3]];  // sa0 and lc0, sa1 and lc1
}

// A store may come before a load in a packet marked :mem_noshuf.
def OrderedMemory : Trait, Requires<[V65]> { bit HasOrderedMemory = true; }

def : Bundles<"packets/hook.ts", "packets", [Framing, RegisterRules, OrderedMemory]> {
  let Marks = [EndLoop0, EndLoop1];
  let BundleBits = Framing.ParseBits;
}

// Slots. A packet lists its instructions from slot 3 down to slot 0.

class InSlots<list<int> slots> : Trait { list<int> Slots = slots; }
def AnySlot : InSlots<[0, 1, 2, 3]>;
def Slots01 : InSlots<[0, 1]>;
def Slots23 : InSlots<[2, 3]>;
def Slot0   : InSlots<[0]>;
def Slot2   : InSlots<[2]>;
def Slot3   : InSlots<[3]>;
def Slots23OnV60 : InSlots<[2, 3]>, Requires<[Before<V62>]>;
def Slot1UntilV68 : InSlots<[1]>, Requires<[Before<V68>]>;
def Slot2UntilV73 : InSlots<[2]>, Requires<[Before<V73>]>;
// It gets slot 3 if that is free, and no other instruction of the packet prefers it too.
def PrefersSlot3 : Trait { bit PrefersSlot3 = true; }

// What else may be in the packet.

def Alone          : Trait { bit Alone = true; }
def WithArithmetic : Trait { bit OnlyWithArithmetic = true; }  // ALU32, and XTYPE but for floating point.
def Slot1Empty     : Trait { bit EmptiesSlot1 = true; }
def Slot1NoStore   : Trait { bit NoStoreInSlot1 = true; }
def Slot1OnlyAlu   : Trait { bit OnlyAluInSlot1 = true; }

// What it does.

def Alu        : Trait { bit Alu = true; bit Arithmetic = true; }
def Arithmetic : Trait { bit Arithmetic = true; }
def Float      : Trait { bit Float = true; let Effects = [Updates<(outs USR)>]; }
def Loads      : Trait { bit Loads = true; let Effects = [ReadsMemory]; }
def Stores     : Trait { bit Stores = true; let Effects = [WritesMemory]; }
def AsAStore   : Trait { bit Stores = true; }  // The packet rules count it as a store, but it changes no data.
def Joined     : Trait { bit IsCompound = true; }
def IsNop      : Trait { bit IsNop = true; }
def IsExtender : Trait { bit IsExtender = true; }

// A packet has up to two branches. These say which of the two it may be.
class Branches<bit first, bit second> : Trait { bit Branches = true; bit MayLead = first; bit MayFollow = second; }
def Branch     : Branches<true, true>;
def LastBranch : Branches<false, true>;
def OnlyBranch : Branches<false, false>;

// Several instructions of a packet may set the overflow flag in usr.
def Overflows   : Trait { bit SetsStatus = true; let Effects = [Updates<(outs USR)>]; }
def LateResult  : Trait { bit LateCondition = true; }  // Its predicate comes too late for .new.

// HVX has four pipes. An instruction needs all the pipes of one of its choices.

defvar PermutePipe = 1;
defvar ShiftPipe = 2;
defvar MultiplyPipe0 = 4;
defvar MultiplyPipe1 = 8;
defvar UpperPipes = !or(PermutePipe, ShiftPipe);
defvar MultiplyPipes = !or(MultiplyPipe0, MultiplyPipe1);

class OnPipes<list<int> choices> : Trait { bit Vector = true; list<int> Pipes = choices; }
def NoPipe          : OnPipes<[0]>;
def AnyPipe         : OnPipes<[PermutePipe, ShiftPipe, MultiplyPipe0, MultiplyPipe1]>;
def TwoPipes        : OnPipes<[UpperPipes, MultiplyPipes]>;
def AllPipes        : OnPipes<[!or(UpperPipes, MultiplyPipes)]>;
def Permuter        : OnPipes<[PermutePipe]>;
def Shifter         : OnPipes<[ShiftPipe]>;
def EitherUpperPipe : OnPipes<[PermutePipe, ShiftPipe]>;
def PermuterShifter : OnPipes<[UpperPipes]>;
def OneMultiplier   : OnPipes<[MultiplyPipe0, MultiplyPipe1]>;
def BothMultipliers : OnPipes<[MultiplyPipes]>;
def ShifterOnV60    : OnPipes<[ShiftPipe]>, Requires<[Before<V62>]>;
def BothUntilV69    : OnPipes<[MultiplyPipes]>, Requires<[Before<V69>]>;

// A packet has at most one access of each kind.
class Access<string kind> : Trait { string VectorAccess = kind; }
def VectorLoad  : Access<"vector load">  { bit Loads = true; let Effects = [ReadsMemory]; }
def VectorStore : Access<"vector store"> { bit Stores = true; let Effects = [WritesMemory]; }
def ZLoad       : Access<"load of z">    { bit Loads = true; let Effects = [ReadsMemory]; }

// Its result lasts only for the packet.
def Temporary : Trait { bit Temporary = true; }
def Gathers   : Trait { bit Temporary = true; int Gathers = VTMP.HWEncoding; let Effects = [Writes<(outs VTMP)>]; }
