include "prelude.td"
def : Target;
def : Processor<"p">;

class F<int op> : Format<"F", 8> {
  let Inst<3-0> = op;
}
def BIG : F<31>, Instruction<"big">;
