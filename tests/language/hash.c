// `hash` against the manual's formula, and that formula's quality on the grids that graphs use.
#include "tests/language/tests.h"

#include "base/number.h"

#include <math.h>

enum { SIDE = 256, BUCKETS = 64 };

static float reference_hash(const Word *words, size_t count) {
    uint32_t state = 0x9E3779B9;
    for (size_t i = 0; i < count; i++) {
        state ^= words[i].bits;
        state = (state ^ state >> 16) * 0x7FEB352D;
        state = (state ^ state >> 15) * 0x846CA68B;
        state ^= state >> 16;
    }
    return (float)(state >> 8) / 16777216;
}

START_TEST(hash_follows_its_formula) {
    static const struct {
        const char *text;
        size_t count;
        Word words[4];
    } points[] = {
        {"0.0", 1, {{0}}},
        {"-7", 1, {{.integer = -7}}},
        {"float2(1, -2.5)", 2, {{.real = 1}, {.real = -2.5F}}},
        {"uint3(1, 2, 3)", 3, {{1}, {2}, {3}}},
        {"float4(1e30, 0, 3, 0.1)", 4, {{.real = 1e30F}, {0}, {.real = 3}, {.real = 0.1F}}},
    };
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        const Program *program = compile_text(string_format(
            test_context->arena, "graph G { out.color = hash(%s); }", points[i].text));
        NumberText wanted = number_format(reference_hash(points[i].words, points[i].count));
        ck_assert_str_eq(output_text(program, "color"), wanted.text);
    }
}
END_TEST

static float cell_hash(bool is_float, int x, int y) {
    const Word reals[] = {{.real = (float)x}, {.real = (float)y}};
    const Word integers[] = {{.integer = x}, {.integer = y}};
    return reference_hash(is_float ? reals : integers, 2);
}

// Pairs of a cell and a related one must fill a square evenly: next door, mirrored and doubled.
START_TEST(related_cells_are_independent) {
    static const int maps[][5] = {{1, 0, 0, 1, 1}, {-1, 0, 0, 1, 0}, {-1, 0, 0, -1, 0},
                                  {0, 1, 1, 0, 0}, {2, 0, 0, 2, 0},  {1, 0, 0, -1, 0}};
    const int *map = maps[_i / 2];
    bool is_float = _i % 2;
    int counts[BUCKETS] = {0};
    for (int x = 1; x <= SIDE; x++) {
        for (int y = SIDE + 1; y <= 2 * SIDE; y++) {
            float other =
                cell_hash(is_float, map[0] * x + map[1] * y + map[4], map[2] * x + map[3] * y);
            counts[(int)(cell_hash(is_float, x, y) * 8) * 8 + (int)(other * 8)]++;
        }
    }
    const double expected = (double)SIDE * SIDE / BUCKETS;
    double chi_square = 0;
    for (int i = 0; i < BUCKETS; i++) {
        chi_square += pow(counts[i] - expected, 2) / expected;
    }
    ck_assert_double_lt(chi_square, 113.5); // Chance passes this once in 10,000 times.
}
END_TEST

void add_hash_tests(Suite *suite) {
    TCase *tests = test_case(suite, "hash");
    tcase_add_test(tests, hash_follows_its_formula);
    tcase_add_loop_test(tests, related_cells_are_independent, 0, 12);
}
