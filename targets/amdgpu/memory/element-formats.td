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
def ComponentKind : OneOf<[Where<NumberKinds<"SNORM_OGL">, UpTo<GFX7>>, Where<NumberKinds<"RESERVED_6">, From<GFX8>>]>;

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
  list<string> Names = !foreach(kind, kinds, "BUF_FMT_" # sizes # "_" # kind);
}
class UnifiedFormats<list<string> packed, list<string> tens> : Wrapped<"[$value]", Enum<
  ["BUF_FMT_INVALID"] # !listflatten(!foreach(each, [
    FormatNames<"8", FixedKinds>,          FormatNames<"16", AnyKind>,         FormatNames<"8_8", FixedKinds>,
    FormatNames<"32", WideKinds>,          FormatNames<"16_16", AnyKind>,      FormatNames<"10_11_11", packed>,
    FormatNames<"11_11_10", packed>,       FormatNames<"10_10_10_2", tens>,    FormatNames<"2_10_10_10", FixedKinds>,
    FormatNames<"8_8_8_8", FixedKinds>,    FormatNames<"32_32", WideKinds>,    FormatNames<"16_16_16_16", AnyKind>,
    FormatNames<"32_32_32", WideKinds>,    FormatNames<"32_32_32_32", WideKinds>], each.Names))>>;
def Formats_GFX10 : UnifiedFormats<AnyKind, FixedKinds>, Only<GFX10>;
def Formats_GFX11 : UnifiedFormats<["FLOAT"], ["UNORM", "SNORM"] # IntegerKinds>, From<GFX11>;

def ElementFormat : Modifier<"format:", OneOf<SplitFormats # [Formats_GFX10, Formats_GFX11, Unsigned<7>]>, 1>;
