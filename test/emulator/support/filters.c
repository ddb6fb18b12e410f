// Runs loops that a compiler can vectorise as many times as its argument says, and prints a checksum.
#include <stdio.h>

enum { SIZE = 4096 };
#define ARRAY(type, name) static type name[SIZE + 128] __attribute__((aligned(128)))
ARRAY(uint8_t, pixels);
ARRAY(uint8_t, blurred);
ARRAY(int16_t, edges);
ARRAY(int32_t, energy);

int main(int count, char **arguments) {
  unsigned sum = 0;
  for (int i = 0; i < SIZE + 128; i++) pixels[i] = i * i >> 3;
  for (int round = atoi(arguments[1]); round > 0; round--) {
    for (int i = 0; i < SIZE; i++) blurred[i] = (pixels[i] + pixels[i + 1] + 1) >> 1;
    for (int i = 0; i < SIZE; i++) edges[i] = abs(blurred[i + 3] - pixels[i]) * 37 - round;
    for (int i = 0; i < SIZE; i++) energy[i] += edges[i] > 900 ? edges[i] * edges[i + 1] : energy[i] >> 3;
    for (int i = 0; i < SIZE; i++) pixels[i] += energy[i] < 0 ? 1 : energy[i] > 255 << 12 ? 255 : energy[i] >> 12;
    for (int i = 0; i < SIZE; i++) sum += energy[i] ^ pixels[i];
  }
  printf("%x\n", sum);
  return 0;
}
