// How the instructions of the LLVM `Target` record of this name lie in memory, and in what order they are decoded.
class Supplement<string target> {
  string TargetName = target;
  bit BigEndian = false;
  list<list<int>> ByteOrders = [];      // For any other order: the byte of Inst at each address. One list per size.
  list<string> DecoderOrder = [];       // Decoder namespaces that are tried first, in this order.
  list<string> Skipped = [];            // Decoder namespaces that hold no whole instructions of the main stream.
  list<list<string>> ChooseOne = [];    // A processor that has none of a list's features gets the first.
  list<int> SetByEncoder = [];          // Bits of Inst that C++ fills in. `check` does not ask for them.
}
