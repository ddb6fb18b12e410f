// HVX shifts, rounding and bit counts.

// Count bits

def V6_vcl0h      : VS<"Vd.uh = vcl0(Vu.uh)",    "0001 1110 0000 0010 PP0u uuuu 111d dddd">;
def V6_vcl0w      : VS<"Vd.uw = vcl0(Vu.uw)",    "0001 1110 0000 0010 PP0u uuuu 101d dddd">;
def V6_vnormamth  : VS<"Vd.h = vnormamt(Vu.h)",  "0001 1110 0000 0011 PP0u uuuu 101d dddd">;
def V6_vnormamtw  : VS<"Vd.w = vnormamt(Vu.w)",  "0001 1110 0000 0011 PP0u uuuu 100d dddd">;
def V6_vpopcounth : VS<"Vd.h = vpopcount(Vu.h)", "0001 1110 0000 0010 PP0u uuuu 110d dddd">;

// Round and saturate

def V6_vroundhb  : VS<"Vd.b = vround(Vu.h,Vv.h):sat",  "0001 1111 011v vvvv PP0u uuuu 110d dddd">;
def V6_vroundhub : VS<"Vd.ub = vround(Vu.h,Vv.h):sat", "0001 1111 011v vvvv PP0u uuuu 111d dddd">;
def V6_vroundwh  : VS<"Vd.h = vround(Vu.w,Vv.w):sat",  "0001 1111 011v vvvv PP0u uuuu 100d dddd">;
def V6_vroundwuh : VS<"Vd.uh = vround(Vu.w,Vv.w):sat", "0001 1111 011v vvvv PP0u uuuu 101d dddd">;
def V6_vsathub   : VA<"Vd.ub = vsat(Vu.h,Vv.h)",       "0001 1111 011v vvvv PP0u uuuu 010d dddd", [ShifterOnV60]>;
def V6_vsatwh    : VA<"Vd.h = vsat(Vu.w,Vv.w)",        "0001 1111 011v vvvv PP0u uuuu 011d dddd", [ShifterOnV60]>;

let Predicates = [V62] in {
  def V6_vrounduhub : VS<"Vd.ub = vround(Vu.uh,Vv.uh):sat", "0001 1111 111v vvvv PP0u uuuu 011d dddd">;
  def V6_vrounduwuh : VS<"Vd.uh = vround(Vu.uw,Vv.uw):sat", "0001 1111 111v vvvv PP0u uuuu 100d dddd">;
  def V6_vsatuwuh   : VA<"Vd.uh = vsat(Vu.uw,Vv.uw)",       "0001 1111 001v vvvv PP0u uuuu 110d dddd">;
}

let Predicates = [V66] in {
  def V6_vsatdw : VA<"Vd.w = vsatdw(Vu.w,Vv.w)", "0001 1101 100v vvvv PP1u uuuu 111d dddd">;
}

// Shift

def V6_vaslh         : VS<"Vd.h = vasl(Vu.h,Rt)",                "0001 1001 100t tttt PP0u uuuu 000d dddd">;
def V6_vaslhv        : VS<"Vd.h = vasl(Vu.h,Vv.h)",              "0001 1111 101v vvvv PP0u uuuu 101d dddd">;
def V6_vaslw         : VS<"Vd.w = vasl(Vu.w,Rt)",                "0001 1001 011t tttt PP0u uuuu 111d dddd">;
def V6_vaslw_acc     : VS<"Vx.w += vasl(Vu.w,Rt)",               "0001 1001 011t tttt PP1u uuuu 010x xxxx">;
def V6_vaslwv        : VS<"Vd.w = vasl(Vu.w,Vv.w)",              "0001 1111 101v vvvv PP0u uuuu 100d dddd">;
def V6_vasrh         : VS<"Vd.h = vasr(Vu.h,Rt)",                "0001 1001 011t tttt PP0u uuuu 110d dddd">;
def V6_vasrhbrndsat  : VS<"Vd.b = vasr(Vu.h,Vv.h,Rt8):rnd:sat",  "0001 1011 vvvv vttt PP1u uuuu 000d dddd">;
def V6_vasrhubrndsat : VS<"Vd.ub = vasr(Vu.h,Vv.h,Rt8):rnd:sat", "0001 1011 vvvv vttt PP0u uuuu 111d dddd">;
def V6_vasrhubsat    : VS<"Vd.ub = vasr(Vu.h,Vv.h,Rt8):sat",     "0001 1011 vvvv vttt PP0u uuuu 110d dddd">;
def V6_vasrhv        : VS<"Vd.h = vasr(Vu.h,Vv.h)",              "0001 1111 101v vvvv PP0u uuuu 011d dddd">;
def V6_vasrw         : VS<"Vd.w = vasr(Vu.w,Rt)",                "0001 1001 011t tttt PP0u uuuu 101d dddd">;
def V6_vasrw_acc     : VS<"Vx.w += vasr(Vu.w,Rt)",               "0001 1001 011t tttt PP1u uuuu 101x xxxx">;
def V6_vasrwh        : VS<"Vd.h = vasr(Vu.w,Vv.w,Rt8)",          "0001 1011 vvvv vttt PP0u uuuu 010d dddd">;
def V6_vasrwhrndsat  : VS<"Vd.h = vasr(Vu.w,Vv.w,Rt8):rnd:sat",  "0001 1011 vvvv vttt PP0u uuuu 100d dddd">;
def V6_vasrwhsat     : VS<"Vd.h = vasr(Vu.w,Vv.w,Rt8):sat",      "0001 1011 vvvv vttt PP0u uuuu 011d dddd">;
def V6_vasrwuhsat    : VS<"Vd.uh = vasr(Vu.w,Vv.w,Rt8):sat",     "0001 1011 vvvv vttt PP0u uuuu 101d dddd">;
def V6_vasrwv        : VS<"Vd.w = vasr(Vu.w,Vv.w)",              "0001 1111 101v vvvv PP0u uuuu 000d dddd">;
def V6_vlsrh         : VS<"Vd.uh = vlsr(Vu.uh,Rt)",              "0001 1001 100t tttt PP0u uuuu 010d dddd">;
def V6_vlsrhv        : VS<"Vd.h = vlsr(Vu.h,Vv.h)",              "0001 1111 101v vvvv PP0u uuuu 010d dddd">;
def V6_vlsrw         : VS<"Vd.uw = vlsr(Vu.uw,Rt)",              "0001 1001 100t tttt PP0u uuuu 001d dddd">;
def V6_vlsrwv        : VS<"Vd.w = vlsr(Vu.w,Vv.w)",              "0001 1111 101v vvvv PP0u uuuu 001d dddd">;

let Predicates = [V62] in {
  def V6_vasrhbsat      : VS<"Vd.b = vasr(Vu.h,Vv.h,Rt8):sat",        "0001 1000 vvvv vttt PP0u uuuu 000d dddd">;
  def V6_vasruwuhrndsat : VS<"Vd.uh = vasr(Vu.uw,Vv.uw,Rt8):rnd:sat", "0001 1000 vvvv vttt PP0u uuuu 001d dddd">;
  def V6_vasrwuhrndsat  : VS<"Vd.uh = vasr(Vu.w,Vv.w,Rt8):rnd:sat",   "0001 1000 vvvv vttt PP0u uuuu 010d dddd">;
  def V6_vlsrb          : VS<"Vd.ub = vlsr(Vu.ub,Rt)",                "0001 1001 100t tttt PP0u uuuu 011d dddd">;
}

let Predicates = [V65] in {
  def V6_vaslh_acc      : VS<"Vx.h += vasl(Vu.h,Rt)",                 "0001 1001 101t tttt PP1u uuuu 101x xxxx">;
  def V6_vasrh_acc      : VS<"Vx.h += vasr(Vu.h,Rt)",                 "0001 1001 100t tttt PP1u uuuu 111x xxxx">;
  def V6_vasruhubrndsat : VS<"Vd.ub = vasr(Vu.uh,Vv.uh,Rt8):rnd:sat", "0001 1000 vvvv vttt PP0u uuuu 111d dddd">;
  def V6_vasruhubsat    : VS<"Vd.ub = vasr(Vu.uh,Vv.uh,Rt8):sat",     "0001 1000 vvvv vttt PP1u uuuu 101d dddd">;
  def V6_vasruwuhsat    : VS<"Vd.uh = vasr(Vu.uw,Vv.uw,Rt8):sat",     "0001 1000 vvvv vttt PP1u uuuu 100d dddd">;
}

let Predicates = [V66] in {
  def V6_vasr_into : VP2<"Vxx.w = vasrinto(Vu.w,Vv.w)", "0001 1010 101v vvvv PP1u uuuu 111x xxxx">;
  def V6_vrotr     : VS <"Vd.uw = vrotr(Vu.uw,Vv.uw)",  "0001 1010 100v vvvv PP1u uuuu 111d dddd">;
}

let Predicates = [V69] in {
  def V6_vasrvuhubrndsat : VS<"Vd.ub = vasr(Vuu.uh,Vv.ub):rnd:sat", "0001 1101 000v vvvv PP0u uuuu 011d dddd">;
  def V6_vasrvuhubsat    : VS<"Vd.ub = vasr(Vuu.uh,Vv.ub):sat",     "0001 1101 000v vvvv PP0u uuuu 010d dddd">;
  def V6_vasrvwuhrndsat  : VS<"Vd.uh = vasr(Vuu.w,Vv.uh):rnd:sat",  "0001 1101 000v vvvv PP0u uuuu 001d dddd">;
  def V6_vasrvwuhsat     : VS<"Vd.uh = vasr(Vuu.w,Vv.uh):sat",      "0001 1101 000v vvvv PP0u uuuu 000d dddd">;
}
