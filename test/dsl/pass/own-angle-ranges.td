class Format<bits<5> op> {
  bits<12> Inst;
  bits<7> base;
  let Inst<11-7> = op;
  let Inst<6> = op<0>;
  let Inst<5-0> = base<6-1>;
}
def Load : Format<0x18>;
def Copy { bits<2> top = Load.Inst<11...10>; }
