// The types and operations that patterns are written in.
#ifndef TDGEN_PATTERN_NODES
#define TDGEN_PATTERN_NODES

// A type is its name: i32, f32, v4i16. Any other name is a type without bits, which patterns can only compare.
class ValueType<string name> { string TypeName = name; }
foreach size = [1, 8, 16, 32, 64] in def i#size : ValueType<"i" # size>;
foreach size = [16, 32, 64, 128] in def f#size : ValueType<"f" # size>;
def untyped : ValueType<"untyped">;
class Integer<int size> : ValueType<"i" # size>;  // In semantics, of at most 64 bits.
class VectorOf<int lanes, ValueType lane> : ValueType<"v" # lanes # lane.TypeName>;

// In an operation's signature.
class TypeVariable : ValueType<"">;
def SameType : TypeVariable;       // One type, wherever this stands.
def ConditionType : TypeVariable;  // An i1 for each lane of SameType.
def AnyType : TypeVariable;

// An operation. Without `operands`, it takes any.
class SDNode<ValueType result = untyped, list<ValueType> operands = ?> {
  ValueType ResultType = result;
  list<ValueType> OperandTypes = operands;
  bit Commutes = false;    // In its first two operands.
  bit HasEffects = false;
  bit IsLanewise = false;  // Of an intrinsic: a call on vectors is read as one on each lane.
  string IntrinsicName = "";
  dag Spelling = ?;        // Another record to write it as.
}
class Commutative { bit Commutes = true; }
class WithEffects { bit HasEffects = true; }
class Lanewise { bit IsLanewise = true; }
class CalledAs<string name> { string IntrinsicName = name; }
class Intrinsic<string name, ValueType result, list<ValueType> operands> : SDNode<result, operands>, CalledAs<name>;

// An operation in TypeScript, for results and guards: an export of type `NodeHook`.
class NodeHook<string module, string export, ValueType result = AnyType> : SDNode<result> {
  string Module = module;
  string Export = export;
}
class GuardHook<string module, string export> : NodeHook<module, export, i1>;

def set;
def ops;
def node;       // Any node.
def imm;        // Any constant. A number matches a constant that has it in each lane.
def same;       // (same x) is x, where a dag is needed.
def steps;      // In a result, (steps (...):$a, (...):$b, x) is x, which may use the names of the parts before it.
def one_use;    // (one_use x) matches x if nothing else uses it,
def uniform;    // if it is the same in all threads,
def divergent;  // if it may not be,
def scalar;     // or if it is no vector.

class UnaryNode : SDNode<SameType, [SameType]>;
class BinaryNode : SDNode<SameType, [SameType, SameType]>;
class TernaryNode : SDNode<SameType, [SameType, SameType, SameType]>;
class ComparisonNode : SDNode<ConditionType, [SameType, SameType]>;
class ConversionNode : SDNode<AnyType, [AnyType]>;

def add_node : BinaryNode, Commutative { let Spelling = (add); }
def sub_node : BinaryNode { let Spelling = (sub); }
def mul   : BinaryNode, Commutative;
def mulhu : BinaryNode, Commutative;
def mulhs : BinaryNode, Commutative;
def and   : BinaryNode, Commutative;
def or    : BinaryNode, Commutative;
def xor   : BinaryNode, Commutative;  // (not x) is (xor x, -1).
def shl   : BinaryNode;               // A shift by the width or more is poison.
def srl   : BinaryNode;
def sra   : BinaryNode;
def umin  : BinaryNode, Commutative, CalledAs<"llvm.umin">;
def umax  : BinaryNode, Commutative, CalledAs<"llvm.umax">;
def smin  : BinaryNode, Commutative, CalledAs<"llvm.smin">;
def smax  : BinaryNode, Commutative, CalledAs<"llvm.smax">;
def abs   : Intrinsic<"llvm.abs", SameType, [SameType, i1]>;  // Read as (smax x, (sub 0, x)).
def udiv  : BinaryNode;               // A division by zero is poison.
def sdiv  : BinaryNode;
def urem  : BinaryNode;
def srem  : BinaryNode;
def rotl  : BinaryNode;               // Rotations and funnel shifts count modulo the width.
def rotr  : BinaryNode;
def fshl  : TernaryNode, CalledAs<"llvm.fshl">;
def fshr  : TernaryNode, CalledAs<"llvm.fshr">;
def ctpop : UnaryNode, CalledAs<"llvm.ctpop">;
def cttz  : UnaryNode;                // Of 0, these two give the width.
def ctlz  : UnaryNode;
def bswap : UnaryNode, CalledAs<"llvm.bswap">;
def bitreverse : UnaryNode, CalledAs<"llvm.bitreverse">;
def uaddsat : BinaryNode, Commutative, CalledAs<"llvm.uadd.sat">;
def saddsat : BinaryNode, Commutative, CalledAs<"llvm.sadd.sat">;
def usubsat : BinaryNode, CalledAs<"llvm.usub.sat">;
def ssubsat : BinaryNode, CalledAs<"llvm.ssub.sat">;

def fadd : BinaryNode, Commutative;
def fsub : BinaryNode;
def fmul : BinaryNode, Commutative;
def fdiv : BinaryNode;
def frem : BinaryNode;
def fneg : UnaryNode;
def fma        : TernaryNode, Commutative, CalledAs<"llvm.fma">;
def fmuladd    : TernaryNode, Commutative, CalledAs<"llvm.fmuladd">;
def fminnum    : BinaryNode, CalledAs<"llvm.minnum">;
def fmaxnum    : BinaryNode, CalledAs<"llvm.maxnum">;
def fcopysign  : BinaryNode, CalledAs<"llvm.copysign">;
def fpow       : BinaryNode, CalledAs<"llvm.pow">;
def fabs       : UnaryNode, CalledAs<"llvm.fabs">;
def fsqrt      : UnaryNode, CalledAs<"llvm.sqrt">;
def ffloor     : UnaryNode, CalledAs<"llvm.floor">;
def fceil      : UnaryNode, CalledAs<"llvm.ceil">;
def ftrunc     : UnaryNode, CalledAs<"llvm.trunc">;
def fround     : UnaryNode, CalledAs<"llvm.round">;
def froundeven : UnaryNode, CalledAs<"llvm.roundeven">;  // And llvm.rint and llvm.nearbyint.
def fminimum   : BinaryNode, CalledAs<"llvm.minimum">;  // These two give a NaN if either is one, and put -0 below 0.
def fmaximum   : BinaryNode, CalledAs<"llvm.maximum">;
def fatan2     : BinaryNode, CalledAs<"llvm.atan2">;
defvar ElementaryFunctions = ["exp", "exp2", "exp10", "log", "log2", "log10", "sin", "cos", "tan", "asin", "acos", "atan",
                              "sinh", "cosh", "tanh"];
foreach name = ElementaryFunctions in def f#name : UnaryNode, CalledAs<"llvm." # name>;
defvar RoundingFunctions = ["lround", "llround", "lrint", "llrint"];
foreach name = RoundingFunctions in def "" # name : ConversionNode, CalledAs<"llvm." # name>;
def fpowi      : SDNode<SameType, [SameType, AnyType]>, CalledAs<"llvm.powi">;
def fldexp     : SDNode<SameType, [SameType, AnyType]>, CalledAs<"llvm.ldexp">;
def fexponent  : ConversionNode;

// "Greater" is "less" with its operands swapped.
def seteq  : ComparisonNode, Commutative;
def setne  : ComparisonNode, Commutative;
def setult : ComparisonNode;
def setule : ComparisonNode;
def setlt  : ComparisonNode;
def setle  : ComparisonNode;
def setoeq : ComparisonNode, Commutative;  // Of floats. These three are false if either is a NaN,
def setolt : ComparisonNode;
def setole : ComparisonNode;
def setuo  : ComparisonNode, Commutative;  // and this is true only then.
def select : SDNode<SameType, [AnyType, SameType, SameType]>;

def zext    : ConversionNode;
def sext    : ConversionNode;
def anyext  : ConversionNode;
def vtrunc  : ConversionNode;  // Of each lane of a vector. A scalar is truncated by (extract x, 0).
def bitcast : ConversionNode;
def splat   : ConversionNode;

def fpconvert  : ConversionNode;  // From one size of float to another.
def sint_to_fp : ConversionNode;
def uint_to_fp : ConversionNode;
def fp_to_sint : ConversionNode;  // These round toward zero. A number that does not fit is poison,
def fp_to_uint : ConversionNode;
def fp_to_sint_sat : ConversionNode, CalledAs<"llvm.fptosi.sat">;  // or here the nearest that does, and a NaN is 0.
def fp_to_uint_sat : ConversionNode, CalledAs<"llvm.fptoui.sat">;

// These cost nothing where they deal in whole registers, and neither do bitcast and anyext.
def undef   : SDNode<AnyType, []>;
def extract : SDNode<AnyType, [AnyType, i32]>;  // The bits from a constant offset up.
def concat  : SDNode<AnyType>;                  // The first operand is lowest.

def after   : SDNode<SameType, [AnyType, SameType]>;  // The second operand, computed after the first.

def extractelement : SDNode<AnyType, [AnyType, AnyType]>;             // With a constant index, these two are read
def insertelement  : SDNode<SameType, [SameType, AnyType, AnyType]>;  // as extract and concat.
def shufflevector  : SDNode<AnyType, [SameType, SameType]>;           // The node's `data` is the mask.

def output : SDNode<AnyType, [AnyType, i32]>;                 // One result of an instruction or call, by number.
def load   : SDNode<AnyType, [AnyType, i32, i32]>;            // The address, its address space and its alignment.
def store  : SDNode<untyped, [AnyType, AnyType, i32, i32]>;   // The value, and then as for a load.
def modified : SDNode<SameType, [SameType, AnyType]>;         // In a result: an instruction, and text to follow it.
def sequence : SDNode;                                        // In a result: several effects, in order.
def trap     : SDNode, WithEffects, CalledAs<"llvm.trap">;

// For guards. Each folds to a constant.
def known_zeros : UnaryNode;  // A 1 for each bit that is known to be 0.
def sign_bits   : UnaryNode;  // How many of the highest bits are known to be equal.
def width       : UnaryNode;  // The size of a lane, in bits.
def size_of     : SDNode<i32, [AnyType]>;  // The size of the whole value, in bits.
def no_carry    : SDNode<i1, [AnyType]>;  // Whether an add has LLVM's `nuw` flag, or an or its `disjoint`.

#endif
