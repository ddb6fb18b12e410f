// What the rules that lower vISA to G4 are written in.
// A rule matches an instruction's record, with its operands in the order of its text.

class Lower<dag from, dag to, list<dag> when = []> : Rewrite<from, to, when> { let Stage = "lower"; }
class Otherwise<dag from, dag to, list<dag> when = []> : Lower<from, to, when> { let Cost = 1; }

// Operands. An immediate is `imm`, already in the narrowest type that holds it.

def DWord  : ValueType<"d">;
def SWord  : ValueType<"w">;
def UWord  : ValueType<"uw">;
def Float  : ValueType<"f">;

def exec     : SDNode;           // (exec lanes, first lane, whether the execution mask is ignored)
def none     : SDNode;           // A predicate or a .sat that is not there.
def reg      : SDNode<AnyType>;  // A region of a variable, direct or indirect.
def minus    : SDNode;           // Source modifiers.
def absolute : SDNode;
def address  : SDNode;           // (address variable, offset)

def Uniformly : PatFrag<(ops), (exec 1, 0, 1)>;

// Results

def g4        : SDNode;  // (g4 "opcode", any exec, predicate, .sat, condition, option or detail, dst, sources)
def g4_flow   : SDNode;  // The same, with no destination.
def condition : SDNode;  // (condition "lt", flag)
def option    : SDNode;  // (option "AccWrEn")
def detail    : SDNode;  // (detail "name", value): what Intel's dump does not show.
def place     : SDNode;  // (place label)
def steps     : SDNode;  // Each in turn. As an operand, it stands for its last part.
def raise     : SDNode;  // (raise "property", n) makes a property of the routine at least n.
def refuse    : SDNode;  // (refuse "why") is an error at the instruction.

// Where these take a type, it is a type's name or an operand that has it.
class Make<string name> : NodeHook<"./hooks.ts", name, untyped>;
def temporary      : Make<"temporary">;      // (temporary lanes, type)
def temporary_flag : Make<"temporaryFlag">;  // (temporary_flag bits, words)
def null           : Make<"nullOf">;         // (null type)
def accumulator    : Make<"accumulator">;    // (accumulator type)
def immediate      : Make<"immediate">;      // (immediate type, number)
def relocated      : Make<"relocated">;      // (relocated type, "kind", symbol): an immediate that the loader fills in.
def retype         : Make<"retype">;         // (retype type, operand)
def broadcast      : Make<"broadcast">;      // The operand with the region <0;1,0>.
def column_at      : Make<"columnAt">;       // (column_at operand, column), with a stride of 1.
def flag_of        : Make<"flagOf">;         // A predicate's variable.
def return_address : Make<"returnAddress">;  // The kernel's last input, as two dwords.
def wider          : Make<"wider">;          // The operand with the larger type, or else the second.
def choose         : Make<"choose">;         // (choose guard, then, else)
def joined         : Make<"joined">;         // Its texts and numbers, as one text.
def hex_byte       : Make<"hexByte">;

class Measure<string name> : NodeHook<"./hooks.ts", name, i64>;
def value_of    : Measure<"numberOf">;
def column_of   : Measure<"columnOf">;
def elements_of : Measure<"elementsOf">;
def binding_of  : Measure<"bindingOf">;    // The fixed index of a predefined surface, or -1.
def attribute   : Measure<"attribute">;    // (attribute "name") of the routine, or 0.
def subroutines : Measure<"subroutines">;  // How many have started, with the routine's own.

class Ask<string name> : GuardHook<"./hooks.ts", name>;
def has_type    : Ask<"hasType">;  // (has_type operand, "w", "uw")
def is_scalar   : Ask<"isScalar">;
def is_null     : Ask<"isNull">;
def is_named    : Ask<"isNamed">;
def is_constant : Ask<"isConstant">;
def is_indirect : Ask<"isIndirect">;
def is_placed   : Ask<"isPlaced">;  // Whether a label is behind.

def : Selection { let Module = "./lower.ts"; }
