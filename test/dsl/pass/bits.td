class Format<bits<4> op> {
  field bits<16> Inst;
  bits<6> reg;
  bit flag;
  let Inst{15-12} = op;
  let Inst{11...7} = reg{5-1};
  let Inst{6} = flag;
  let Inst{0-3} = 0b0001;
  let Inst{5, 4} = {Inst{12}, ?};
}
def Open : Format<9>;
def Fixed : Format<-1> { let reg = 42; let flag = true; }
let Inst<15-14> = 0 in def Outer : Format<15>;

def Conversions {
  bits<3> joined = {0b10, 1};
  int widened = joined;
  bit lowest = joined{0};
  bits<70> wide = -1;
  list<bits<2>> pairs = [1, 2];
  bits<4> fromInt = 0xab{7-4};
}
