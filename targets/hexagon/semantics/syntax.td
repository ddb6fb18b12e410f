// A row's syntax already gives its condition, its result's register, and whether it accumulates or saturates. These
// classes read all that from it, so that the other files state only the operation.

// The rows whose whole names match a regular expression.
class RowsNamed<string pattern> {
  list<Instruction> all = !instances<Instruction>("^(" # pattern # ")$");
}
// Those of `rows` whose syntax has a match.
class RowsShowing<list<Instruction> rows, string pattern> {
  list<Instruction> all = !filter(row, rows, !match(row.AsmString, pattern));
}

// Each different start that the rows' syntax has, up to and with `end`.
class Starts<list<Instruction> rows, string end> {
  list<string> ofRows = !foreach(row, rows, !substr(row.AsmString, 0, !add(!find(row.AsmString, end), !size(end))));
  list<string> all = !foldl([]<string>, ofRows, seen, start, !listremove(seen, [start]) # [start]);
}

// Conditions

defvar HasCondition = "^if \\(!?[Pp]";

// The body under a condition such as `if (!Pu.new)`, which tests the predicate's lowest bit.
class UnderCondition<string syntax, list<dag> body> {
  defvar isNegated = !match(syntax, "^if \\(!");
  defvar name = !substr(syntax # "      ", !if(isNegated, 5, 4), 2);
  defvar old = !if(!eq(name, "p0"), (i1 P0), !dag(i1, ?, [name]));
  defvar tested = !if(!match(syntax, "^if \\([^)]*new"), (new old), old);
  list<dag> all = !if(!match(syntax, HasCondition), [(when !if(isNegated, (not tested), tested), body)], body);
}

// Statements, under each row's condition.
multiclass Does<list<Instruction> rows, list<dag> body> {
  defvar plain = !filter(row, rows, !not(!match(row.AsmString, HasCondition)));
  defvar conditional = !listremove(rows, plain);
  if !not(!empty(plain)) then def : Semantics<plain, body>;
  foreach start = Starts<conditional, ")">.all in
    def : Semantics<!filter(row, conditional, !eq(!find(row.AsmString, start), 0)), UnderCondition<start, body>.all>;
}

// Results

// Where a packet sets a predicate several times, it gets the `and` of the values.
def SetPredicate : Function<(ops i8:$predicate, i8:$value), [
  (set $predicate, (cond (written $predicate), (and (new $predicate), $value), $value))]>;
def Truth : Function<(ops i1:$holds), [(i8 (sext $holds))]>;

// The operand to the left of the =.
class ResultOf<string syntax> {
  defvar rest = !if(!match(syntax, "^if "), !substr(syntax, !add(!find(syntax, ") "), 2)), syntax);
  bit isPair = !match(rest, "^.(dd|xx|yy)");
  string name = !substr(rest, 0, !if(isPair, 3, 2));
  dag place = !if(!eq(name, "p0"), (same P0), !dag(same, ?, [name]));
}
class Accumulated<string syntax, dag old, dag given> {
  dag value = !cond(!match(syntax, " \\+= "): (add old, given),
                    !match(syntax, " -= "):   (sub old, given),
                    !match(syntax, " &= "):   (and old, given),
                    !match(syntax, " \\|= "): (or old, given),
                    !match(syntax, " \\^= "): (xor old, given),
                    true:                     given);
}

// The value goes to a register, a pair or a predicate, by =, += or the like.
multiclass Gives<list<Instruction> rows, dag value> {
  foreach start = Starts<rows, "= ">.all in {
    defvar result = ResultOf<start>;
    defvar place = !if(result.isPair, (i64 result.place), (i32 result.place));
    defvar statement = !if(!match(result.name, "^[Pp]"), (SetPredicate result.place, value),
                           (set place, Accumulated<start, place, value>.value));
    def : Semantics<!filter(row, rows, !eq(!find(row.AsmString, start), 0)), UnderCondition<start, [statement]>.all>;
  }
}

// A predicate says whether the condition holds, or after a ! whether it does not.
multiclass Tests<list<Instruction> rows, dag condition> {
  defvar negated = RowsShowing<rows, "= !">.all;
  defm : Gives<!listremove(rows, negated), (Truth condition)>;
  defm : Gives<negated, (Truth (not condition))>;
}

// Lanes

// (UH $Rss, 2) is the manual's Rss.uh[2]. Lanes are read as i64, in which their arithmetic does not overflow.
class LaneKind<ValueType type, int size, bit signed>
    : Function<(ops $register, i32:$i), [(i64 (!if(signed, sext, zext) (type (element $register, $i))))]> {
  ValueType Type = type;
  int Size = size;
  int Least = !if(signed, !shl(-1, !sub(size, 1)), 0);
  int Most = !xor(!shl(-1, !sub(size, signed)), -1);
}
def BIT : LaneKind<i1, 1, false>;
def B   : LaneKind<i8, 8, true>;
def UB  : LaneKind<i8, 8, false>;
def H   : LaneKind<i16, 16, true>;
def UH  : LaneKind<i16, 16, false>;
def W   : LaneKind<i32, 32, true>;
def UW  : LaneKind<i32, 32, false>;
def D   : LaneKind<i64, 64, true>;

def Even  : Function<(ops i32:$i), [(shl $i, 1)]>;  // The two lanes of half the size, within lane $i.
def Odd   : Function<(ops i32:$i), [(or (shl $i, 1), 1)]>;
def IsOdd : Function<(ops i32:$i), [(i1 (trunc $i))]>;

// The scalar unit notes in usr that it has saturated. HVX does not.
def Saturate : Function<(ops i64:$value, i64:$least, i64:$most), [
  (var $nearest, (sclamp $value, $least, $most)),
  (when (setne $nearest, $value), (set Overflowed, 1)),
  (same $nearest)]>;

// Sets lane `index` of the result. It accumulates and saturates if the syntax says so.
class SetLane<string syntax, LaneKind kind, dag index, dag value> {
  defvar result = ResultOf<syntax>;
  defvar sum = Accumulated<syntax, (kind result.place, index), value>.value;
  defvar limit = !if(!match(result.name, "^V"), sclamp, Saturate);
  dag statement = (set (kind.Type (element result.place, index)),
                       (trunc (i64 !if(!match(syntax, "sat"), (limit sum, kind.Least, kind.Most), sum))));
}

// Each lane $i of the result gets the value.
class ByLane<Instruction row, LaneKind kind, dag value>
    : Semantics<[row], UnderCondition<row.AsmString, [
        (each $i, (udiv (register_bits ResultOf<row.AsmString>.place), kind.Size),
          SetLane<row.AsmString, kind, (same $i), value>.statement)]>.all>;
multiclass Lanewise<list<Instruction> rows, LaneKind kind, dag value> {
  foreach row = rows in def : ByLane<row, kind, value>;
}

// The sum of `count` terms for lane $i. $k counts them, and $j counts on from those of the lanes before.
class SumOf<int count, dag term> {
  dag value = (do (var i64:$sum, 0),
                  (each $k, count, (var $j, (add (mul $i, count), $k)), (set $sum, (add $sum, term))),
                  $sum);
}

// A product after its :<<1 and its :rnd, and then without its lowest `dropped` bits.
class Fraction<Instruction row, dag product, int dropped> {
  defvar doubled = !if(!match(row.AsmString, ":<<1"), (shl product, 1), product);
  defvar rounded = !if(!match(row.AsmString, ":rnd"), (add doubled, 0x8000), doubled);
  dag value = !if(dropped, (sra rounded, dropped), rounded);
}

// Half of a value, after its :rnd or its :crnd.
class Halved<Instruction row, dag whole> {
  dag value = !cond(!match(row.AsmString, ":rnd"):  (RoundUp whole, 1),
                    !match(row.AsmString, ":crnd"): (RoundToEven whole, 1),
                    true:                           (sra whole, 1));
}
