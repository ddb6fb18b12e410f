// Prints a Fibonacci number, which it finds by calls and little else.
#include <stdio.h>

__attribute__((noinline)) int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

int main(int count, char **arguments) {
  printf("%d\n", fibonacci(atoi(arguments[1])));
  return 0;
}
