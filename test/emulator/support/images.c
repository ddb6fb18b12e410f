// Encodes and decodes a PNG image as many times as its argument says, and prints checksums.
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_HDR
#define STBI_NO_THREAD_LOCALS
#define STBI_ONLY_PNG
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

enum { SIDE = 128 };
static unsigned char pixels[SIDE * SIDE * 3];

int main(int count, char **arguments) {
  unsigned seed = 1, sum = 0;
  for (int round = atoi(arguments[1]); round > 0; round--) {
    for (unsigned i = 0; i < sizeof pixels; i++) pixels[i] = i / 3 % SIDE + i / 999 + ((seed = seed * 69069 + 1) >> 30);
    int size, width, height, channels;
    unsigned char *png = stbi_write_png_to_mem(pixels, 0, SIDE, SIDE, 3, &size);
    unsigned char *back = stbi_load_from_memory(png, size, &width, &height, &channels, 3);
    assert(back && memcmp(back, pixels, sizeof pixels) == 0);
    for (int i = 0; i < size; i++) sum = sum * 31 + png[i];
    free(png), free(back);
  }
  printf("%x\n", sum);
  return 0;
}
