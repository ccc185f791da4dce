// One component of any value.
#ifndef SGC_KERNELS_WORD_H
#define SGC_KERNELS_WORD_H

#include <stdint.h>

typedef union {
    uint32_t bits;
    int32_t integer;
    float real;
} Word;

// A boolean is all ones or all zeros, so that it serves as a lane mask.
#define WORD_TRUE UINT32_C(0xFFFFFFFF)

// The one NaN that reaches images and asuint.
#define WORD_NAN UINT32_C(0x7FC00000)

#endif
