// How the opcode tables work. An instruction is one row, with a column of opcodes for each generation:
//
//                                       GFX6  GFX8  GFX9  GFX10 GFX11 GFX12
//   defm S_MUL_HI_U32 : SOP2<Binary32, [____, ____, 0x2c, 0x35, 0x2d, 0x2d]>;
//
// This makes the instruction S_MUL_HI_U32, named for its oldest mnemonic, and an encoding for each opcode:
// S_MUL_HI_U32_gfx9 and so on. GFX7 shares GFX6's column. A last argument such as From<GFX12_5> narrows a row.
// A vector or vector memory row makes a `Family` instead, which holds all its encodings in one record.

defvar ____ = -1;     // The generation lacks the instruction.
defvar _____ = ____;  // The same, as wide as an opcode of three digits.

class Column<int index, string name, Requires where> : Requires<where.Predicates> {
  int Index = index;
  string Suffix = "_" # name;
}
def Column6  : Column<0, "gfx6",  UpTo<GFX7>>;
def Column8  : Column<1, "gfx8",  Only<GFX8>>;
def Column9  : Column<2, "gfx9",  Only<GFX9>>;
def Column10 : Column<3, "gfx10", Only<GFX10>>;
def Column11 : Column<4, "gfx11", Only<GFX11>>;
def Column12 : Column<5, "gfx12", From<GFX12>>;
defvar AllColumns = [Column6, Column8, Column9, Column10, Column11, Column12];

class SixColumns<list<int> opcodes> {
  assert !eq(!size(opcodes), !size(AllColumns)), "a row has an opcode, or ____, in each of its six columns";
}

// The columns of a row that hold an opcode.
class Filled<list<int> opcodes, list<Column> among = AllColumns> : SixColumns<opcodes> {
  list<Column> Columns = !filter(column, among, !ne(opcodes[column.Index], ____));
}

// For a table whose instructions are all in one column, so that a row gives one opcode.
class OnGFX9<int opcode>  { list<int> Opcodes = [____, ____, opcode, ____, ____, ____]; }
class OnGFX12<int opcode> { list<int> Opcodes = [____, ____, ____, ____, ____, opcode]; }

// How a text refers to each of some operands: $vdst, $src0 and so on.
class NamesOf<dag operands> {
  list<string> Text = !foreach(i, !range(!size(operands)), "$" # !getdagname(operands, i));
}

// The operands of a kind of instruction, and the text that follows its mnemonic.
class Signature<string text, dag outputs, dag inputs> {
  string Text = text;
  dag Outputs = outputs;
  dag Inputs = inputs;
}
def NoOperands : Signature<"", (outs), (ins)>;

// For the tables of patterns and semantics: a part of a mnemonic, and what it computes.
class NamedValue<string name, dag value> { string Name = name; dag Value = value; }

// Whether a signature has an input of this name.
class Has<Signature signature, string name> {
  bit Operand = !not(!empty(!filter(i, !range(!size(signature.Inputs)), !eq(!getdagname(signature.Inputs, i), name))));
}

// What a row makes: its instruction, and the part of each encoding that ties it to the instruction and a column.
class TableRow<string name, Signature signature, Requires where>
    : Instruction<!tolower(name) # signature.Text, signature.Outputs, signature.Inputs>, Requires<where.Predicates>;
class Cell<string name, Column column> : EncodingOf<!cast<Instruction>(name)>, Requires<column.Predicates>;
