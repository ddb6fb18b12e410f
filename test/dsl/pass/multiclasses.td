class Op<int width> { int Width = width; string Tag = "class"; string Made = NAME; }
class Tagged { string Tag = "parent of the defm"; }

multiclass Widths<int most = 16> {
  defvar half = !div(most, 2);
  foreach width = [half, most] in
    def _ # width : Op<width> { let Tag = "body"; }
  if !gt(most, 16) then
    def wide_ # NAME : Op<0>;
  else {
    def "" : Op<1>;
  }
}
multiclass Both<string tag> : Widths<8> {
  let Tag = tag # NAME in
    defm _big : Widths<64>;
}

defm A : Widths;
defm B : Widths<4>, Tagged;
let Tag = "outer let" in defm C : Widths<4>, Tagged;
defm D : Both<"inner let of ">;
