// Registers, and the classes of them that operands take.

// The records R0, R1 and so on, and the runs R1_0, R3_2 and so on, for these numbers.
class Members<string prefix, list<int> numbers> {
  list<Register> all = !foreach(n, numbers, !cast<Register>(prefix # n));
}
class Runs<string prefix, list<int> firsts, int step> {
  list<Register> all = !foreach(n, firsts, !cast<Register>(prefix # !add(n, step) # "_" # n));
}
class RegisterNames<list<Name> names> : Names<names> { let NamesRegisters = true; }
class Described<string text> { string Description = text; }

// General registers

foreach n = 0...28 in def R#n : Register<"r" # n, n>;
def R29 : Register<"r29", 29> { let AltNames = ["sp"]; }
def R30 : Register<"r30", 30> { let AltNames = ["fp"]; }
def R31 : Register<"r31", 31> { let AltNames = ["lr"]; }
foreach n = !range(0, 30, 2) in def R#!add(n, 1)#_#n : Register<"r" # !add(n, 1) # ":" # n, n>;
def R31_30 : Register<"r31:30", 30> { let AltNames = ["lr:fp"]; }
foreach n = 0...3 in def P#n : Register<"p" # n, n>;

def General     : RegisterClass<(add Members<"R", !range(32)>.all)>,       Described<"a register">;
def GeneralLow  : RegisterClass<(add Members<"R", !range(8)>.all)>,        Described<"one of r0 to r7">;
def GeneralPair : RegisterClass<(add Runs<"R", !range(0, 32, 2), 1>.all)>, Described<"a register pair">;
def Condition   : RegisterClass<(add P0, P1, P2, P3)>,                     Described<"a predicate register">;

// Compounds and the halves of a duplex have room for only sixteen registers, or eight pairs.
defvar ShortNumbers = !range(8) # !range(16, 24);
defvar ShortPairNumbers = [0, 2, 4, 6, 16, 18, 20, 22];
def Short : Enum<!foreach(n, ShortNumbers, "r" # n)>, Described<"one of r0 to r7 and r16 to r23"> {
  let NamesRegisters = true;
}
def ShortPair : Enum<!foreach(n, ShortPairNumbers, "r" # !add(n, 1) # ":" # n)>,
                Described<"a pair of r0 to r7 or r16 to r23"> { let NamesRegisters = true; }

// Vector registers

foreach n = 0...31 in def V#n : Register<"v" # n, n>;
foreach n = !range(0, 32, 2) in {
  def V#!add(n, 1)#_#n : Register<"v" # !add(n, 1) # ":" # n, n>;
  def V#n#_#!add(n, 1) : Register<"v" # n # ":" # !add(n, 1), !add(n, 1)>, Requires<[V67]>;  // Halves swapped.
}
foreach n = !range(0, 32, 4) in def V#!add(n, 3)#_#n : Register<"v" # !add(n, 3) # ":" # n, n>;
foreach n = 0...3 in def Q#n : Register<"q" # n, n>;
def VTMP : Register<"vtmp", 32>, Requires<[V65]>;  // What a gather has gathered.
def Z : Register<"z", 0>, Requires<[V66]>;         // The buffer of the z multiplications.

def Vector     : RegisterClass<(add Members<"V", !range(32)>.all)>, Described<"a vector register">;
def VectorPair : RegisterClass<(add Runs<"V", !range(0, 32, 2), 1>.all, Runs<"V", !range(1, 32, 2), -1>.all)>,
                 Described<"a vector pair">;
def VectorQuad : RegisterClass<(add Runs<"V", !range(0, 32, 4), 3>.all)>, Described<"a vector quad">;
def VectorMask : RegisterClass<(add Q0, Q1, Q2, Q3)>, Described<"a vector predicate">;
def VectorOrGathered : RegisterClass<(add Vector, VTMP)>, Described<"a vector register">;

// Control, guest and system registers. Each may also be written by its number, as c8 for usr.

// To programs each is a run of its file, whatever it is called: usr is c8, and p3:0 is c4.
class NameIn<string file, string text, int number, int count = 1> : Name<text, number> {
  let InFile = file;
  let IndexInFile = number;
  let RegisterCount = count;
}
// `names` has one for each number: "" where the register has only its number, and "-" where there is no register.
class Numbered<string prefix, list<string> names> : RegisterNames<
  !foreach(n, !filter(n, !range(names), !ne(names[n], "-")),
           NameIn<prefix, !if(!empty(names[n]), prefix # n, names[n]), n>) #
  !foreach(n, !filter(n, !range(names), !gt(!size(names[n]), 1)), Name<prefix # n, n>)>;
class NumberedPairs<string prefix, list<int> firsts, list<Name> others = []>
    : RegisterNames<!foreach(n, firsts, Name<prefix # !add(n, 1) # ":" # n, n>) # others>;
class Unnamed<int count> { list<string> all = !listsplat("", count); }

let InFile = "c" in {
  def M0 : Register<"m0", 0> { let AltNames = ["c6"]; let IndexInFile = 6; }
  def M1 : Register<"m1", 1> { let AltNames = ["c7"]; let IndexInFile = 7; }
}
def AddressModifier : RegisterClass<(add M0, M1)>, Described<"m0 or m1">;

def Control : Numbered<"c",
  ["sa0", "lc0", "sa1", "lc1", "p3:0", "", "m0", "m1", "usr", "pc", "ugp", "gp", "cs0", "cs1", "upcyclelo", "upcyclehi",
   "framelimit", "framekey", "pktcountlo", "pktcounthi"] # !listsplat("-", 10) # ["utimerlo", "utimerhi"]>,
  Described<"a control register">;
def ControlPair : NumberedPairs<"c", !range(0, 20, 2) # [30],
  [Name<"lc0:sa0", 0>, Name<"lc1:sa1", 2>, Name<"m1:0", 6>, Name<"cs1:0", 12>, Name<"upcycle", 14>,
   Name<"pktcount", 18>, Name<"utimer", 30>]>,
  Described<"a pair of control registers">;

def Guest : Numbered<"g",
  ["gelr", "gsr", "gosp", "gbadva"] # Unnamed<12>.all # ["gpmucnt4", "gpmucnt5", "gpmucnt6", "gpmucnt7"] #
  Unnamed<4>.all # ["gpcyclelo", "gpcyclehi", "gpmucnt0", "gpmucnt1", "gpmucnt2", "gpmucnt3", "", ""]>,
  Described<"a guest register">;
def GuestPair : NumberedPairs<"g", !range(0, 32, 2)>, Described<"a pair of guest registers">;

def System : Numbered<"s",
  ["sgp0", "sgp1", "stid", "elr", "badva0", "badva1", "ssr", "ccr", "htid", "badva", "imask"] # Unnamed<5>.all #
  ["evb", "modectl", "syscfg", "", "", "vid"] # Unnamed<5>.all #
  ["cfgbase", "diag", "rev", "pcyclelo", "pcyclehi", "isdbst", "isdbcfg0", "isdbcfg1", "", "brkptpc0", "brkptcfg0",
   "brkptpc1", "brkptcfg1", "isdbmbxin", "isdbmbxout", "isdben", "isdbgpr"] # Unnamed<4>.all #
  ["pmucnt0", "pmucnt1", "pmucnt2", "pmucnt3", "pmuevtcfg", "pmucfg"] # Unnamed<27>.all>,
  Described<"a system register">;
def SystemPair : NumberedPairs<"s", !range(0, 80, 2),
  [Name<"sgp1:0", 0>, Name<"badva1:0", 4>, Name<"ccr:ssr", 6>, Name<"pcycle", 30>]>,
  Described<"a pair of system registers">;

// So that a misspelt `lc0 = ...` is a fault, and not the definition of a symbol.
foreach name = Control.Members # ControlPair.Members # Guest.Members # System.Members in
  def : Register<name.AsmName, name.HWEncoding>;
