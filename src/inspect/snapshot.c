#include "inspect/snapshot.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    FILE *stream;
    char *bytes;
    size_t length;
} MemoryFile;

static void close_memory_file(void *data) {
    MemoryFile *file = data;
    if (file->stream) {
        fclose(file->stream);
    }
    free(file->bytes);
}

static bool copy_rows(void *data, int first_row, int row_count, float *pixels) {
    const Image *image = data;
    const size_t row = (size_t)image->width * 4;
    memcpy(pixels, image->pixels + (size_t)first_row * row,
           (size_t)row_count * row * sizeof(float));
    return true;
}

const char *png_in_memory(Context *context, const Image *image, bool has_alpha, bool encode_srgb,
                          Workers *workers, size_t *length) {
    MemoryFile *file = ARENA_NEW(context->arena, MemoryFile);
    arena_defer(context->arena, close_memory_file, file);
    file->stream = open_memstream(&file->bytes, &file->length);
    const ImageEncoding encoding = {.format = IMAGE_PNG,
                                    .width = image->width,
                                    .height = image->height,
                                    .has_alpha = has_alpha,
                                    .depth = 8,
                                    .encode_srgb = encode_srgb};
    if (file->stream &&
        !image_encode(context, file->stream, &encoding, workers, copy_rows, (void *)image)) {
        return NULL;
    }
    if (!file->stream || fflush(file->stream) != 0) {
        arena_exhausted(context->arena);
    }
    *length = file->length;
    return file->bytes;
}
