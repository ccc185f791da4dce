// What each value rests on, and the two rules that follow from it: a loop's bounds are the same
// for every pixel, and no derivative is taken in a loop that pixels leave at different steps.
#ifndef SGC_FRONT_FLOW_H
#define SGC_FRONT_FLOW_H

#include "front/state.h"

// The bits below these stand for parameters, and the last of those for all the rest as well.
#define SOURCE_PIXEL (UINT64_C(1) << 63) // Anything that can differ within one picture.
#define SOURCE_DERIVATIVE (UINT64_C(1) << 62)
#define SOURCE_SINE_HASH (UINT64_C(1) << 61)

// Checks a finished function, and fills its variant's `flow`.
void analyze_flow(Body *body);

#endif
