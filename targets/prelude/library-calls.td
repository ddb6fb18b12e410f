// The functions of compiler-rt, libgcc and the C library that stand in for missing instructions.
// An `Expand` of a description's own comes before these, so it can give a function another name.

class LibraryCall<dag from, dag to> : Expand<from, to> { let Cost = 1; }

// A type's letters in the names of those functions, and the end of its names in math.h.
class LibraryType<ValueType type, string letters, string suffix = ""> {
  ValueType Type = type;
  string Letters = letters;
  string Suffix = suffix;
}
defvar LibraryIntegers = [LibraryType<i32, "si">, LibraryType<i64, "di">];
defvar LibraryFloats   = [LibraryType<f32, "sf", "f">, LibraryType<f64, "df">, LibraryType<f128, "tf", "l">];

class Called<SDNode op, string name> { SDNode Op = op; string Name = name; }

foreach integer = LibraryIntegers # [LibraryType<i16, "hi">, LibraryType<i128, "ti">] in
  foreach f = [Called<udiv, "udiv">, Called<sdiv, "div">, Called<urem, "umod">, Called<srem, "mod">, Called<mul, "mul">] in {
    defvar op = f.Op;
    def : LibraryCall<(op integer.Type:$a, $b), (library_call "__" # f.Name # integer.Letters # "3", $a, $b)>;
  }

// For `check`: what those functions return.
class LibraryResult<string name, dag value> : Definition<(library_call $name, $a, $b), value, [(seteq $name, name)]>;
foreach x = ["hi", "si", "di", "ti"] in {
  def : LibraryResult<"__udiv" # x # "3", (udiv $a, $b)>;
  def : LibraryResult<"__umod" # x # "3", (urem $a, $b)>;
  def : LibraryResult<"__div" # x # "3",  (sdiv $a, $b)>;
  def : LibraryResult<"__mod" # x # "3",  (srem $a, $b)>;
  def : LibraryResult<"__mul" # x # "3",  (mul $a, $b)>;
}

foreach float = LibraryFloats in {
  defvar type = float.Type;
  defvar x = float.Letters;
  foreach f = [Called<fadd, "add">, Called<fsub, "sub">, Called<fmul, "mul">, Called<fdiv, "div">] in {
    defvar op = f.Op;
    def : LibraryCall<(op type:$a, $b), (library_call "__" # f.Name # x # "3", $a, $b)>;
  }

  def : LibraryCall<(setoeq type:$a, $b), (seteq (library_int "__eq" # x # "2", $a, $b), 0)>;
  def : LibraryCall<(setolt type:$a, $b), (setlt (library_int "__lt" # x # "2", $a, $b), 0)>;
  def : LibraryCall<(setole type:$a, $b), (setle (library_int "__le" # x # "2", $a, $b), 0)>;
  def : LibraryCall<(setuo type:$a, $b),  (setne (library_int "__unord" # x # "2", $a, $b), 0)>;

  foreach integer = LibraryIntegers in {
    defvar whole = integer.Type;
    defvar n = integer.Letters;
    def : LibraryCall<(whole (fp_to_sint type:$a)), (library_call "__fix" # x # n, $a)>;
    def : LibraryCall<(whole (fp_to_uint type:$a)), (library_call "__fixuns" # x # n, $a)>;
    def : LibraryCall<(type (sint_to_fp whole:$a)), (library_call "__float" # n # x, $a)>;
    def : LibraryCall<(type (uint_to_fp whole:$a)), (library_call "__floatun" # n # x, $a)>;
    foreach name = RoundingFunctions in {
      defvar op = !cast<SDNode>(name);
      def : LibraryCall<(whole (op type:$a)), (library_call name # float.Suffix, $a)>;
    }
  }

  foreach f = [Called<fsqrt, "sqrt">, Called<ffloor, "floor">, Called<fceil, "ceil">, Called<ftrunc, "trunc">,
               Called<fround, "round">, Called<froundeven, "rint">] #
              !foreach(name, ElementaryFunctions, Called<!cast<SDNode>("f" # name), name>) in {
    defvar op = f.Op;
    def : LibraryCall<(op type:$a), (library_call f.Name # float.Suffix, $a)>;
  }
  foreach f = [Called<frem, "fmod">, Called<fminnum, "fmin">, Called<fmaxnum, "fmax">, Called<fpow, "pow">,
               Called<fatan2, "atan2">] in {
    defvar op = f.Op;
    def : LibraryCall<(op type:$a, $b), (library_call f.Name # float.Suffix, $a, $b)>;
  }
  foreach count = [i16, i32] in {
    def : LibraryCall<(fpowi type:$a, count:$b), (library_call "__powi" # x # "2", $a, $b)>;
    def : LibraryCall<(fldexp type:$a, count:$b), (library_call "ldexp" # float.Suffix, $a, $b)>;
  }
  def : LibraryCall<(fma type:$a, $b, $c), (library_call "fma" # float.Suffix, $a, $b, $c)>;
}

defvar EveryFloat = [LibraryType<f16, "hf">] # LibraryFloats;
foreach i = 0...2 in foreach j = !range(!add(i, 1), 4) in {
  defvar narrow = EveryFloat[i];
  defvar wide = EveryFloat[j];
  defvar narrowType = narrow.Type;
  defvar wideType = wide.Type;
  def : LibraryCall<(narrowType (fpconvert wideType:$a)), (library_call "__trunc" # wide.Letters # narrow.Letters # "2", $a)>;
  if !or(i, !eq(j, 1)) then
    def : LibraryCall<(wideType (fpconvert narrowType:$a)), (library_call "__extend" # narrow.Letters # wide.Letters # "2", $a)>;
}
