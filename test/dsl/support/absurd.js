// Inputs that ask for the absurd, each with the error that it must get.
const times = (count, line) => Array.from({ length: count }, (_, at) => line(at + 1, at)).join("\n");

/** Refused at once. */
export const QUICK = {
  "nested values": [`defvar x = ${"[".repeat(50_000)};`, /nested more than 200/],
  "nested blocks": [`${"if 1 then ".repeat(50_000)} def A;`, /nested more than 200/],
  "nested types": [`def A { ${"list<".repeat(50_000)}`, /nested more than 200/],
  "a chain of suffixes": [`def A { int x = A${".x".repeat(50_000)}; }`, /nested more than 200/],
  "a huge width": ["def A { bits<99999999999> b; }", /width must be from 0 to 65536/],
  "a huge bit range": ["def A { bits<4> b; let b{0-99999999999} = 0; }", /range has more than/],
  "a huge range": ["foreach i = 0...99999999999 in def A#i;", /range has more than/],
  "a huge list": ["defvar x = !listsplat(0, 0x7fffffffffffffff);", /list of more than/],
  "a huge number": [`defvar x = ${"9".repeat(100_000)};`, /does not fit in 64 bits/],
  "a doubling string": ['defvar x = !foldl("x", !range(99), s, i, s # s);', /string of more than/],
  "a doubling dag": ["def op; defvar x = !foldl((op), !range(99), d, i, (op d, d));", /value of more than/],
  "a deep dag": ["def op; defvar x = !foldl((op), !range(9999), d, i, (op d));", /nests dags more than/],
  "a doubling list of lists": [
    `defvar l0 = [1];${times(60, (n, m) => `defvar l${n} = [l${m}, l${m}];`)} def op; def A { dag d = (op l60); }`,
    /value of more than/,
  ],
  "a doubling unresolved value": [
    "def A { int u; int x = !foldl(u, !range(99), a, i, !add(a, a)); }",
    /cannot be evaluated/,
  ],
  "a ladder of diamonds": [
    `class C0;${times(60, (n, m) => `class L${n} : C${m}; class R${n} : C${m}; class C${n} : L${n}, R${n};`)}`,
    /more than 1000 ancestors/,
  ],
  "recursion without end": ["class R<int n> { int v = R<!add(n, 1)>.v; } def A : R<0>;", /recurses too deeply/],
  "recursion in an assert": [
    'class R<int n> { int v = 1; assert R<!add(n, 1)>.v, ""; } def A : R<0>;',
    /recurses too deeply/,
  ],
  "an instance that needs itself": ["class R<int n> { int v = R<n>.v; } def A : R<0>;", /depends on itself/],
  "instances without end": ["class L<int n> { L next = L<!add(n, 1)>; } def A : L<0>;", /instances that make others/],
  "errors without end": [times(5000, (n) => `def A${n} : Missing;`), /stopped after 100 errors/],
};

/** Refused within seconds. */
export const SLOW = {
  "loops in loops": ["defvar r = !range(100000); defvar x = !foldl(0, r, a, i, !foldl(a, r, b, j, b));", /steps/],
  "empty loops in loops": ["foreach a = 0-99999 in foreach b = 0-99999 in foreach c = 0-99999 in {}", /steps/],
  "doubling multiclasses": [
    `multiclass M0 { defvar x = 1; }${times(60, (n, m) => `multiclass M${n} { defm a : M${m}; defm b : M${m}; }`)} defm X : M60;`,
    /steps/,
  ],
  "records without end": ["foreach a = 0-99999 in foreach b = 0-99999 in def;", /records|memory/],
  "a tree of instances": [
    "class T<int n, int d> { int v = !if(d, !add(T<!mul(n, 2), !sub(d, 1)>.v, T<!add(!mul(n, 2), 1), !sub(d, 1)>.v), 1); } def A : T<1, 60>;",
    /records|memory/,
  ],
  "many long lists": ["foreach i = 0-99999 in def { list<int> l = !listsplat(i, 9000000); }", /steps|memory/],
  "many wide fields": ["foreach i = 0-999999 in def { bits<65536> b; let b{19-0} = i; }", /steps|memory/],
  "many long strings": [
    'defvar s = !foldl("x", !range(25), t, i, t # t); foreach i = 0-99999 in def { string u = !toupper(s # i); }',
    /steps|memory/,
  ],
  "many repetitions": [`defvar x = !match("${"a".repeat(200)}", "${"a*".repeat(12)}b");`, /takes more than 2 seconds/],
  "a backtracking pattern": [`defvar x = !match("${"a".repeat(60)}", "(a*)*b");`, /takes more than 2 seconds/],
};
