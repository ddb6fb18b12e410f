// Real code to decode: the standard library's templates, which need no library for the target.
#include <algorithm>
#include <atomic>
#include <complex>
#include <deque>
#include <numeric>
#include <random>
#include <regex>
#include <unordered_map>
#include <valarray>

template class std::basic_regex<char>;
template class std::deque<long>;
template class std::valarray<int>;
template class std::atomic<std::complex<float>>;

template <class T> T crunch(std::vector<T> &a, std::vector<T> &b, std::unordered_map<T, int> &seen) {
  std::stable_sort(a.begin(), a.end());
  std::transform(a.begin(), a.end(), b.begin(), b.begin(), [](T x, T y) { return std::max<T>(x * y, x - y / 3); });
  std::partial_sum(a.begin(), a.end(), a.begin());
  seen[a[0]]++;
  return std::inner_product(a.begin(), a.end(), b.begin(), T()) + std::count(a.begin(), a.end(), b[0]);
}
#define CRUNCH(T) template T crunch(std::vector<T> &, std::vector<T> &, std::unordered_map<T, int> &);
CRUNCH(char) CRUNCH(short) CRUNCH(unsigned) CRUNCH(long) CRUNCH(float) CRUNCH(double)

double draw(std::mt19937_64 &random, std::atomic<long> &count) {
  count.fetch_xor(count++);
  return std::gamma_distribution<>(2)(random) + std::binomial_distribution<>(99)(random);
}

bool matches(const std::string &text, const std::regex &pattern) { return std::regex_search(text, pattern); }
