// A processor with scalar registers, eight lanes and wide vectors. An instruction that ends in "more" runs with the next.
include "prelude.td"
include "prelude/semantics.td"

def : Target { let WordSize = 8; }
def : Processor<"small", []>;

def Scalars : RegisterFile<"r", 32>;
def Lanes   : RegisterFile<"v", 8, 32>;
def Vectors : RegisterFile<"w", 4, 64>;
def Reg     : RegisterClass<(add Scalars)>;
def Pair    : RegisterClass<(add Scalars), 2, 2>;
def Any     : RegisterClass<(add Scalars, Lanes)>;
def Wide    : RegisterClass<(add Vectors)>;
def Negated : Wrapped<"-$value", Any> { let Value<7> = 1; let MeaningTag = "neg"; }
def Fresh   : Wrapped<"$value.new", Reg> { let Value<6> = 1; }
def Source  : OneOf<[Fresh, Any, Negated]>;
def Number  : Signed<16>;
def Place   : Label<Number, unit = 8>;

class Op<string format, bits<8> opcode, string text, dag operands, list<dag> body>
    : Format<format, 64>, Instruction<text # " $turn $sat $more $loop", (outs),
        !con(operands, (ins Modifier<"turn:", Unsigned<3>>:$turn, Flag<"sat">:$sat, Flag<"more">:$more, Flag<"loop">:$loop))>,
      Performs<body> {
  bits<8> d;  bits<8> a;  bits<8> b;  bits<16> n;  bits<3> turn;  bit sat;  bit more;  bit loop;
  let Inst<63-0> = {0b0000000000, loop, more, sat, turn, n, b, a, d, opcode};
  let Defaults = (ins 0:$d, 0:$a, 0:$b, 0:$n);
}
class Three<string format, bits<8> opcode, string name, list<dag> body, Operand result = Any, Operand source = Source>
    : Op<format, opcode, name # " $d, $a, $b", (ins result:$d, source:$a, source:$b), body>;
class Offset<string format, bits<8> opcode, string name, list<dag> body, Operand number = Number, Operand data = Any>
    : Op<format, opcode, name # " $d, $a, $n", (ins data:$d, Source:$a, number:$n), body>;

def R      : State<"r", 32, 32>;
def        : Machine<i32> { let Start = [(set (R 31), $stack)]; }
def        : LaneState<"v", 8, 32>;
def        : State<"w", 4, 512>;
def Loop   : State<"loop", 2, 32>;
def        : ZeroRegister<"r", 0>;
def Off    : RegisterAlias<"r", 29, (not (R 30)), [(set (R 30), (not $value))]>;
def        : LaneMask<8, (trunc (i32 Off))>;
def Mem    : Memory<"memory", 32>;
def Global : Memory<"global memory", 64>;

def : OnRead<["a"], (setne $turn, 0), (in_lane $operand, (and (add this_lane, $turn), 7))>;
def : OnRead<[], (has $operand, "new"), (new $operand)>;
def : OnRead<[], (has $operand, "neg"), (cond (is_float $operand), (fneg $operand), (sub 0, $operand))>;
def : OnWrite<["d"], (has $sat), [(set $operand, (fclamp $value, "0", "1"))]> { let Types = [f32]; }
def : Enclosing<["LANES"], [(lanes (instruction))]>;
def : MarkSemantics<["loop"], [(when (setugt (Loop 1), 1), (set (Loop 1), (sub (Loop 1), 1)), (jump (Loop 0)))]>;

def fetch_add : Function<(ops $place, $amount), [(var $old, $place), (set $place, (add $old, $amount)), (same $old)]>;

def ADD   : Three<"SCALAR", 1, "add", [(set $d, (add $a, $b))]>;
def XOR   : Three<"SCALAR", 2, "xor", [(set $d, (xor $a, $b))]>;
def MULL  : Op<"SCALAR", 3, "mull $d, $a, $b", (ins Pair:$d, Reg:$a, Reg:$b), [(set i64:$d, (mul (sext i32:$a), (sext i32:$b)))]>;
def ADDI  : Offset<"SCALAR", 4, "addi", [(set $d, (add $a, $n))]>;
def BNE   : Offset<"SCALAR", 5, "bne", [(when (setne $d, $a), (jump $n))], Place>;
def BLT   : Offset<"SCALAR", 6, "blt", [(when (setlt $d, $a), (jump $n))], Place>;
def CALL  : Op<"SCALAR", 7, "call $d, $n", (ins Reg:$d, Place:$n), [(set $d, next_pc), (jump $n)]>;
def JR    : Op<"SCALAR", 8, "jr $a", (ins Reg:$a), [(jump $a)]>;
def LOAD  : Offset<"SCALAR", 9, "load", [(set $d, (Mem (add $a, $n)))]>;
def STORE : Offset<"SCALAR", 10, "store", [(set (Mem (add $a, $n)), $d)]>;
def REPEAT : Op<"SCALAR", 11, "repeat $a, $n", (ins Reg:$a, Place:$n), [(set (Loop 0), $n), (set (Loop 1), $a)]>;
def MEET  : Three<"SCALAR", 12, "meet", [(set $d, (cond (written $d), (and (new $d), $a), $a))]>;
def PICK  : Three<"SCALAR", 13, "pick", [(set $d, (R $a)), (set (R $b), 77)]>;
def WAIT  : Op<"SCALAR", 14, "wait", (ins), [(pause "barrier")]>;
def ASK   : Three<"SCALAR", 15, "ask", [(set $d, (ask "sum", $a, $b))]>;

def LANE  : Op<"LANES", 32, "lane $d", (ins Any:$d), [(set $d, this_lane)]>;
def VADD  : Three<"LANES", 33, "vadd", [(set $d, (add $a, $b))]>;
def VFADD : Three<"LANES", 34, "vfadd", [(set f32:$d, (fadd $a, $b))]>;
def VLESS : Three<"LANES", 35, "vless", [(set i1:$d, (setlt $a, $b))], Reg>;
def VATOM : Op<"LANES", 36, "vatom $d, $a, $b", (ins Any:$d, Pair:$a, Any:$b),
               [(set $d, (fetch_add (Global (add i64:$a, (zext i32:$b))), 1))]>;

def IOTA : Op<"WIDE", 64, "iota $d", (ins Wide:$d), [(each $i, 64, (set (i8 (element $d, $i)), (trunc $i)))]>;
def FLIP : Op<"WIDE", 65, "flip $d, $a", (ins Wide:$d, Wide:$a),
              [(each $i, 64, (set (i8 (element $d, $i)), (element $a, (sub 63, $i))))]>;
def DROP : Op<"WIDE", 67, "drop $d", (ins Wide:$d), [(discard $d)]>;
def ONCE : Op<"WIDE", 66, "once $d", (ins Wide:$d),
              [(each $i, 512, (set (i1 (element $d, $i)), (setult $i, 12))), (forward $d), (discard $d)]>;
