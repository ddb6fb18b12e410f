// Brings every operation to a type that some instruction has. Vectors that no pattern matches are split for us.

defvar Logic = [and, or, xor];

// Lanes do not matter to logic, so lanes that share registers stay together.
foreach types = [[v2i16, i32], [v4i16, i64]] in {
  defvar packed = types[0];
  defvar whole = types[1];
  foreach op = Logic in
    def : Split<(op packed:$a, $b), (bitcast (op (whole (bitcast $a)), (bitcast $b)))>, From<GFX8>;
  def : Split<(select i1:$c, packed:$a, $b), (bitcast (select $c, (whole (bitcast $a)), (bitcast $b)))>, From<GFX8>;
}
// Before GFX8 a pair arrives in two registers, which the scalar unit can take at once.
def spread : PatFrag<(ops node:$x), (i64 (concat (word (i16 (extract $x, 0))), (word (i16 (extract $x, 16)))))>;
foreach op = Logic in
  def : Split<(uniform (op v2i16:$a, $b)),
              (concat (i16 (extract (op:$both (spread $a), (spread $b)), 0)), (i16 (extract $both, 32)))>, UpTo<GFX7>;
foreach op = Logic in def : Split<(uniform (op v2i32:$a, $b)), (bitcast (op (i64 (bitcast $a)), (bitcast $b)))>;
def : Split<(select $c, f32:$a, $b), (bitcast (select $c, (i32 (bitcast $a)), (bitcast $b)))>;

// A narrow lane is found by choosing its register, and then shifting.
defvar IsByteOrMore = [(setule 8, (size_of $index))];
foreach lane = [i8, i16, f16, i32] in foreach words = [1, 2, 4, 8] in if !or(!ne(lane, i32), !gt(words, 1)) then {
  defvar size = !cond(!eq(lane, i8): 8, !eq(lane, i32): 32, true: 16);
  defvar perWord = !div(32, size);
  defvar lanes = !mul(words, perWord);
  defvar chosen = (lane (extractelement VectorOf<lanes, lane>:$v, (scalar $index)));
  defvar byte = (i8 (extract $index, 0));
  defvar register = !if(!eq(words, 1), (i32 (bitcast $v)),
                        (i32 (extractelement (VectorOf<words, i32> (bitcast $v)), (srl $index, !logtwo(perWord)))));
  defvar all = (Integer<!mul(words, 32)> (bitcast $v));
  def : Definition<chosen, (assuming (setult $index, lanes), (extract (srl all, (shl (zext byte), !logtwo(size))), 0)), IsByteOrMore>;
  if !ne(lane, i32) then
    def : Split<chosen, (extract (srl register, (shl (and (word byte), !sub(perWord, 1)), !logtwo(size))), 0), IsByteOrMore>,
          From<GFX9>;
}

// Without v_xnor, the scalar unit inverts both halves of its operand at once.
def : Split<(not (one_use (xor (uniform i64:$s), (divergent $v)))),
            (concat (xor (lo (not $s)), (lo $v)), (xor (hi (not $s)), (hi $v)))>, Before<Fused>;

// Narrow numbers are computed in 32 bits, except where the vector unit has 16-bit instructions that need no extension.

multiclass Promote<SDNode op, ValueType type, dag result, bit has16 = false> {
  if !and(has16, !eq(type, i16)) then {
    def : Legalize<(op type:$a, $b), result>, UpTo<GFX7>;
    def : Legalize<(uniform (op type:$a, $b)), result>, From<GFX8>;
  } else {
    def : Legalize<(op type:$a, $b), result>;
  }
}
foreach type = [i8, i16] in {
  foreach op = [add_node, sub_node] # Logic in defm : Promote<op, type, (extract (op (word $a), (word $b)), 0)>;
  defm : Promote<mul, type, (extract (mul (word $a), (word $b)), 0), true>;
  defm : Promote<shl, type, (extract (shl (word $a), (zext $b)), 0)>;
  foreach op = [srl, umin, umax] in defm : Promote<op, type, (extract (op (i32 (zext $a)), (zext $b)), 0), true>;
  foreach op = [smin, smax] in defm : Promote<op, type, (extract (op (i32 (sext $a)), (sext $b)), 0), true>;
  defm : Promote<sra, type, (extract (sra (i32 (sext $a)), (zext $b)), 0), true>;
  foreach op = [seteq, setne, setult, setule] in defm : Promote<op, type, (op (i32 (zext $a)), (zext $b)), true>;
  foreach op = [setlt, setle] in defm : Promote<op, type, (op (i32 (sext $a)), (sext $b)), true>;
  def : Legalize<(select $c, type:$a, $b), (extract (select $c, (word $a), (word $b)), 0)>;

  defvar spare = !if(!eq(type, i8), 24, 16);
  def : Legalize<(i32 (zext type:$a)), (and (word $a), (srl -1, spare))>;
  def : Legalize<(i32 (sext type:$a)), (sra (shl (word $a), spare), spare)>;
  foreach op = [zext, sext, anyext] in def : Legalize<(type (op $a)), (extract (i32 (op $a)), 0)>;
}

// Conditions

foreach op = [zext, anyext] in def : Legalize<(i32 (op i1:$c)), (select $c, 1, 0)>;
def : Legalize<(i32 (sext i1:$c)), (select $c, -1, 0)>;
def : Legalize<(i1 (extract $a, imm:$at)), (setne (and (i32 (extract $a, (and $at, -32))), (shl 1, (and $at, 31))), 0),
               [(setult (or $at, 31), (size_of $a))]>;
def : Legalize<(i1 (extract i16:$a, imm:$at)), (setne (and (word $a), (shl 1, $at)), 0)>;

// Parts of a register

def : Rewrite<(word (extract i64:$a, imm:$offset)), (extract $a, $offset), [(seteq (and $offset, 31), 0)]>;

def : Legalize<(extract:$part $a, imm:$offset),
               (extract (srl (i32 (extract $a, (and $offset, -32))), (and $offset, 31)), 0),
               [(setne (and $offset, 31), 0), (setule (add (and $offset, 31), (size_of $part)), 32),
                (setult (or $offset, 31), (size_of $a))]>;
def : Legalize<(concat i16:$a, i16:$b), (bitcast (or (i32 (zext $a)), (shl (word $b), 16)))>;
def : Legalize<(concat i16:$a, (i16 undef)), (bitcast (word $a))>;
def : Legalize<(concat (i16 undef), i16:$b), (bitcast (shl (word $b), 16))>;

// 64 bits

class InHalves<SDNode op> { dag Result = (concat (op (lo $a), (lo $b)), (op (hi $a), (hi $b))); }
def has_zero_half : PatFrag<(ops node:$x), (or (seteq (lo (known_zeros $x)), -1), (seteq (hi (known_zeros $x)), -1))>;
def is_inline : PatFrag<(ops node:$x), (setule (add $x, 16), 80)>;

foreach op = Logic in {
  def : Legalize<(divergent (op i64:$a, $b)), InHalves<op>.Result>;
  def : Legalize<(op i64:$a, imm:$b), InHalves<op>.Result, [(not (is_inline $b))]>;
  def : Legalize<(op i64:$a, $b), InHalves<op>.Result, [(has_zero_half $a)]>;
}
def : Legalize<(and i64:$a, $b), InHalves<and>.Result, [(has_zero_half $b)]>;
foreach op = [add_node, sub_node] in
  def : Legalize<(op i64:$a, $b), (concat (lo $a), (op (hi $a), (hi $b))), [(seteq (lo (known_zeros $b)), -1)]>;
def : Legalize<(add i64:$a, $b), (concat (add (lo $a), (lo $b)), (i32 0)), [(is_unsigned $a, 31), (is_unsigned $b, 31)]>;

def : Legalize<(i64 (zext (scalar $a))), (concat (i32 (zext $a)), (i32 0)), [(setule (size_of $a), 32)]>;
def : Legalize<(i64 (anyext (scalar $a))), (concat (word $a), (i32 undef)), [(setule (size_of $a), 32)]>;
def : Legalize<(i64 (sext (scalar $a))), (concat (i32 (sext $a)), (sra (i32 (sext $a)), 31)), [(setule (size_of $a), 32)]>;

def past_half : ImmLeaf<[(setult (add $imm, -32), 32)]>;
def in_half : ImmLeaf<[(setult $imm, 32)]>;
def : Legalize<(shl i64:$a, past_half:$n), (concat (i32 0), (shl (lo $a), (and (lo $n), 31)))>;
def : Legalize<(srl i64:$a, past_half:$n), (concat (srl (hi $a), (and (lo $n), 31)), (i32 0))>;
def : Legalize<(sra i64:$a, past_half:$n), (concat (sra (hi $a), (and (lo $n), 31)), (sra (hi $a), 31))>;
def : Legalize<(shl:$shifted i64:$a, in_half:$n), (concat (shl (lo $a), (lo $n)), (i32 0)), [(is_unsigned $shifted, 32)]>;
def : Legalize<(srl i64:$a, in_half:$n), (concat (srl (lo $a), (lo $n)), (i32 0)), [(is_unsigned $a, 32)]>;

// A product of two 32-bit numbers has instructions. Any other is one of those, and two more for its high half.
def is_long_product : PatFrag<(ops node:$a, node:$b),
    (not (or (and (is_unsigned $a, 32), (is_unsigned $b, 32)), (and (is_signed $a, 32), (is_signed $b, 32))))>;
defvar LongProduct = (concat (lo (mul:$low (i64 (zext (lo $a))), (zext (lo $b)))),
                             (add (add (mul (lo $a), (hi $b)), (mul (hi $a), (lo $b))), (hi $low)));
def : Legalize<(mul i64:$a, $b), LongProduct, [(is_long_product $a, $b)]>, Before<GFX12>;
def : Legalize<(divergent (mul i64:$a, $b)), LongProduct, [(is_long_product $a, $b)]>, From<GFX12>;

foreach op = [seteq, setne, setult, setule] in
  def : Legalize<(op i64:$a, $b), (op (lo $a), (lo $b)), [(is_unsigned $a, 32), (is_unsigned $b, 32)]>;
foreach op = [seteq, setne, setult, setule, setlt, setle] in
  def : Legalize<(op i64:$a, $b), (op (lo $a), (lo $b)), [(is_signed $a, 32), (is_signed $b, 32)]>;
def : Legalize<(setlt i64:$a, 0), (setlt (hi $a), 0)>;
def : Legalize<(setlt -1, i64:$a), (setlt -1, (hi $a))>;

defvar SelectHalves = (concat (select $c, (lo $a), (lo $b)), (select $c, (hi $a), (hi $b)));
def : Legalize<(divergent (select $c, i64:$a, $b)), SelectHalves>;
def : Legalize<(select $c, i64:$a, $b), SelectHalves, [(is_unsigned $a, 32), (is_unsigned $b, 32)]>;

// The comparison that says whether the first operand of a minimum or maximum is its result.
class Extreme<SDNode op, dag test> { SDNode Op = op; dag Test = test; }
defvar Extremes = [Extreme<umin, (setult $a, $b)>, Extreme<umax, (setult $b, $a)>,
                   Extreme<smin, (setlt $a, $b)>, Extreme<smax, (setlt $b, $a)>];
foreach extreme = Extremes in {
  defvar op = extreme.Op;
  def : Legalize<(divergent (op i64:$a, $b)),
                 (concat (select extreme.Test:$c, (lo $a), (lo $b)), (select $c, (hi $a), (hi $b)))>;
  def : Legalize<(op i64:$a, $b), (sext (op (lo $a), (lo $b))), [(is_signed $a, 32), (is_signed $b, 32)]> {
    let Cost = -1;
  }
}
foreach op = [umin, umax] in
  def : Legalize<(op i64:$a, $b), (zext (op (lo $a), (lo $b))), [(is_unsigned $a, 32), (is_unsigned $b, 32)]> {
    let Cost = -1;
  }
