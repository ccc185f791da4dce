// The classic star field as plain C, for a compiler that may do as it likes with it.
#ifndef SGC_TESTS_BENCH_PEER_H
#define SGC_TESTS_BENCH_PEER_H

// Four floats a pixel, as in an Image.
void draw_classic_in_c(int width, int height, float time, float *pixels);

#endif
