// The classes and functions that the other files are written with.

// An instruction in each of its encodings.
class AllEncodings<string name> {
  defvar suffixes = ["", "_e32", "_e64", "_IMM", "_SGPR", "_SGPR_IMM", "_LITERAL"];
  list<Instruction> List = !foreach(found, !filter(each, !foreach(suffix, suffixes, name # suffix), !exists<Instruction>(each)),
                                    !cast<Instruction>(found));
}
class Acts<string name, list<dag> body> : Semantics<AllEncodings<name>.List, body> {
  assert !not(!empty(Instructions)), "there is no instruction " # name;
}

// Calls an instruction's sources $a, $b and $c.
class NamedSources<list<ValueType> types> {
  list<dag> List = !foreach(i, !range(types), !dag(var, [types[i], types[i]], [["a", "b", "c"][i], "src" # i]));
}

// An instruction with one result, which `after` knows as $d.
class Op<string name, ValueType result, list<ValueType> sources, dag value, list<dag> after = []>
    : Acts<name, NamedSources<sources>.List # [
        (var result:$d, value),
        !if(!eq(!substr(name, 0, 2), "S_"), (set result:$sdst, $d), (set result:$vdst, $d))] # after>;
class Op1<string name, ValueType t, dag value, list<dag> after = []> : Op<name, t, [t], value, after>;
class Op2<string name, ValueType t, dag value, list<dag> after = []> : Op<name, t, [t, t], value, after>;
class Op3<string name, ValueType t, dag value> : Op<name, t, [t, t, t], value>;

// Operations that the scalar unit has too, on some types. `name` has no prefix.
multiclass EitherUnit<string name, ValueType result, list<ValueType> sources, dag value> {
  foreach unit = ["V_", "S_"] in
    if !not(!empty(AllEncodings<unit # name>.List)) then def : Op<unit # name, result, sources, value>;
}

defvar Scc = (i1 SCC);

def is_on       : Function<(ops $x), [(and (has $x), i1:$x)]>;
def is_register : Function<(ops $x), [(has $x, "file")]>;
def bit_at      : Function<(ops $x, i32:$n), [(i1 (extract $x, $n))]>;
def mode_bit    : Function<(ops $n), [(bit_at (i32 MODE), $n)]>;
def lane_is_on  : Function<(ops $lane), [(bit_at (i64 EXEC), $lane)]>;

// Only the low bits of a shift's amount count.
def wrapped     : Function<(ops $x, $n), [(and $n, (sub (size_of $x), 1))]>;
def shift_left  : Function<(ops $x, $n), [(shl $x, (wrapped $x, $n))]>;
def shift_right : Function<(ops $x, $n), [(srl $x, (wrapped $x, $n))]>;
def shift_signed : Function<(ops $x, $n), [(sra $x, (wrapped $x, $n))]>;

// Bit fields, of any size from 0.
def ones_below : Function<(ops i32:$size), [(select (setult $size, 64), (sub (shl (i64 1), $size), 1), -1)]>;
def low_bits   : Function<(ops $x, $size), [(and $x, (trunc (ones_below $size)))]>;
def low_bits_signed : Function<(ops $x, i32:$size), [
  (var $spare, (sub (size_of $x), (umin $size, (size_of $x)))),
  (select (seteq $size, 0), 0, (sra (shl $x, $spare), $spare))]>;
def with_bits : Function<(ops i32:$old, i32:$offset, $size, i32:$value), [
  (var $mask, (shl (low_bits (i32 -1), $size), $offset)),
  (or (and $old, (not $mask)), (and (shl $value, $offset), $mask))]>;

// Searches give -1 if they find nothing.
def first_one     : Function<(ops $x), [(i32 (select (seteq $x, 0), -1, (trunc (cttz $x))))]>;
def leading_zeros : Function<(ops $x), [(i32 (select (seteq $x, 0), -1, (trunc (ctlz $x))))]>;
def leading_signs : Function<(ops $x), [(leading_zeros (xor $x, (sra $x, (sub (size_of $x), 1))))]>;

// An instruction on signed 64-bit integers extends the sign of a literal that has 32 bits.
foreach i = 0...2 in def signed_source # i : Function<(ops $x), [
  (i64 (cond (and (not (is_register $x)), (seteq (and (encoded "src" # i), 0x1ff), 255)), (sext i32:$x), i64:$x))]>;

def negated_if : Function<(ops i1:$condition, $x), [(cond $condition, (fneg $x), $x)]>;

def zx : Function<(ops $x), [(i64 (zext $x))]>;
def sx : Function<(ops $x), [(i64 (sext $x))]>;
