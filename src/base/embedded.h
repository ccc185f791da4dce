// Files built into the program by embed.sh.
#ifndef SGC_BASE_EMBEDDED_H
#define SGC_BASE_EMBEDDED_H

#include <stddef.h>

// A table of these ends with a NULL name.
typedef struct {
    const char *name;  // Without its folder.
    const char *bytes; // Followed by a NUL.
    size_t length;
} EmbeddedFile;

// NULL if absent.
const EmbeddedFile *embedded_find(const EmbeddedFile *table, const char *name);

#endif
