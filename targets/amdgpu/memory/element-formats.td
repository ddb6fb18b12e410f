// The `format:` of a typed buffer instruction: a number, or names in square brackets.

// Up to GFX9 the sizes of an element's components and their kind of number are apart, and either may be left out.
def ComponentSizes : Enum<!foreach(sizes, [
  "INVALID", "8", "16", "8_8", "32", "16_16", "10_11_11", "11_11_10", "10_10_10_2", "2_10_10_10", "8_8_8_8", "32_32",
  "16_16_16_16", "32_32_32", "32_32_32_32", "RESERVED_15"], "BUF_DATA_FORMAT_" # sizes)>;
defvar IntegerKinds = ["UINT", "SINT"];
defvar FixedKinds    = ["UNORM", "SNORM", "USCALED", "SSCALED"] # IntegerKinds;
defvar WideKinds     = IntegerKinds # ["FLOAT"];
defvar AnyKind  = FixedKinds # ["FLOAT"];
class NumberKinds<string sixth> : Enum<!foreach(kind, FixedKinds # [sixth, "FLOAT"], "BUF_NUM_FORMAT_" # kind)>;
def ComponentKind : ChangedAt<GFX8, NumberKinds<"SNORM_OGL">, NumberKinds<"RESERVED_6">>;

class SplitFormat<string text, dag operands> : Compound<"[" # text # "]", operands>, UpTo<GFX9> {
  bits<4> sizes;  bits<3> kind;
  let Value<6-0> = {kind, sizes};
}
defvar SplitFormats = [SplitFormat<"$sizes", (ins ComponentSizes:$sizes, 0:$kind)>,
                       SplitFormat<"$kind", (ins 1:$sizes, ComponentKind:$kind)>,
                       SplitFormat<"$sizes,$kind", (ins ComponentSizes:$sizes, ComponentKind:$kind)>,
                       SplitFormat<"$kind,$sizes", (ins ComponentSizes:$sizes, ComponentKind:$kind)>];

// From GFX10 the pairs that exist are numbered. GFX11 drops some.
class FormatNames<string sizes, list<string> kinds> {
  list<list<string>> Pairs = !foreach(kind, kinds, [sizes, kind]);
}

// The names of the two parts are still read, and the 8-bit size or UNORM may be left out.
class UnifiedName<list<string> pair, int number> : Name<"BUF_FMT_" # pair[0] # "_" # pair[1], number> {
  defvar sizes = "BUF_DATA_FORMAT_" # pair[0];
  defvar kind = "BUF_NUM_FORMAT_" # pair[1];
  let AltNames = !listflatten(!foreach(comma, [",", ", "], [sizes # comma # kind, kind # comma # sizes]))
               # !if(!eq(pair[1], "UNORM"), [sizes], []<string>) # !if(!eq(pair[0], "8"), [kind], []<string>);
}
def InvalidFormat : Name<"BUF_FMT_INVALID", 0> { let AltNames = ["BUF_DATA_FORMAT_INVALID"]; }
class NumberedFormats<list<list<string>> pairs>
    : Names<[InvalidFormat] # !foreach(i, !range(pairs), UnifiedName<pairs[i], !add(i, 1)>)>;
class UnifiedFormats<list<string> packed, list<string> tens> : Wrapped<"[$value]", NumberedFormats<
  !listflatten(!foreach(each, [
    FormatNames<"8", FixedKinds>,          FormatNames<"16", AnyKind>,         FormatNames<"8_8", FixedKinds>,
    FormatNames<"32", WideKinds>,          FormatNames<"16_16", AnyKind>,      FormatNames<"10_11_11", packed>,
    FormatNames<"11_11_10", packed>,       FormatNames<"10_10_10_2", tens>,    FormatNames<"2_10_10_10", FixedKinds>,
    FormatNames<"8_8_8_8", FixedKinds>,    FormatNames<"32_32", WideKinds>,    FormatNames<"16_16_16_16", AnyKind>,
    FormatNames<"32_32_32", WideKinds>,    FormatNames<"32_32_32_32", WideKinds>], each.Pairs))>>;
def Formats_GFX10 : UnifiedFormats<AnyKind, FixedKinds>, Only<GFX10>;
def Formats_GFX11 : UnifiedFormats<["FLOAT"], ["UNORM", "SNORM"] # IntegerKinds>, From<GFX11>;

// An older spelling gives the two parts as numbers.
def NumberedParts : Compound<"$dfmt$nfmt", (ins Modifier<"dfmt:", U4, 1>:$dfmt, Modifier<"nfmt:", U3>:$nfmt)>, UpTo<GFX9> {
  bits<4> dfmt;  bits<3> nfmt;
  let Value<6-0> = {nfmt, dfmt};
  let Separators = [" ", ","];
  let Printed = false;
}
def FormatValue : OneOf<SplitFormats # [Formats_GFX10, Formats_GFX11, Unsigned<7>]>;
def ElementFormat : Optional<OneOf<[Wrapped<"format:$value", FormatValue>, NumberedParts]>, 1>;
