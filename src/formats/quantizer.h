// Between floats and the integer codes of 8-bit and 16-bit images, linear or sRGB.
#ifndef SGC_FORMATS_QUANTIZER_H
#define SGC_FORMATS_QUANTIZER_H

#include "base/arena.h"
#include "kernels/word.h"

// sRGB to linear light. It uses IEEE arithmetic alone, since libm's pow differs between machines.
double srgb_decode(double encoded);

// Finds the code nearest to a value's exact encoding. Values are clamped to 0 and 1; NaN gives 0.
typedef struct {
    float *limits;          // For each code, the least value that rounds to a higher one.
    uint16_t *bucket_codes; // The lowest code of the values that share their leading bits.
    unsigned bucket_shift;
} Quantizer;

Quantizer quantizer_create(Arena *arena, int depth, bool srgb);

// Every value below this has code 0, at either depth.
#define QUANTIZER_FLOOR ((Word){.real = 0x1p-21f})

static inline unsigned quantize(const Quantizer *quantizer, float value) {
    Word clamped = {.real = value > QUANTIZER_FLOOR.real ? value : QUANTIZER_FLOOR.real};
    clamped.bits = clamped.bits < (Word){.real = 1}.bits ? clamped.bits : (Word){.real = 1}.bits;
    unsigned code =
        quantizer->bucket_codes[(clamped.bits - QUANTIZER_FLOOR.bits) >> quantizer->bucket_shift];
    // At 8 bits one step is all it takes, and this way it costs no mispredicted branch.
    code += clamped.real >= quantizer->limits[code];
    while (clamped.real >= quantizer->limits[code]) {
        code++;
    }
    return code;
}

#endif
