#include "render/triangle.h"

// At each row, an edge crosses before the column floor(numerator / divisor). These are whole
// numbers below 2^53, and a quotient that is not whole misses by 2^-32 or more, so doubles give
// that floor exactly.
typedef struct {
    double numerator;
    double step;
    double divisor;
} Edge;

static inline Edge edge_at_row(const Triangle *triangle, int lower, int upper, SamplePoint sample,
                               int32_t row) {
    int64_t across = triangle->x[upper] - triangle->x[lower];
    int64_t up = triangle->y[upper] - triangle->y[lower];
    int64_t climbed = (int64_t)row * SUBPIXELS + sample.y - triangle->y[lower];
    int64_t crossing = (triangle->x[lower] - sample.x) * up + climbed * across;
    return (Edge){(double)(crossing + up * SUBPIXELS - 1), (double)(across * SUBPIXELS),
                  (double)(up * SUBPIXELS)};
}

static inline int32_t next_column(Edge *edge, double left, double right) {
    double column = edge->numerator / edge->divisor;
    edge->numerator += edge->step;
    column = column > left ? column : left;
    return (int32_t)(column < right ? column : right);
}

// The first row whose sample lies above a corner.
static inline int32_t row_above(int32_t y, SamplePoint sample) {
    return ((y - sample.y) >> SUBPIXEL_BITS) + 1;
}

Rectangle triangle_runs(const Triangle *triangle, SamplePoint sample, Rectangle area, Run *runs) {
    Rectangle reach = {triangle->bounds.left, triangle->bounds.right,
                       row_above(triangle->y[0], sample), row_above(triangle->y[2], sample)};
    Rectangle part = rectangle_overlap(area, reach);
    int32_t bend = row_above(triangle->y[1], sample);
    int32_t row = part.bottom;
    Edge longest = edge_at_row(triangle, 0, 2, sample, row);
    for (int half = 0; half < 2; half++) {
        int32_t end = half == 0 && bend < part.top ? bend : part.top;
        Edge shorter = edge_at_row(triangle, half, half + 1, sample, row);
        for (; row < end; row++) {
            int32_t one = next_column(&longest, part.left, part.right);
            int32_t other = next_column(&shorter, part.left, part.right);
            runs[row - area.bottom] = (Run){one < other ? one : other, one < other ? other : one};
        }
    }
    return part;
}
