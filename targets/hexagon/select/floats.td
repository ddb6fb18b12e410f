// Scalar floats, which are in the general registers. What has no pattern here is a call.

def : OfTwo<f32, fadd, F2_sfadd>;     def : OfTwo<f64, fadd, F2_dfadd>;
def : OfTwo<f32, fsub, F2_sfsub>;     def : OfTwo<f64, fsub, F2_dfsub>;
def : OfTwo<f32, fminnum, F2_sfmin>;  def : OfTwo<f64, fminnum, F2_dfmin>;
def : OfTwo<f32, fmaxnum, F2_sfmax>;  def : OfTwo<f64, fmaxnum, F2_dfmax>;
def : OfTwo<f32, fmul, F2_sfmpy>;
def : Pat<(fma f32:$a, $b, $x),        (F2_sffma $x, $a, $b)>;
def : Pat<(fma (fneg f32:$a), $b, $x), (F2_sffms $x, $a, $b)>;

foreach f = [Called<fadd, "add">, Called<fsub, "sub">, Called<fmul, "mul">, Called<fdiv, "div">] in {
  defvar op = f.Op;
  def : Expand<(op f64:$a, $b), (library_call "__hexagon_" # f.Name # "df3", $a, $b)>;
}
def : Expand<(fdiv f32:$a, $b), (library_call "__hexagon_divsf3", $a, $b)>;

def : Pat<(f64 (fpconvert f32:$a)), (F2_conv_sf2df $a)>;
def : Pat<(f32 (fpconvert f64:$a)), (F2_conv_df2sf $a)>;

foreach float = [LibraryType<f32, "sf">, LibraryType<f64, "df">] in {
  defvar type = float.Type;
  defvar equal = ByName<"F2_" # float.Letters # "cmpeq">.op;
  defvar greater = ByName<"F2_" # float.Letters # "cmpgt">.op;
  defvar at_least = ByName<"F2_" # float.Letters # "cmpge">.op;
  defvar unordered = ByName<"F2_" # float.Letters # "cmpuo">.op;
  def : OfTwo<type, setoeq, equal>;
  def : OfTwo<type, setuo, unordered>;
  def : Pat<(setolt type:$a, $b), (greater $b, $a)>;
  def : Pat<(setole type:$a, $b), (at_least $b, $a)>;

  foreach integer = [LibraryType<i32, "w">, LibraryType<i64, "d">] in foreach u = ["", "u"] in {
    defvar whole = integer.Type;
    defvar sign = !if(!empty(u), "s", "u");
    defvar to_float = ByName<"F2_conv_" # u # integer.Letters # "2" # float.Letters>.op;
    defvar to_integer = ByName<"F2_conv_" # float.Letters # "2" # u # integer.Letters # "_chop">.op;
    def : Pat<(type (!cast<SDNode>(sign # "int_to_fp") whole:$a)), (to_float $a)>;
    def : Pat<(whole (!cast<SDNode>("fp_to_" # sign # "int") type:$a)), (to_integer $a)>;
  }
}
