// Follows a NaN or an infinity in an image back to the node that made it.
#ifndef SGC_INSPECT_TRACE_H
#define SGC_INSPECT_TRACE_H

#include "inspect/subject.h"

// Reports that node and its inputs for a pixel that is known not to be finite.
void report_non_finite(Context *context, const Subject *subject, int x, int y, Severity severity);

// The same for the first vertex whose position is not finite.
void report_lost_triangles(Context *context, const Subject *subject, Severity severity);

#endif
