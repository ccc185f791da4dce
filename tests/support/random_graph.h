// Random, well-typed graphs, for tests that compare two ways of running one.
#ifndef SGC_TESTS_RANDOM_GRAPH_H
#define SGC_TESTS_RANDOM_GRAPH_H

#include "base/arena.h"

#include <stdint.h>

// The text of a graph that reads in.uv, in.pixel, in.time, in.resolution and its properties, names
// no file, and has no vertex stage. A seed always gives the same text.
//
// Its out.color is a float4: the colour sums the graph's finite values, and the alpha is a checksum
// of their bits, infinities and NaN included, so a GPU can be expected to compile it but not to
// agree with it.
const char *random_graph(Arena *arena, uint64_t seed);

#endif
