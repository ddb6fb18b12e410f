defvar primes = [2, 3, 5, 7,];
def Lists {
  list<int> slices = primes[3...1, 0] # primes[0,] # primes[!range(2)];
  list<int> ends = [!head(primes), primes[1], !size(!tail(primes))];
  list<list<int>> ranges = [!range(3), !range(1, 8, 3), !range(3, 0, -1), !range(primes), !range(2, 1)];
  list<int> flat = !listflatten(ranges);
  list<int> removed = !listremove(!listconcat(primes, !listsplat(9, 2)), [3, 7]);
  list<string> mapped = !foreach(p, !filter(p, primes, !gt(p, 2)), "p" # p);
  int total = !foldl(0, primes, sum, p, !add(sum, p));
  list<int> grown = !foldl([1], primes, all, p, !if(!eq(p, 3), all, !listconcat(all, [p], [0])));
  list<int> doubled = !foldl([1], [1, 2], all, p, !listconcat(all, all));
  string sign = !cond(!lt(total, 0): "negative", true: "other");
}
