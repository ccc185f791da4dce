// Textures ready to be sampled.
#ifndef SGC_KERNELS_TEXTURE_H
#define SGC_KERNELS_TEXTURE_H

#include <stdbool.h>

typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR, WRAP_MIRROR_ONCE } Wrap;

// Linear takes the nearest mipmap, and trilinear blends the nearest two.
typedef enum { FILTER_POINT, FILTER_LINEAR, FILTER_TRILINEAR } Filter;

typedef struct {
    Wrap wrap_u;
    Wrap wrap_v;
    Filter filter;
    bool mipmaps;
    bool srgb;
} Sampler;

// An image in linear light, with its mipmaps and its sampler. See formats/texture_file.h.
typedef struct Texture Texture;

void texture_size(const Texture *texture, int *width, int *height);

// These two give the bits that the vector kernels give.
float texture_level(const Texture *texture, const float uv_dx[2], const float uv_dy[2]);
void texture_sample(const Texture *texture, const float uv[2], float level, float rgba[4]);

#endif
