include "prelude.td"
def : Target;
def : Processor<"p">;

def A : Format<"F", 8>, Instruction<"a $source", (outs), (ins Unsigned<4>:$source)> {
  bits<4> source;
  bits<4> dest;
  let Inst<3-0> = source;
  let Inst<7-4> = dest;
}
