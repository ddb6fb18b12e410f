// The modifiers that tell the caches how to treat an access.

def Glc         : Switch<"glc">, Between<GFX8, GFX11>;
def Dlc         : Switch<"dlc">, Between<GFX10, GFX11>;
def NonVolatile : Switch<"nv">, From<GFX12_5>;
def ScaleOffset : Switch<"scale_offset">, From<GFX12_5>;

// Those of vector memory. gfx942 has other names for the same bits.
class CacheBit<string word, string onGfx942> : Optional<ChangedAt<GFX942, SwitchWords<word>, SwitchWords<onGfx942>>>;
def Coherent   : CacheBit<"glc", "sc0">, UpTo<GFX11>;
def Streaming  : CacheBit<"slc", "nt">, UpTo<GFX11>;
def SystemWide : CacheBit<"scc", "sc1">, From<GFX90A>;

// GFX12 has a temporal hint and a scope instead of glc and dlc. They are one operand, because the name of hint 3
// depends on the scope.
class Hints<string kind, list<string> names>
    : OneOf<[Enum<!foreach(name, names, !if(!empty(name), "", "TH_" # kind # "_" # name))>,
             Unprinted<Names<[Name<"TH_" # kind # "_RT", 0>, Name<"TH_DEFAULT", 0>]>>]>;
def NearHint    : Hints<"LOAD", ["", "NT", "HT", "LU"]>;
def SystemHint  : Hints<"LOAD", ["", "NT", "HT", "BYPASS"]>;
def NearScope   : OrNumber<Enum<["SCOPE_CU", "SCOPE_SE", "SCOPE_DEV"]>, 0, 2>;
def SystemScope : OrNumber<Names<[Name<"SCOPE_SYS", 3>]>, 3, 3>;

class PolicySpelling<string text, dag operands> : Compound<text, operands> {
  bits<2> scope;  bits<3> th;

  let MeaningTag = "";
  let Value<1-0> = scope;
  let Value<4-2> = th;
  let Separators = [" ", ","];
}
// `system` has the hints at the system's scope, and `near` those at the others.
class Policy<Operand near, Operand system> : Optional<OneOf<[
  PolicySpelling<"th:$th scope:$scope", (ins system:$th, SystemScope:$scope)>,
  Unprinted<PolicySpelling<"th:$th, scope:$scope", (ins system:$th, SystemScope:$scope)>>,
  Unprinted<PolicySpelling<"scope:$scope, th:$th", (ins system:$th, SystemScope:$scope)>>,
  PolicySpelling<"scope:$scope$th", (ins Modifier<"th:", system>:$th, SystemScope:$scope)>,
  PolicySpelling<"$th$scope", (ins Modifier<"th:", near>:$th, Modifier<"scope:", NearScope>:$scope)>]>>, From<GFX12>;

// Scalar loads have the first four of the vector loads' hints.
def LoadPolicy       : Policy<NearHint, SystemHint>;
def VectorLoadPolicy : Policy<Hints<"LOAD", ["", "NT", "HT", "LU",     "NT_RT", "RT_NT", "NT_HT"]>,
                              Hints<"LOAD", ["", "NT", "HT", "BYPASS", "NT_RT", "RT_NT", "NT_HT"]>>;
def StorePolicy      : Policy<Hints<"STORE", ["", "NT", "HT", "WB",     "NT_RT", "RT_NT", "NT_HT", "NT_WB"]>,
                              Hints<"STORE", ["", "NT", "HT", "BYPASS", "NT_RT", "RT_NT", "NT_HT", "NT_WB"]>>;
def AtomicHint : OneOf<[Hints<"ATOMIC", ["", "RETURN", "NT", "NT_RETURN", "CASCADE_RT", "", "CASCADE_NT"]>,
                        Unprinted<Names<[Name<"TH_ATOMIC_RT_RETURN", 1>]>>]>;
def AtomicPolicy : Policy<AtomicHint, AtomicHint>;
