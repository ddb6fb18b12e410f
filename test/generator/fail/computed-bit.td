include "prelude.td"
def : Target;
def : Processor<"p">;

def A : Format<"F", 8>, Instruction<"a $x", (outs), (ins Unsigned<1>:$x)> {
  bit x;
  let Inst<0> = x;
  let Inst<1> = !not(x);
}
