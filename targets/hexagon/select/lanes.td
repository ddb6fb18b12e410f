// The instructions that always move lanes in the same way. The shuffle router learns them from here.

def result_lane : SDNode<untyped, [i32, i32, i32]>;
def moved_from  : SDNode<untyped, [AnyType, i32, i32, i32, i32, i32, AnyType, AnyType]>;

// A vector has $n lanes of `size` bytes. Lane $i of the result, or of its $half, is lane `from` of Vv followed by Vu.
// With one input, it is a lane of Vu. A lane that comes from neither is -1.
// The operands after `from` are for definitions.td.
defvar AnyVector = (ValueType<"i1024"> undef);
class Moves<Instruction instruction, int inputs, int size, dag from>
    : Rewrite<(result_lane $half, $i, $n),
              !if(!eq(inputs, 1), (moved_from (instruction (same AnyVector):$u), size, from, $half, $i, $n, $u, $u),
                  (moved_from (instruction (same AnyVector):$u, (same AnyVector):$v), size, from, $half, $i, $n, $u, $v))> {
  let Stage = "lanes";
}

class IfOdd<dag odd, dag even> { dag lane = (select (and $i, 1), odd, even); }
// Even lanes from Vv and odd lanes from Vu, each from lane `which` of its couple.
class Alternate<dag which> { dag lane = (add (add (and $i, -2), which), IfOdd<(same $n), (same 0)>.lane); }
class ModuloN<dag index> { dag lane = (and index, (sub $n, 1)); }
defvar InSecondHalf = (srl $i, (cttz (srl $n, 1)));  // 0 or 1

multiclass MovesOfSize<int size, Instruction packe, Instruction packo, Instruction shuffe, Instruction shuffo,
                       Instruction shuffoe, Instruction deal, Instruction shuff, Instruction unpack, Instruction zxt> {
  def : Moves<packe,   2, size, (shl $i, 1)>;
  def : Moves<packo,   2, size, (add (shl $i, 1), 1)>;
  def : Moves<shuffe,  2, size, Alternate<(same 0)>.lane>;
  def : Moves<shuffo,  2, size, Alternate<(same 1)>.lane>;
  def : Moves<shuffoe, 2, size, Alternate<(same $half)>.lane>;
  def : Moves<deal,    1, size, (add ModuloN<(shl $i, 1)>.lane, InSecondHalf)>;
  def : Moves<shuff,   1, size, (add (srl $i, 1), IfOdd<(srl $n, 1), (same 0)>.lane)>;
  def : Moves<unpack,  1, size, IfOdd<(same -1), (srl (add (mul $half, $n), $i), 1)>.lane>;
  def : Moves<zxt,     1, size, IfOdd<(same -1), (add $i, $half)>.lane>;
}
defm : MovesOfSize<1, V6_vpackeb, V6_vpackob, V6_vshuffeb, V6_vshuffob, V6_vshufoeb, V6_vdealb, V6_vshuffb,
                   V6_vunpackub, V6_vzb>;
defm : MovesOfSize<2, V6_vpackeh, V6_vpackoh, V6_vshufeh, V6_vshufoh, V6_vshufoeh, V6_vdealh, V6_vshuffh,
                   V6_vunpackuh, V6_vzh>;

// Byte 0 of each word and then byte 2, of one vector and then the other.
def : Moves<V6_vdealb4w, 2, 1,
            (add (add ModuloN<(shl $i, 2)>.lane, (select (and $i, (srl $n, 2)), 2, 0)), (mul InSecondHalf, $n))>;
