// Some of the JVM's instructions: a byte code with no container and no TypeScript, and with its high bytes first.
include "prelude.td"

def : ByteCode { let BigEndian = true; }
def : Processor<"jvm">;

def Local : Unsigned<8>;
def ArrayType : Enum<["", "", "", "", "boolean", "char", "float", "double", "byte", "short", "int", "long"]>, Sized<8>;
def Case : ByteRecord<"$key: $offset", (ascend Signed<32>:$key, Signed<32>:$offset)>;

def IADD     : ByteInstruction<"iadd", (ascend 0x60)>;
def SIPUSH   : ByteInstruction<"sipush $value", (ascend 0x11, Signed<16>:$value)>;
def ILOAD    : ByteInstruction<"iload $local", (ascend 0x15, Local:$local)> { let Priority = 1; }
def ILOAD_W  : ByteInstruction<"iload $local", (ascend 0xc4, 0x15, Unsigned<16>:$local)>;
def NEWARRAY : ByteInstruction<"newarray $type", (ascend 0xbc, ArrayType:$type)>;
def LOOKUP   : ByteInstruction<"lookupswitch {$cases} default $other",
                               (ascend 0xab, Signed<32>:$other, Counted<Case, 32, ", ", 0, 1000>:$cases)>;
