// The modifiers that tell the caches how to treat an access.

def Glc         : Switch<"glc">, Between<GFX8, GFX11>;
def Dlc         : Switch<"dlc">, Between<GFX10, GFX11>;
def NonVolatile : Switch<"nv">, From<GFX12_5>;
def ScaleOffset : Switch<"scale_offset">, From<GFX12_5>;

// GFX12 has a temporal hint and a scope instead of glc and dlc. They are one operand, because the name of hint 3
// depends on the scope.
def RegularHint : Names<[Name<"TH_LOAD_RT", 0>, Name<"TH_DEFAULT", 0>]>;
class LoadHint<string last> : OneOf<[Enum<["", "TH_LOAD_NT", "TH_LOAD_HT", last]>, Unprinted<RegularHint>]>;
def NearHint   : LoadHint<"TH_LOAD_LU">;
def SystemHint : LoadHint<"TH_LOAD_BYPASS">;
def NearScope   : OrNumber<Enum<["SCOPE_CU", "SCOPE_SE", "SCOPE_DEV"]>, 0, 2>;
def SystemScope : OrNumber<Names<[Name<"SCOPE_SYS", 3>]>, 3, 3>;

class PolicySpelling<string text, dag operands> : Compound<text, operands> {
  bits<2> scope;  bits<3> th;

  let MeaningTag = "";
  let Value<1-0> = scope;
  let Value<4-2> = th;
  let Separators = [" ", ","];
}
class Policy<Operand near, Operand system> : Optional<OneOf<[
  PolicySpelling<"th:$th scope:$scope", (ins system:$th, SystemScope:$scope)>,
  Unprinted<PolicySpelling<"th:$th, scope:$scope", (ins system:$th, SystemScope:$scope)>>,
  Unprinted<PolicySpelling<"scope:$scope, th:$th", (ins system:$th, SystemScope:$scope)>>,
  PolicySpelling<"scope:$scope$th", (ins Modifier<"th:", system>:$th, SystemScope:$scope)>,
  PolicySpelling<"$th$scope", (ins Modifier<"th:", near>:$th, Modifier<"scope:", NearScope>:$scope)>]>>, From<GFX12>;
def LoadPolicy : Policy<NearHint, SystemHint>;
