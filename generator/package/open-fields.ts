// The fields of the first release's prelude. A description sets one of these by declaring it again, as TableGen has it.
// The list never grows: a description that declares any later field may have had one of that name first.
const NAMES = `
  AliasOf Aligned Alignment AllIfNone AllowedFindings AltNames Alternatives AlwaysPrinted Arguments AsmAliases
  AsmName AsmString AssemblerCondDag Bank Bias BigEndian BitPattern Bits Byte ByteOrders Check Choices ChooseOne
  ChosenBy CodePadding Comments CommonAlignmentIsExponent Commutes Condition Container Cost Count DecimalUpTo
  DecoderOrder Default Defaults Description DirectSuffixes DropsUnused EarlyClobber EitherSign ElfAbiVersion
  ElfClass ElfFlags ElfFlagsMask ElfMachine ElfOsAbi EncoderBits EncoderOperands Epilogue ExponentBits Export Family
  Features FieldWidth FillsGaps First Flags For FormatName Formats Formula FractionBits Fractions Fragments From
  FromMnemonic Gates HWEncoding HasEffects Hex High IfUniform Implies InOperandList Inner Inst IntegerWidth
  IntrinsicName IsFlag IsInput IsOutput IsPart Item KeptByAttribute Keys Kind LanePerRegister Last Least Length
  Letter LiteralHolderType LiteralMarker LiteralType Low Magic Marker Mask Max MemberList Members Message Method Min
  MnemonicSuffix Mnemonics Module Most Name Names Namespaces Of Offset Only Opcode OpcodeColumn OpcodeOffset Opcodes
  OperandName OperandTypes Operands Optional Origin OtherPrefixes OutOperandList Overlay Owner Parameters Parts
  Pattern PatternToMatch PerThread PointerBits Predicates Prefix Printed Priority Prologue ProtectsSymbol
  Punctuation Quoted RawOperands Reason Record RegisterPrefix Registers Relative Relocations Required Restrictions
  Result ResultType Results Rounds Rules RunAlignment RunLength RunSyntax Scale Scratch Section SectionIndex
  SectionType Selects Separator Separators Shape Signed Size Skipped Slow Spelling SplitsVectors SpreadsRegisters
  Stage Step Suffix Table TargetName Text TextOperands Tied To ToMnemonic TrailingOperands Traits Type TypeName Unit
  Unless Uses Value Values Variants Vendor When Width WordSize value`;

export const OPEN_FIELDS: ReadonlySet<string> = new Set(NAMES.trim().split(/\s+/));
