class Operator;
def add : Operator;
def sub : Operator;
defvar sum = (add:$sum 1:$a, $b, (add "x", [{y}], [0b1]));
def Dags {
  dag whole = sum;
  dag joined = !con((add 1), (? 2:$two));
  dag built = !dag(sub, [1, ?], ["a", ?]);
  dag swapped = !foreach(item, (add sub, (add add)), !subst(add, sub, item));
  list<dag> changed = [!setdagop(sum, sub), !setdagopname(sum, "n"), !setdagarg(sum, "b", 2), !setdagname(sum, 0, "z")];
  Operator operator = !getdagop<Operator>(sum);
  list<string> names = [!getdagopname(sum), !getdagname(sum, 1), !getdagname(sum, 2)];
  list<int> numbers = [!getdagarg<int>(sum, "a"), !getdagarg<int>(sum, 2), !size(sum), !empty((add))];
}
