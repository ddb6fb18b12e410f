class Format<int op> {
  field bits<8> Inst;
  let Inst<3-0> = op;
}
multiclass Both<int op> {
  def _small : Format<1>;
  def _big : Format<op>;
}
multiclass Outer { defm _inner : Both<-9>; }

def BIG : Format<31>;
defm Nested : Outer;
def Direct { bits<2> two = 4; bit one = 2; }
