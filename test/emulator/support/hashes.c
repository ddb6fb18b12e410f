// Hashes a buffer in three ways as many times as its argument says, and prints the results.
#define XXH_INLINE_ALL
#include <xxhash.h>

static unsigned char buffer[1 << 16];

int main(int count, char **arguments) {
  uint64_t hash = 0;
  for (unsigned i = 0; i < sizeof buffer; i++) buffer[i] = i * i >> 5;
  for (int round = atoi(arguments[1]); round > 0; round--) {
    hash += XXH32(buffer, sizeof buffer - round % 99, hash);
    hash += XXH64(buffer, sizeof buffer - round % 99, hash);
    hash += XXH3_64bits_withSeed(buffer, sizeof buffer - round % 99, hash);
    hash += XXH3_64bits_withSeed(buffer + 1, round % 300, hash);
  }
  printf("%x %x\n", (unsigned)(hash >> 32), (unsigned)hash);
  return 0;
}
