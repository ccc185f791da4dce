// One picture, to the bit, however the work is shared out.
#include "tests/render/drawing.h"

#include "tests/support/random_graph.h"

#include <string.h>

// Cubes of many sizes that pass through each other and the near plane.
static const char crowd[] =
    "subgraph Spin(p: float3, seed: float) -> float3 {"
    "  return rotate_about_axis(p, float3(1, seed, 2), seed * 40) * (0.05 + pow(seed, 24)); }"
    "%s graph G { instance cell: float3 = 0; let seed = hash(cell);"
    "  property map: texture2d = texture(\"%s\");"
    "  out.position = Spin(in.position, seed) + (cell - float3(12, 5, 1)) * 0.2;"
    "  let tint = sample_texture(map, float2(seed)).rgb;"
    "  var color = float4(tint * in.world_normal + in.uv.x * in.screen_uv.y, seed);"
    "  %s out.color = color; }";

static const char *const styles[][2] = {
    {"", ""},
    {"", "color += sample_texture(map, in.uv);"},
    {"@cull(\"off\")", "out.clip = frac(in.uv.x * 3) < 0.5;"},
    {"@blend(\"alpha\")", "color.r = fwidth(in.uv.y);"},
    {"@blend(\"alpha\") @depth_write(true)", ""},
};

static Image draw_in_bands(const Prepared *prepared, int band_rows) {
    const Scene *scene = prepared->scene;
    size_t row_floats = (size_t)scene->width * 4;
    Image image = {scene->width, scene->height,
                   ARENA_ARRAY(test_context->arena, float, row_floats *(size_t)scene->height)};
    Renderer *renderer =
        renderer_create(test_context, prepared->program, scene, &prepared->options);
    for (int end = scene->height; end > 0; end -= band_rows) {
        int first = end > band_rows ? end - band_rows : 0;
        ck_assert(renderer_draw_rows(renderer, first, end - first,
                                     image.pixels + (size_t)first * row_floats));
    }
    return image;
}

static void assert_same(const Image *expected, Image actual, const char *how) {
    ck_assert_msg(images_are_identical(expected, &actual), "the picture changes with %s", how);
}

START_TEST(a_crowd_is_the_same_however_it_is_drawn) {
    const char *text = string_format(test_context->arena, crowd, styles[_i][0],
                                     test_path("graphs/sun/noise.png"), styles[_i][1]);
    const Prepared usual = prepare((Request){
        text, .flags = _i == 0 ? "size=141x71 on=cube instances=25x11x16 camera=0,0,-2 samples=2"
                               : "size=141x71 on=cube instances=25x11x16 camera=0,0,-0.2"});
    const Image expected = draw_prepared(&usual);
    ck_assert_uint_lt(count_pixels(&expected, 0), 141 * 71 * 3 / 4);
    assert_same(&expected, draw_in_bands(&usual, 7), "bands");

    Prepared changed = usual;
    changed.options.batch_bytes = 1;
    assert_same(&expected, draw_in_bands(&changed, 33), "small batches");

    changed = usual;
    changed.options.workers = workers_create(test_context->arena, 3);
    changed.options.tape.simd = "avx2";
    assert_same(&expected, draw_prepared(&changed), "three threads and AVX2");

    changed = usual;
    changed.options.unoptimized = true;
    changed.options.tape.disabled = UINT32_MAX;
    changed.options.tape.simd = "portable";
    assert_same(&expected, draw_prepared(&changed), "nothing optimised");
}
END_TEST

// At a size that is a power of two, interpolated UV is exact.
START_TEST(the_rasteriser_draws_a_flat_graph_as_the_screen_does) {
    const char *text = random_graph(test_context->arena, (uint64_t)_i);
    const Image expected = draw(text, .flags = "size=32x16 time=1.5");
    assert_same(&expected, draw(text, .flags = "size=32x16 time=1.5 instances=1"), "an instance");
}
END_TEST

static const char *replaced(const char *text, const char *from, const char *to) {
    Text result = {.arena = test_context->arena};
    for (const char *found; (found = strstr(text, from)) != NULL; text = found + strlen(from)) {
        text_format(&result, "%.*s%s", (int)(found - text), text, to);
    }
    text_append(&result, text);
    return text_string(&result);
}

// With the clock made an instance's own, parts of the graph move to the vertex stage and beyond.
START_TEST(hoisting_changes_no_bit) {
    const char *text = random_graph(test_context->arena, (uint64_t)_i + 1000);
    text = replaced(text, "in.time", "(in.instance_id + 1.5)");
    const Image expected = draw(text, .flags = "size=16x16");
    assert_same(&expected, draw(text, .flags = "size=16x16 instances=1"), "hoisting");
}
END_TEST

void add_sameness_tests(Suite *suite) {
    TCase *tests = test_case(suite, "sameness");
    tcase_add_loop_test(tests, a_crowd_is_the_same_however_it_is_drawn, 0, COUNT_OF(styles));
    tcase_add_loop_test(tests, the_rasteriser_draws_a_flat_graph_as_the_screen_does, 0, 20);
    tcase_add_loop_test(tests, hoisting_changes_no_bit, 0, 40);
}
