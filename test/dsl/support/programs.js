// Random well-typed programs, for comparison with llvm-tblgen. `below(n)` supplies the choices.
const TYPES = ["int", "bit", "bits<4>", "string", "list<int>", "list<string>", "dag", "Item"];
const INTEGERS = [
  "0",
  "1",
  "2",
  "7",
  "-1",
  "-9",
  "255",
  "0x80000000",
  "9007199254740993",
  "0x7fffffffffffffff",
  "-9223372036854775808",
];

const PRELUDE = `def op; def other;
class Item<int n> { int N = n; string S = "item" # n; }
def I0 : Item<0>; def I1 : Item<1>; def I2 : Item<2>;
`;

/** In a form, `@type@` is an expression, `%` a new variable of type int, and `@+type@` an expression that may use it. */
const FORMS = {
  int: [
    ...["add", "mul", "and", "or", "xor", "sub"].map((name) => `!${name}(@int@, @int@)`),
    ...["shl", "sra", "srl"].map((name) => `!${name}(@int@, !and(@int@, 63))`),
    "!div(@int@, !add(!and(@int@, 15), 1))",
    "!not(@int@)",
    "!logtwo(!or(!srl(@int@, 1), 1))",
    "!size(@string@)",
    "!size(@list<int>@)",
    "!size(@dag@)",
    "!empty(@list<string>@)",
    "!find(@string@, @string@)",
    "!cast<int>(@bits<4>@)",
    "!add(@bit@, @bits<4>@)",
    "!head(!listconcat(@list<int>@, [3]))",
    "!tail(!listconcat([0, 4, 5], @list<int>@))[!and(@int@, 1)]",
    "!foldl(@int@, @list<int>@, total%, %, !add(total%, @+int@))",
    "@Item@.N",
    "Item<@int@>.N",
    "!getdagarg<int>(!con((op @int@), @dag@), 0)",
  ],
  bit: [
    ...["eq", "ne", "lt", "le", "gt", "ge"].flatMap((name) => [
      `!${name}(@int@, @int@)`,
      `!${name}(@string@, @string@)`,
    ]),
    "!eq(@Item@, @Item@)",
    "!cast<bit>(!and(@int@, 1))",
    '!match(@string@, "^[a-c]+|1$")',
  ],
  "bits<4>": [
    "!cast<bits<4>>(!and(@int@, 15))",
    "{@bit@, @bits<4>@{2-1}, @bit@}",
    "@bits<4>@{0...3}",
    "@bits<4>@{1, 3, 3, 0}",
  ],
  string: [
    "!strconcat(@string@, @string@, @string@)",
    "!cast<string>(@int@)",
    '!strconcat(@string@, "") # !add(@int@, 0)',
    "!toupper(@string@)",
    "!tolower(@string@)",
    '!substr(!strconcat("ab", @string@), !and(@int@, 1), !and(@int@, 7))',
    '!subst("a", @string@, @string@)',
    "!interleave(@list<int>@, @string@)",
    '!interleave(@list<string>@, ",")',
    "@Item@.S",
  ],
  "list<int>": [
    "[@int@, @int@]",
    "!listconcat(@list<int>@, @list<int>@)",
    // llvm-tblgen keeps an element whose value it does not know yet, so here each list is known all at once.
    "!listremove(!range(!and(@int@, 7)), !range(1, !and(@int@, 7), 2))",
    "!listflatten([@list<int>@, @list<int>@])",
    "!listsplat(@int@, !and(@int@, 3))",
    "!range(!and(@int@, 7), !and(@int@, 7), !sub(!and(@int@, 2), 1))",
    "!range(@list<string>@)",
    "!tail(!listconcat([0], @list<int>@))",
    "!foreach(%, @list<int>@, @+int@)",
    "!filter(%, @list<int>@, @+bit@)",
    "!foldl(@list<int>@, @list<int>@, all%, %, !if(@+bit@, !listconcat(all%, [%]), all%))",
  ],
  "list<string>": ["[@string@]", "!foreach(%, @list<int>@, @+string@)", "!listconcat(@list<string>@, [@string@])"],
  dag: [
    "(op @int@:$a, @string@, @Item@)",
    "(op @dag@, @list<int>@:$b)",
    "!con(@dag@, @dag@)",
    "!dag(op, @list<int>@, ?)",
    "!setdagarg(!con((op 1), @dag@), 0, @bits<4>@)",
    "!setdagop(!setdagop(@dag@, other), op)",
  ],
  Item: ['!cast<Item>("I" # !and(@int@, 1))', "!head([@Item@, I2])"],
};

const LEAVES = {
  int: INTEGERS,
  bit: ["!eq(1, 1)", "!eq(0, 1)"],
  "bits<4>": ["0b0000", "0b1010", "0b1111"],
  string: ['""', '"a"', '"Banana"', '"b1"', "[{code}]"],
  "list<int>": ["[]<int>", "[1, 2, 3]", "[-1]"],
  "list<string>": ["[]<string>", '["a", "b"]'],
  dag: ["(op)", "(op 1:$x, $y)"],
  Item: ["I0", "I1"],
};

export function randomProgram(below) {
  const pick = (choices) => choices[below(choices.length)];
  let serial = 0;
  const declare = (count) => Array.from({ length: count }, () => ({ name: `v${serial++}`, type: pick(TYPES) }));

  function expression(type, scope, depth = 1 + below(3)) {
    const variables = scope.filter((variable) => variable.type === type).map(({ name }) => name);
    if (depth === 0 || below(6) === 0) return pick(variables.length > 0 && below(4) > 0 ? variables : LEAVES[type]);
    const choices = [`!if(@bit@, @${type}@, @${type}@)`, `!cond(@int@: @${type}@, true: @${type}@)`];
    const own = { name: `x${serial++}`, type: "int" };
    return pick(below(6) === 0 ? choices : FORMS[type])
      .replaceAll("%", own.name)
      .replace(/@(\+?)(.*?)@/g, (_, inner, part) => expression(part, inner ? [...scope, own] : scope, depth - 1));
  }

  const signature = (parameters) =>
    parameters.map(
      ({ type, name }, at) => `${type} ${name}${at === 0 ? "" : ` = ${expression(type, parameters.slice(0, at))}`}`,
    );
  const call = ({ name, parameters }, scope) =>
    `${name}<${parameters.slice(0, 1 + below(parameters.length)).map(({ type }) => expression(type, scope))}>`;

  /** A field is set only from those before it, so that none depends on itself. */
  function override(fields, scope, among = fields) {
    const at = below(fields.length);
    const { name, type } = fields[at];
    const visible = [...scope, ...among.slice(0, at)];
    if (type === "bits<4>" && below(2)) return `${name}<2...1> = ${expression(type, visible)}{1-0}`;
    return `${name} = ${expression(type, visible)}`;
  }
  const bodyLet = (fields, scope) => `let ${override(fields, scope).replace(/^(\w+)<(.*?)>/, "$1{$2}")};`;

  const lines = [PRELUDE];
  const classes = [];
  for (let index = 0; index < 3; index++) {
    const parent = classes.length > 0 && below(3) > 0 ? pick(classes) : undefined;
    const parameters = declare(1 + below(3));
    const fields = [...(parent?.fields ?? [])];
    const body = declare(2 + below(3)).map((field) => {
      const line = `${field.type} ${field.name} = ${expression(field.type, [...parameters, ...fields])};`;
      fields.push(field);
      return line;
    });
    const inherits = parent ? ` : ${call(parent, parameters)}` : "";
    lines.push(`class C${index}<${signature(parameters)}>${inherits} {`, ...body, bodyLet(fields, parameters), "}");
    classes.push({ name: `C${index}`, parameters, fields });
  }

  const base = pick(classes);
  const multiclass = { name: "M", parameters: declare(2) };
  const [local] = declare(1);
  const scope = [...multiclass.parameters, local, { name: "i", type: "int" }];
  lines.push(
    `multiclass M<${signature(multiclass.parameters)}> {`,
    `defvar ${local.name} = ${expression(local.type, multiclass.parameters)};`,
    `foreach i = 0...1 in if ${expression("bit", scope)} then def _#i : ${call(base, scope)} { ${bodyLet(base.fields, scope)} }`,
    `else let ${override(base.fields, scope, [])} in def other#i#NAME : ${call(base, scope)};`,
    "}",
    `defm A : ${call(multiclass, [])};`,
    `let ${override(base.fields, [], [])} in defm B : ${call(multiclass, [])};`,
    ...classes.map((each) => `def D${each.name} : ${call(each, [])} { ${bodyLet(each.fields, [])} }`),
  );
  return `${lines.join("\n")}\n`;
}
