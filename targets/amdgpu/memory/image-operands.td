// The operands of image instructions. Modifiers decide how many registers the data and the address take.

class BitOf<int number, int index> { int Value = !and(!srl(number, index), 1); }
class HalfOf<int count> { int Value = !div(!add(count, 1), 2); }

// The data is a register for each bit of dmask, or for every two with d16, and one more with tfe. `counts` has the
// components for each dmask, or 0 where it is not allowed.
class DataWords<list<int> counts, bit packs> : Lookup<(ins 4:$dmask, 1:$d16, 1:$tfe, 1:$acc)> {
  let Table = !listflatten(!foreach(mode, !range(8), !foreach(count, counts, !if(!eq(count, 0), -1,
      !add(!if(!and(packs, BitOf<mode, 0>.Value), HalfOf<count>.Value, count), BitOf<mode, 1>.Value, -1,
           !mul(5, BitOf<mode, 2>.Value))))));
}
defvar DataRuns = !foreach(n, !range(1, 6), Vectors<n>.Run) # !foreach(n, !range(1, 5), Accumulators<n>.Run);
class ImageData<list<int> counts>
    : ChangedAt<PackedD16, Choice<DataWords<counts, false>, DataRuns>, Choice<DataWords<counts, true>, DataRuns>>;
//                              dmask: 0  1  2  3  4  5  6  7  8  9  a  b  c  d  e  f
def Components    : ImageData<[1, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]>;
def FourTexels    : ImageData<[0, 4, 4, 0, 4, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0]>;
def AtomicTexel   : ImageData<[0, 1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]>;
def ComparedTexel : ImageData<[0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 4]>;

// The shapes of image, with the number of coordinates and of axes that have a slope.
class Dimensions<string name, int number, int coordinates, int axes> : Name<"SQ_RSRC_IMG_" # name, number> {
  let AltNames = [name];
  int Coordinates = coordinates;
  int Axes = axes;
}
defvar Shapes = [Dimensions<"1D", 0, 1, 1>,      Dimensions<"2D", 1, 2, 2>,       Dimensions<"3D", 2, 3, 3>,
                 Dimensions<"CUBE", 3, 3, 2>,    Dimensions<"1D_ARRAY", 4, 2, 1>, Dimensions<"2D_ARRAY", 5, 3, 2>,
                 Dimensions<"2D_MSAA", 6, 3, 2>, Dimensions<"2D_MSAA_ARRAY", 7, 4, 2>];

// An address's words for each dim without a16 and then with it, or -1. Before GFX10 no bits tell its length.
class ImageAddress<list<int> words, int fewest> {
  list<int> Words = words;
  int Fewest = fewest;
  int Most = !foldl(0, words, most, n, !if(!gt(n, most), n, most));
}

// `extra` counts the offset, bias and comparison that come first. Two slopes for each axis follow, of `slopeBits` bits,
// then the coordinates, and last a level or a clamp.
class ShapeWords<Dimensions shape, bit a16, int extra, int slopeBits, bit level> {
  defvar last = !add(shape.Coordinates, level);
  int Value = !add(extra, !if(a16, HalfOf<last>.Value, last),
                   !mul(2, !cond(!eq(slopeBits, 32): shape.Axes, !eq(slopeBits, 16): HalfOf<shape.Axes>.Value,
                                 true: 0)));
}
class Coordinates<int extra, int slopeBits, bit level>
    : ImageAddress<!listflatten(!foreach(a16, [0, 1],
                                         !foreach(shape, Shapes,
                                                  ShapeWords<shape, a16, extra, slopeBits, level>.Value))),
                   !add(extra, !if(slopeBits, 2, 1))>;
def Texel       : Coordinates<0, 0, false>;
def MipTexel    : Coordinates<0, 0, true>;
def MipLevel    : ImageAddress<!listsplat(1, 16), 1>;
def TexelSample : ImageAddress<[-1, -1, -1, -1, -1, -1, 3, 4, -1, -1, -1, -1, -1, -1, 2, 2], 1>;

// The address's words, where they are from `first` to `last`.
class AddressWords<ImageAddress address, int first, int last>
    : Lookup<(ins 3:$dim, 1:$a16), !foreach(n, address.Words, !if(!and(!ge(n, first), !le(n, last)), n, -1))>;
defvar AddressRuns = [VReg32] # !foreach(n, !range(1, !add(MostAddresses, 1)), Vectors<n>.Run);
class AddressRun<ImageAddress address, int last> : Choice<AddressWords<address, 1, last>, AddressRuns>;
class AnyLength<ImageAddress address>
    : OneOf<!foreach(n, !range(address.Fewest, !add(!if(!lt(address.Most, 4), 4, address.Most), 1)), Vectors<n>.Run)
            # !if(!gt(address.Most, 4), [VReg256], []<Operand>)>;
class SequentialAddress<ImageAddress address>
    : ChangedAt<GFX10, AnyLength<address>, AddressRun<address, MostAddresses>>;

// A list of `first` to `last` words in `slots` places. The last place holds all the words that remain.
class Further<int words> : Wrapped<", $value", Vectors<words>.Run> { let MeaningTag = ""; }
class Place<int index, int slots> {
  list<Operand> ByWords = !foreach(n, !range(!add(MostAddresses, 1)),
      !cond(!le(n, index): Omitted, !eq(!add(index, 1), slots): Further<!sub(n, index)>, true: Further<1>));
}
class AddressList<ImageAddress address, int first, int last, int slots> {
  defvar words = AddressWords<address, first, last>;
  defvar used = !range(1, !if(!lt(address.Most, slots), address.Most, slots));
  bit IsUsed = !not(!empty(!filter(n, words.Table, !gt(n, 0))));
  string Text = "[$vaddr0" # !interleave(!foreach(i, used, "${vaddr" # i # "}"), "") # "]";
  dag Operands = !con((ins Choice<words, !listsplat(VReg32, !add(MostAddresses, 1))>:$vaddr0),
                      !dag(ins, !foreach(i, used, !if(!lt(!add(i, 1), first), Further<1>,
                                                      Choice<words, Place<i, slots>.ByWords>)),
                           AddressFields<used>.Names));
}

// Modifiers.
def Dim   : Modifier<"dim:", Names<Shapes>>, From<GFX10> { let Mandatory = true; }
def R128  : Switch<"r128">, Requires<[AnyOf<[Not<GFX9>, GFX10]>]>;
def A16   : Switch<"a16">, From<GFX9>;
def D16   : Switch<"d16">, From<GFX8>;
def Array : Switch<"da">, UpTo<GFX9>;
class Before12Unless<bit hasSampler, string word>
    : Switch<word>, Requires<!if(hasSampler, Always, UpTo<GFX11>).Predicates>;
