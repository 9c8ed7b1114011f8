/* Turns a PPM picture into WebP or back, as cwebp and dwebp do, from standard input to output.
 * Usage: webp lossy|lossless QUALITY METHOD, or webp decode ROUNDS
 */
#include "input.h"
#include "src/webp/decode.h"
#include "src/webp/encode.h"

#include <string.h>

static int write_output(const uint8_t *bytes, size_t size, const WebPPicture *picture) {
    (void)picture;
    return fwrite(bytes, 1, size, stdout) == size;
}

static void encode(Input input, int is_lossless, float quality, int method) {
    WebPConfig config;
    WebPPicture picture;
    require(WebPConfigInit(&config) && WebPPictureInit(&picture), "starting");
    config.lossless = picture.use_argb = is_lossless;
    config.quality = quality;
    config.method = method;
    picture.writer = write_output;
    char *header = (char *)input.bytes + strlen("P6");
    picture.width = (int)strtol(header, &header, 10);
    picture.height = (int)strtol(header, &header, 10);
    const uint8_t *pixels = (const uint8_t *)header + strlen(" 255\n");
    require(WebPPictureImportRGB(&picture, pixels, 3 * picture.width), "importing");
    require(WebPEncode(&config, &picture), "encoding");
    WebPPictureFree(&picture);
}

static void decode(Input input, long rounds) {
    for (long round = 1; round <= rounds; round++) {
        int width, height;
        uint8_t *pixels = WebPDecodeRGB(input.bytes, input.size, &width, &height);
        require(pixels != NULL, "decoding");
        if (round == rounds) {
            printf("P6 %d %d 255\n", width, height);
            require(write_output(pixels, (size_t)3 * width * height, NULL), "writing");
        }
        WebPFree(pixels);
    }
}

int main(int argc, char **argv) {
    require(argc == 3 || argc == 4, "usage");
    Input input = read_input();
    if (argc == 3)
        decode(input, strtol(argv[2], NULL, 10));
    else
        encode(input, strcmp(argv[1], "lossless") == 0, strtof(argv[2], NULL),
               (int)strtol(argv[3], NULL, 10));
    free(input.bytes);
}
