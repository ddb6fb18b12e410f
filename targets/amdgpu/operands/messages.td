// The operand of s_sendmsg. Up to GFX10 a message may have an operation and a stream. Later it is eight bits alone.

class Msg<string name, int id, Requires where = Always> : Name<"MSG_" # name, id>, Requires<where.Predicates>;

def SimpleMessages : Names<[
  Msg<"INTERRUPT",                       1>,
  Msg<"HS_TESSFACTOR",                   2, From<GFX11>>,
  Msg<"DEALLOC_VGPRS",                   3, From<GFX11>>,
  Msg<"SAVEWAVE",                        4, Between<GFX8, GFX10>>,
  Msg<"STALL_WAVE_GEN",                  5, Between<GFX9, GFX11>>,
  Msg<"HALT_WAVES",                      6, Between<GFX9, GFX11>>,
  Msg<"ORDERED_PS_DONE",                 7, Between<GFX9, GFX10>>,
  Msg<"EARLY_PRIM_DEALLOC",              8, Between<GFX9, GFX10>>,
  Msg<"GS_ALLOC_REQ",                    9, From<GFX9>>,
  Msg<"GET_DOORBELL",                   10, Between<GFX9, GFX10>>,
  Msg<"SAVEWAVE_HAS_TDM",               10, From<GFX12_5>>,
  Msg<"GET_DDID",                       11, Only<GFX10>>,
  Msg<"RTN_GET_DOORBELL",              128, From<GFX11>>,
  Msg<"RTN_GET_DDID",                  129, From<GFX11>>,
  Msg<"RTN_GET_TMA",                   130, From<GFX11>>,
  Msg<"RTN_GET_REALTIME",              131, From<GFX11>>,
  Msg<"RTN_SAVE_WAVE",                 132, From<GFX11>>,
  Msg<"RTN_GET_TBA",                   133, From<GFX11>>,
  Msg<"RTN_GET_TBA_TO_PC",             134, From<GFX11>>,
  Msg<"RTN_GET_SE_AID_ID",             135, From<GFX12>>,
  Msg<"RTN_GET_CLUSTER_BARRIER_STATE", 136, From<GFX12_5>>,
]>;
def SimpleMessage : Wrapped<"sendmsg($value)", SimpleMessages>;

//=== Up to GFX10 ===

def GsMessage : OrNumber<Names<[Msg<"GS", 2>, Msg<"GS_DONE", 3>]>, 2, 3>;
def GsDone    : OrNumber<Names<[Msg<"GS_DONE", 3>]>, 3, 3>;
def SysMsg    : OrNumber<Names<[Msg<"SYSMSG", 15>]>, 15, 15>;

def GsNop : OrNumber<Enum<["GS_OP_NOP"]>, 0, 0>;
def GsOp  : OrNumber<Enum<["", "GS_OP_CUT", "GS_OP_EMIT", "GS_OP_EMIT_CUT"]>, 1, 3>;
def HostTrapAck : Name<"SYSMSG_OP_HOST_TRAP_ACK", 3>, UpTo<GFX8>;
def SysOp : OrNumber<Names<[Name<"SYSMSG_OP_ECC_ERR_INTERRUPT", 1>, Name<"SYSMSG_OP_REG_RD", 2>, HostTrapAck,
                            Name<"SYSMSG_OP_TTRACE_PC", 4>]>, 1, 4>;

class MessageSpelling<string text, dag operands, bit printed = true> : Compound<"sendmsg(" # text # ")", operands> {
  bits<4> id;  bits<3> op;  bits<2> stream;

  let Value<3-0> = id;
  let Value<6-4> = op;
  let Value<9-8> = stream;
  let Printed = printed;
}
def GsDoneMessage   : MessageSpelling<"$id, $op",          (ins GsDone:$id, GsNop:$op, 0:$stream)>;
def StreamMessage   : MessageSpelling<"$id, $op, $stream", (ins GsMessage:$id, GsOp:$op, U2:$stream)>;
def Stream0Message  : MessageSpelling<"$id, $op",          (ins GsMessage:$id, GsOp:$op, 0:$stream), false>;
def SystemMessage   : MessageSpelling<"$id, $op",          (ins SysMsg:$id, SysOp:$op, 0:$stream)>;
def NumberedMessage : MessageSpelling<"$id, $op, $stream", (ins U4:$id, U3:$op, U2:$stream)>;
def NumberedIdOp    : MessageSpelling<"$id, $op",          (ins U4:$id, U3:$op, 0:$stream), false>;
def NumberedId      : MessageSpelling<"$id",               (ins U4:$id, 0:$op, 0:$stream), false>;

def Message_GFX6 : OneOf<[SimpleMessage, GsDoneMessage, StreamMessage, Stream0Message, SystemMessage,
                          NumberedMessage, NumberedIdOp, NumberedId]>, UpTo<GFX10>;

//=== From GFX11 ===

def Message_GFX11 : OneOf<[SimpleMessage, Wrapped<"sendmsg($value, 0, 0)", U8>,
                           Unprinted<Wrapped<"sendmsg($value, 0)", U8>>,
                           Unprinted<Wrapped<"sendmsg($value)", U8>>]>, From<GFX11>;

def Message        : OneOf<[Message_GFX6, Message_GFX11, U16]>;
def RequestMessage : OneOf<[Message_GFX11, U8]>;
