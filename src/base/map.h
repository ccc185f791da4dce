// A hash table from bytes to pointers. A zeroed map is empty. Keys are copied.
#ifndef SGC_BASE_MAP_H
#define SGC_BASE_MAP_H

#include "base/arena.h"

typedef struct MapEntry MapEntry;

typedef struct {
    MapEntry *entries;
    size_t count;
    size_t capacity;
} Map;

// Both return NULL for a key that is absent.
void *map_get(const Map *map, const char *key);
void *map_get_bytes(const Map *map, const void *key, size_t length);

void map_put(Arena *arena, Map *map, const char *key, const void *value);
void map_put_bytes(Arena *arena, Map *map, const void *key, size_t length, const void *value);

#endif
