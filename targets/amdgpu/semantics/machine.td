// A wave's registers and memories.

def Sgprs : State<"s", 106, 32>;
def Vgprs : LaneState<"v", 256, 32>;
def : LaneState<"a", 256, 32>, From<GFX908>;
def : State<"ttmp", 16, 32>;
foreach file = ["vcc", "exec", "flat_scratch", "xnack_mask"] in def : State<file, 2, 32>;
foreach file = ["scc", "mode"] in def : State<file, 1, 32>;
def M0Value : State<"m0", 1, 32>;
def : ZeroRegister<"null", 0>;

def : LaneMask<32, (same EXEC_LO)>, From<Wave32>;
def : LaneMask<64, (same EXEC)>,    From<Wave64>;

def GlobalBytes : Memory<"memory", 64> { let AddressSpaces = [GlobalSpace, ConstantSpace]; }
def LdsBytes    : Memory<"LDS", 32> { let AddressSpaces = [LocalSpace]; }

// A flat address with one of these high words is in LDS, or in the lane's scratch memory.
defvar SharedAperture  = 0x10000;
defvar PrivateAperture = 0x20000;
def : RegisterAlias<"shared_base",   0, (extract (i64 !shl(SharedAperture, 32)), 0)>;
def : RegisterAlias<"shared_limit",  0, (extract (i64 !or(!shl(SharedAperture, 32), 0xffffffff)), 0)>;
def : RegisterAlias<"private_base",  0, (extract (i64 !shl(PrivateAperture, 32)), 0)>;
def : RegisterAlias<"private_limit", 0, (extract (i64 !or(!shl(PrivateAperture, 32), 0xffffffff)), 0)>;

def is_empty_mask : Function<(ops $pair), [
  (cond (on Wave32), (seteq (i32 (element $pair, 0)), 0), (seteq i64:$pair, 0))]>;
def : RegisterAlias<"vccz",  0, (zext (is_empty_mask VCC))>;
def : RegisterAlias<"execz", 0, (zext (is_empty_mask EXEC))>;

// Bits of the mode register. Each kind of float has one for denormal sources, and then one for denormal results.
defvar SingleDenormals = 4;
defvar OtherDenormals  = 6;
defvar ClampsNaN       = 8;
defvar IeeeMode        = 9;
defvar IndexesVgprs    = 27;

def : Machine<i32> {
  let Start = [
    (when (or (not (on GFX9)), (on GFX12_5)), (trap "only GFX9 to GFX12 can run, and not GFX12.5")),
    (set EXEC, (cond (on Wave32), 0xffffffff, -1)),
    (set MODE, 0x3f0),
    // What the launcher needs to know: whether v0 holds all three of a work-item's ids, whether ttmp registers hold
    // the group's, how many vector registers are allotted at once, and the apertures.
    (notify "conventions", (or (on GFX90A), (on GFX11)), (on GFX12), (cond (or (on GFX90A), (on Wave32)), 8, 4),
            SharedAperture, PrivateAperture)];
}
