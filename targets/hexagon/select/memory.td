// Loads and stores. vmem ignores an address's low bits, so less alignment than a vector's takes vmemu.

multiclass Accesses<int bytes, string x, Instruction read, Instruction write, list<dag> when, int cost> {
  defvar vector = Lanes<bytes, x>.vector;
  defvar pair = Lanes<bytes, x>.pair;
  defvar halves = Halves<vector, bytes, (same $v)>;
  defvar whole = when # [(seteq (and (i32 $offset), !sub(bytes, 1)), 0)];
  defvar first = (sra (i32 $offset), !logtwo(bytes));
  defvar second = (add first, 1);
  defvar address = (base_and_offset $p, $offset);
  let Cost = cost in {
    def : Pat<(vector (load address, 0, $align)), (read $p, first), whole>;
    def : Pat<(pair (load address, 0, $align)), (concat (vector (read $p, first)), (vector (read $p, second))), whole>;
    def : Pat<(store vector:$v, address, 0, $align), (write $p, first, $v), whole>;
    def : Pat<(store pair:$v, address, 0, $align),
              (sequence (write $p, first, halves.low), (write $p, second, halves.high)), whole>;
  }
}

foreach bytes = [64, 128] in let Predicates = Mode<bytes>.only in foreach x = ["b", "h", "w"] in {
  defm : Accesses<bytes, x, V6_vL32b_ai, V6_vS32b_ai, [(setule bytes, $align)], 0>;
  defm : Accesses<bytes, x, V6_vL32Ub_ai, V6_vS32Ub_ai, [], 32>;
}
