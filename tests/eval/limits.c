// The step limit, and the sizes that must stay quick.
#include "tests/eval/tests.h"

static bool renders(const char *text, uint64_t step_limit, uint32_t disabled, Image *image) {
    const Flat flat = compile_flat(test_context, text, "16x16");
    const RenderOptions options = {.workers = workers_create(test_context->arena, 2),
                                   .tape = {.disabled = disabled, .step_limit = step_limit}};
    return render_image(test_context, flat.program, flat.scene, &options, image);
}

// A graph that starts with the longest array, `a`, whose elements are all `element`.
static const char *with_longest_array(const char *element, const char *rest) {
    Text text = {.arena = test_context->arena};
    text_format(&text, "graph G { let e = %s; var a = [e", element);
    for (int i = 1; i < ARRAY_LENGTH_LIMIT; i++) {
        text_append(&text, ",e");
    }
    text_format(&text, "];\n%s }", rest);
    return text_string(&text);
}

static double red_at(const char *body, size_t x) {
    Image image;
    ck_assert_msg(renders(with_longest_array("0.0", body), 0, 0, &image), "%.2000s",
                  test_diagnostics());
    return (double)image.pixels[4 * x];
}

static const struct {
    const char *body;
    uint64_t steps; // The most that one pixel takes.
} loops[] = {
    {"for i in 0..<10 { x += sin(x); }", 10},
    {"for i in 0..<4 { for j in 1..=5 { x += sin(x); } }", 4 + 4 * 5},
    {"for i in 0..<count { for j in 0..<i { x += sin(x); } }", 6 + 15},
    {"for i in 0..<99 { if i >= column { break; } x += sin(x); }", 16},
    {"for i in 0..<99 { if i >= column { break; } for j in 0..<2 { x += sin(x); } }", 16 + 15 * 2},
    // No pixel is long in both loops, though the tile is.
    {"for i in 0..<99 { if i >= column { break; } x += sin(x); } "
     "for i in 0..<99 { if i >= 15 - column { break; } x += sin(x); }",
     17},
    // The same, where the limit is passed while a few lanes are packed together.
    {"for i in 0..<60 { if column != 3 { break; } x += sin(x); } "
     "for i in 0..<80 { if column != 9 { break; } x += sin(x); }",
     81},
    {"for i in 2147483646..=2147483647 { if x > 9 { break; } x += sin(x); }", 2},
};

START_TEST(the_step_limit_counts_one_pixels_steps_exactly) {
    const char *text = string_format(
        test_context->arena,
        "graph G { property count: int = 6; let column = int(in.pixel.x); var x = in.uv.y;\n%s\n"
        "out.color = x; }",
        loops[_i / 2].body);
    const uint32_t disabled = _i % 2 ? UINT32_MAX : 0;
    Image image;
    ck_assert_msg(renders(text, loops[_i / 2].steps, disabled, &image), "%s", test_diagnostics());
    Image unlimited;
    ck_assert(renders(text, 0, disabled, &unlimited));
    ck_assert_mem_eq(image.pixels, unlimited.pixels, sizeof(float[16 * 16][4]));
    ck_assert(!renders(text, loops[_i / 2].steps - 1, disabled, &image));
    assert_contains(test_diagnostics(), "test.sg:2:");
    assert_contains(test_diagnostics(), "loop steps");
}
END_TEST

START_TEST(a_loop_that_must_pass_the_limit_is_refused_before_it_runs) {
    const Flat flat = compile_flat(test_context,
                                   "graph G { property n: int = 60000; var x = in.uv.x;\n"
                                   "for i in 0..<n { for j in 0..<n { x = sin(x); } }\n"
                                   "out.color = x; }",
                                   "1x1");
    const Stages *stages = flat_stages(test_context, flat, false);
    ck_assert_ptr_null(tape_build(test_context, stages->program, stages->fragment,
                                  &flat.scene->frame, &(TapeOptions){0}));
    assert_contains(test_diagnostics(), "test.sg:2:");
    assert_contains(test_diagnostics(), "16777216 loop steps");
}
END_TEST

// Copying the array at each step would move terabytes.
START_TEST(the_longest_array_is_changed_in_place) {
    const char *text = "let column = int(in.pixel.x);\n"
                       "for i in 0..<65536 { if i % 2 == column % 2 { a[i] = a[i - 2] + 1; } "
                       "else { a[i] = -1; } }\n"
                       "out.color = a[65520 + column];";
    ck_assert_double_eq(red_at(text, 14), 32768);
}
END_TEST

START_TEST(an_array_that_all_pixels_share_is_filled_once) {
    const char *text =
        "property step: float = 2;\n"
        "for i in 0..<256 { for j in 0..<256 { a[i * 256 + j] = (i + j) * step; } }\n"
        "out.color = a[int(in.pixel.x) * 4097];";
    ck_assert_double_eq(red_at(text, 3), (48 + 3) * 2);
}
END_TEST

START_TEST(arrays_past_the_memory_limit_are_refused) {
    Image image;
    ck_assert(!renders(
        with_longest_array(
            "float4x4(0)",
            "let i = int(in.pixel.x);\n"
            "a[i] = in.uv.x * float4x4(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);"
            "out.color = determinant(a[3 - i]);"),
        0, 0, &image));
    assert_contains(test_diagnostics(), "1024 MB");
}
END_TEST

START_TEST(an_unknown_instruction_set_is_refused) {
    const Flat flat = compile_flat(test_context, "graph G { out.color = 1; }", "1x1");
    ck_assert_ptr_null(tape_build(test_context, flat.program, flat.program->main, NULL,
                                  &(TapeOptions){.simd = "mmx"}));
    assert_contains(test_diagnostics(), "unknown instruction set 'mmx'");
}
END_TEST

void add_limit_tests(Suite *suite) {
    TCase *tests = test_case(suite, "limits");
    tcase_add_loop_test(tests, the_step_limit_counts_one_pixels_steps_exactly, 0,
                        2 * COUNT_OF(loops));
    tcase_add_test(tests, a_loop_that_must_pass_the_limit_is_refused_before_it_runs);
    tcase_add_test(tests, the_longest_array_is_changed_in_place);
    tcase_add_test(tests, an_array_that_all_pixels_share_is_filled_once);
    tcase_add_test(tests, arrays_past_the_memory_limit_are_refused);
    tcase_add_test(tests, an_unknown_instruction_set_is_refused);
}
