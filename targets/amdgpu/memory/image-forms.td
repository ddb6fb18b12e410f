// The forms that a row of image.td stands for: one with its address in a run of registers, and some with a list.

// What an instruction does with its data, and whether it has a sampler and 16-bit components.
class ImageUse<Operand data, Transfer moves, bit sampler, bit halves, Format last = !if(sampler, VSAMPLE, VIMAGE)> {
  defvar asSampler = !eq(last, VSAMPLE);
  dag Results = !if(moves.Stored, (outs), (outs data:$vdata));
  dag Sources = !con(!if(moves.Stored, (ins data:$vdata), (ins)), (ins SBase256:$srsrc),
                     !if(sampler, (ins SBase128:$ssamp), (ins)));
  Signature Modifiers = MemorySignature<(outs), (ins), !con(
      (ins Modifier<"dmask:", Hex<4>>:$dmask, Dim:$dim, Before12Unless<asSampler, "unorm">:$unorm), moves.Modifiers,
      (ins R128:$r128, A16:$a16, Tfe:$tfe, Before12Unless<asSampler, "lwe">:$lwe, Array:$da),
      !if(halves, (ins D16:$d16), (ins)), (ins Acc:$acc))>;
  string Text = ", $srsrc" # !if(sampler, ", $ssamp", "") # Modifiers.Text;
  list<Effect> Effects = InPlace<moves>.Effects;
  bit HasSampler = sampler;
  Format Last = last;
  int Places = !if(asSampler, 4, 5);
}
def ReadTexels    : ImageUse<Components, Get<1>, false, true>;
def ReadPacked    : ImageUse<Components, Get<1>, false, false>;
def WriteTexels   : ImageUse<Components, Put<1>, false, true>;
def WritePacked   : ImageUse<Components, Put<1>, false, false>;
def UpdateTexel   : ImageUse<AtomicTexel, Update<1>, false, false>;
def ExchangeTexel : ImageUse<ComparedTexel, Exchange<1>, false, false>;
def Sample        : ImageUse<Components, Get<1>, true, true>;
def SampleLevel   : ImageUse<Components, Get<1>, true, false> { let Effects = []; }
def ReadSizes     : ImageUse<Components, Get<1>, false, false> { let Effects = []; }
def Gather        : ImageUse<FourTexels, Get<1>, true, true>;
def ReadSamples   : ImageUse<FourTexels, Get<1>, false, true, VSAMPLE>;

class ImageVariant<ImageUse use, string text, dag address, list<Format> formats, int priority = 0, string lead = " ",
                   string suffix = "">
    : MemoryVariant<Signature<lead # "$vdata, " # text # use.Text, use.Results,
                              !con(address, use.Sources, use.Modifiers.Inputs)>,
                    formats, Always, priority, [], suffix>;
class ListVariant<ImageUse use, AddressList places, Format format, string suffix = "_NSA"> {
  defvar lead = !if(!and(use.HasSampler, !ne(format, VSAMPLE)), "  ", " ");  // As LLVM prints it.
  defvar first = !ne(format, use.Last);  // Or the sequential form would take [v0, v1] as v[0:1].
  list<Variant> IfUsed = !if(places.IsUsed, [ImageVariant<use, places.Text, places.Operands, [format], first, lead,
                                                          suffix>],
                             []<Variant>);
}
class ImageVariants<ImageUse use, ImageAddress address> {
  MemoryVariant Sequential = ImageVariant<use, "$vaddr0", (ins SequentialAddress<address>:$vaddr0), SequentialFormats>;
  list<Variant> Others =
      ListVariant<use, AddressList<address, 2, 5, 5>, NSA1_gfx10>.IfUsed
    # ListVariant<use, AddressList<address, 6, 9, 9>, NSA2_gfx10, "_NSA2">.IfUsed
    # ListVariant<use, AddressList<address, 10, 12, 12>, NSA3_gfx10, "_NSA3">.IfUsed
    # ListVariant<use, AddressList<address, 2, 12, 5>, NSA_gfx11>.IfUsed
    # ListVariant<use, AddressList<address, 2, 12, use.Places>, use.Last>.IfUsed
    # !if(!empty(!filter(n, address.Words, !eq(n, 1))), []<Variant>,
          [ImageVariant<use, "$vaddr0", (ins AddressRun<address, 1>:$vaddr0), [use.Last], 1>]);
}
class MIMG<ImageUse use, ImageAddress address, list<int> opcodes, Requires where = Always>
    : MemoryRow<ImageVariants<use, address>.Sequential, ImageVariants<use, address>.Others, opcodes, where> {
  let Effects = use.Effects;
}

// Ray tracing has fixed modifiers. Its list names the node, the ray's extent, origin, direction and inverse direction.
class RayVariant<int result, string text, dag address, bit a16, list<Format> formats>
    : MemoryVariant<Signature<" $vdata, " # text # ", $srsrc" # !if(a16, " a16", ""), (outs Vectors<result>.Run:$vdata),
                              !con(address, (ins SBase128:$srsrc, 15:$dmask, 1:$unorm, 1:$r128, a16:$a16))>, formats> {
  let RecordSuffix = !if(!eq(text, "$vaddr0"), "", "_NSA") # !if(a16, "_A16", "");
  let AsmAliases = !if(a16, WithComma<AsmString, " a16">.Texts, [AsmString # " noa16"]);
}
class RayList<int result, list<int> runs, bit a16, list<Format> formats>
    : RayVariant<result, "[" # !interleave(!foreach(name, AddressFields<!range(runs)>.Names, "$" # name), ", ") # "]",
                 !dag(ins, !foreach(n, runs, Vectors<n>.Run), AddressFields<!range(runs)>.Names), a16, formats>;
class RayRun<int words, bit a16>
    : RayVariant<4, "$vaddr0", (ins Vectors<words>.Run:$vaddr0), a16, [MIMG_gfx10, MIMG_gfx11]>;
class Ray<int node, list<int> opcodes>
    : MemoryRow<RayRun<!add(node, 10), false>,
                [RayRun<!add(node, 7), true>,
                 RayList<4, !listsplat(1, !add(node, 10)), false, [NSA3_gfx10]>,
                 RayList<4, !listsplat(1, !add(node, 7)), true, [NSA2_gfx10]>,
                 RayList<4, [node, 1, 3, 3, 3], false, [NSA_gfx11, VIMAGE]>,
                 RayList<4, [node, 1, 3, 3], true, [NSA_gfx11, VIMAGE]>], opcodes, From<RayTracing>>,
      Does<[ReadsMemory]> {
  let AsmAliases = [AsmString # " noa16"];
}
class WideRay<int last, list<int> opcodes>
    : MemoryRow<RayList<10, [2, 2, 3, 3, last], false, [VIMAGE]>, [], opcodes, Always>,
      Does<[ReadsMemory, Writes<(outs $vaddr2, $vaddr3)>]>;  // The ray is moved into an instance's space.
