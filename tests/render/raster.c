// Coverage, clipping, interpolation, depth and samples, against geometry worked out by hand.
#include "tests/render/drawing.h"

#include <string.h>

// Each pixel ends up as the number of triangles that cover it. Odd seeds take the path for quads.
static const char *counting_graph(int seed, const char *vertex_stage) {
    return string_format(test_context->arena,
                         "@blend(\"additive\") @cull(\"off\") graph G { let seed = %d; %s"
                         "  out.color = float3(1, %s, 0); }",
                         seed, vertex_stage, seed % 2 ? "ddx(in.uv.x)" : "0");
}

// The plane's inner corners move at random. Half of the seeds put them on pixel centres and pixel
// corners, so that many samples lie exactly on an edge or a vertex.
START_TEST(shared_edges_leave_no_gap_and_no_double_blend) {
    const char *text = counting_graph(
        _i, "let corner = round(in.position.xz);"
            "let shift = float2(hash(float3(corner, seed)), hash(float3(corner, seed + 99))) - 0.5;"
            "let pixel = (corner + shift * 0.45) * float2(30, 8);"
            "let place = seed % 4 < 2 ? round(pixel * 2) / 2 : pixel;"
            "let w = exp2(round(hash(corner) * 4));"
            "out.clip_position = float4(place / float2(128, 32), 0.5, 1) * w;");
    const Image image =
        draw(text, .flags = _i < 12 ? "size=256x64 on=plane" : "size=256x64 on=plane samples=5");
    ck_assert_uint_eq(count_pixels(&image, 1), (size_t)256 * 64);
}
END_TEST

// Seen from inside, a closed mesh passes behind the camera and far outside the picture.
START_TEST(clipped_triangles_stay_watertight) {
    const char *flags = string_format(
        test_context->arena, "size=67x45 on=%s fov=%d camera=1,-2,0.5 look-at=%d,%d,%d",
        _i % 4 < 2 ? "cube" : "sphere", 1 + _i * 14, _i % 3 * 9 - 7, _i % 5 * 4 - 9, _i - 6);
    const Image image =
        draw(counting_graph(_i, "out.position = in.position * 40;"), .flags = flags);
    ck_assert_uint_eq(count_pixels(&image, 1), (size_t)67 * 45);
}
END_TEST

// The square's edges pass through the centres of pixels 1 and 5.
START_TEST(top_and_left_edges_own_their_samples) {
    const Image image =
        draw(counting_graph(_i, "out.clip_position = float4((in.uv * 4 + 1.5) / 4 - 1, 0.5, 1);"),
             .flags = "size=8x8");
    ck_assert_uint_eq(count_pixels(&image, 1), 16);
    ck_assert(*pixel_at(&image, 1, 5) == 1 && *pixel_at(&image, 4, 2) == 1);
}
END_TEST

// A floor that runs from behind the camera to the distance, against rays cast by hand.
START_TEST(interpolation_is_correct_for_perspective) {
    const Image image = draw("graph G { out.position = in.position.xzy * 60;"
                             "  out.color = float3(in.uv * 60 - 30, ddy(in.world_position.z)); }",
                             .flags = "size=32x32 on=quad camera=0,1,0 look-at=0,1,1 fov=90");
    double worst = 0;
    for (int y = 0; y < 14; y++) {
        double distance = 16 / (15.5 - y);
        double slope = 16 / (15.5 - (y | 1)) - 16 / (15.5 - (y & ~1));
        for (int x = 0; x < 32; x++) {
            const float *pixel = pixel_at(&image, x, y);
            worst = fmax(worst, fabs((double)pixel[0] - (x - 15.5) / 16 * distance));
            worst = fmax(worst, fabs((double)pixel[1] - distance));
            worst = fmax(worst, fabs((double)pixel[2] - slope));
        }
    }
    ck_assert_double_le(worst, 5e-5);
    ck_assert(*pixel_at(&image, 3, 16) == 0);
}
END_TEST

// Depth runs from -0.5 on the left to 1.5 on the right.
START_TEST(the_near_and_far_planes_cut) {
    const Image image = draw(
        counting_graph(_i, "out.clip_position = float4(in.position.xy, in.position.x + 0.5, 1);"),
        .flags = "size=8x1");
    ck_assert_uint_eq(count_pixels(&image, 1), 4);
    ck_assert(*pixel_at(&image, 2, 0) == 1 && *pixel_at(&image, 5, 0) == 1);
}
END_TEST

START_TEST(a_corner_that_is_not_finite_drops_its_triangles) {
    const char *const depths[] = {"sqrt(in.position.x)", "1 / max(in.position.x, 0)", "-1"};
    const char *stage = string_format(
        test_context->arena, "out.clip_position = float4(in.position.xy, %s, 1);", depths[_i]);
    const Prepared prepared = prepare((Request){counting_graph(0, stage), .flags = "size=8x8"});
    const Image image = image_create(test_context->arena, 8, 8);
    Renderer *renderer =
        renderer_create(test_context, prepared.program, prepared.scene, &prepared.options);
    ck_assert(renderer_draw_rows(renderer, 0, 8, image.pixels));
    ck_assert_uint_eq(count_pixels(&image, 0), 64);
    // The last is only out of view.
    ck_assert(renderer_dropped_non_finite(renderer) == (_i < 2));
}
END_TEST

// Four layers with the colours 1 to 4, at depths 0.5, 0.25, 0.25 and 0.75.
static const struct {
    const char *attributes;
    const char *statement;
    double value;
} layerings[] = {
    {"", "", 3},
    {"@depth_write(false)", "", 4},
    {"", "out.clip = in.instance_id == 2;", 2},
    {"", "out.clip = depth < 0.4;", 1},
    {"@blend(\"alpha\")", "", 1 / 16.0 + 2 / 8.0 + 3 / 4.0 + 4 / 2.0},
    {"@blend(\"alpha\") @depth_write(true)", "", 1 / 8.0 + 2 / 4.0 + 3 / 2.0},
    {"@cull(\"front\")", "", 0},
};

START_TEST(depth_and_draw_order_decide_what_shows) {
    const char *text =
        string_format(test_context->arena,
                      "%s graph G { let depth = [0.5, 0.25, 0.25, 0.75][in.instance_id]; %s"
                      "  out.clip_position = float4(in.position.xy * 2, depth, 1);"
                      "  out.color = float4(in.instance_id + 1, 0, 0, 0.5); }",
                      layerings[_i].attributes, layerings[_i].statement);
    const Image image = draw(text, .flags = "size=6x5 on=quad instances=4");
    ck_assert_uint_eq(count_pixels(&image, (float)layerings[_i].value), 30);
}
END_TEST

START_TEST(back_faces_are_culled_or_known) {
    const char *flags = "size=3x3 on=quad camera=0,0,1 background=7,7,7";
    const Image culled = draw("graph G { out.color = 1; }", .flags = flags);
    const Image shown =
        draw("@cull(\"off\") graph G { out.color = in.front_face ? 1 : 2; }", .flags = flags);
    ck_assert(*pixel_at(&culled, 1, 1) == 7 && *pixel_at(&shown, 1, 1) == 2);
}
END_TEST

START_TEST(a_flat_varying_takes_the_first_corner) {
    const Image image = draw("graph G { @flat varying id = in.position.x; out.color = id; }",
                             .flags = "size=5x5 on=m.obj camera=0,0,-2",
                             .file = "v -1 -1 0\nv 3 -1 0\nv 0.25 2 0\nf 3 1 2");
    ck_assert(*pixel_at(&image, 2, 2) == 0.25F);
}
END_TEST

// Each instance covers one pixel, so three of every quad's four are helpers.
START_TEST(a_triangle_of_one_pixel_has_derivatives) {
    const Image image = draw("graph G { instance cell: float3 = 0;"
                             "  out.clip_position = float4((cell.xy + in.uv) / 16 - 1, 0.5, 1);"
                             "  let value = dot(in.uv, cell.xy);"
                             "  out.color = float3(all(abs(float2(ddx(value), ddy(value)) - "
                             "floor(in.pixel)) < 1e-3)); }",
                             .flags = "size=32x32 on=quad instances=32x32x1");
    ck_assert_uint_eq(count_pixels(&image, 1), (size_t)32 * 32);
}
END_TEST

// An edge three quarters of the way across a pixel, drawn by a triangle and by the graph itself.
START_TEST(samples_measure_coverage) {
    const char *const graphs[] = {
        "graph G { out.clip_position = float4(in.uv.x * 1.375 - 1, in.position.y, 0, 1); out.color "
        "= 0.3; }",
        "graph G { out.clip_position = float4(in.position.x, in.uv.y * 1.375 - 1, 0, 1); out.color "
        "= 0.3; }",
        "graph G { out.color = in.pixel.x < 2.75 ? 0.3 : 0; }",
    };
    const Image image =
        draw(graphs[_i % 3], .flags = _i < 3 ? "size=4x4 samples=4" : "size=4x4 samples=12");
    ck_assert(*pixel_at(&image, 1, 1) == 0.3F && *pixel_at(&image, 3, 3) == 0);
    assert_color(pixel_at(&image, 2, 2), 0.225, 0.225, 0.225, 1e-7);
}
END_TEST

START_TEST(the_step_limit_is_reported_from_either_stage) {
    const char *const uses[] = {"out.position = in.position * sum; out.color = 1;",
                                "out.color = sum;"};
    Prepared prepared = prepare((Request){
        string_format(
            test_context->arena,
            "graph G { var sum = 0.0;\nfor i in 0..<100000 { if sum > in.uv.x + 900 { break; }"
            "  sum += 1; } %s }",
            uses[_i]),
        .flags = "size=8x8 on=cube"});
    prepared.options.tape.step_limit = 100;
    Image image;
    ck_assert(
        !render_image(test_context, prepared.program, prepared.scene, &prepared.options, &image));
    assert_contains(test_diagnostics(), "test.sg:2:");
}
END_TEST

START_TEST(a_watched_node_is_read_from_the_nearest_triangle) {
    const Prepared prepared = prepare(
        (Request){"graph G { let place = float3(in.uv, in.instance_id); out.color = place;"
                  "  out.clip_position = float4(in.position.xy, abs(in.instance_id - 1) / 4, 1); }",
                  .flags = "size=8x8 on=quad instances=3"});
    NodeId place = function_output(prepared.program->main, "color")->node;
    const NodeIdList watched = {&place, 1, 1};
    const Word **values[QUAD_CORNERS];
    ck_assert(render_watch(test_context, prepared.program, prepared.scene, &prepared.options, 3, 4,
                           watched, values));
    assert_color(&values[0][0]->real, 0.125, 0.625, 1, 1e-7);
    assert_color(&values[3][0]->real, 0.375, 0.875, 1, 1e-7);
    ck_assert(!render_watch(test_context, prepared.program, prepared.scene, &prepared.options, 1, 4,
                            watched, values));
}
END_TEST

void add_raster_tests(Suite *suite) {
    TCase *tests = test_case(suite, "raster");
    tcase_add_loop_test(tests, shared_edges_leave_no_gap_and_no_double_blend, 0, 16);
    tcase_add_loop_test(tests, clipped_triangles_stay_watertight, 0, 12);
    tcase_add_loop_test(tests, top_and_left_edges_own_their_samples, 0, 2);
    tcase_add_test(tests, interpolation_is_correct_for_perspective);
    tcase_add_loop_test(tests, the_near_and_far_planes_cut, 0, 2);
    tcase_add_loop_test(tests, a_corner_that_is_not_finite_drops_its_triangles, 0, 3);
    tcase_add_loop_test(tests, depth_and_draw_order_decide_what_shows, 0, COUNT_OF(layerings));
    tcase_add_test(tests, back_faces_are_culled_or_known);
    tcase_add_test(tests, a_flat_varying_takes_the_first_corner);
    tcase_add_test(tests, a_triangle_of_one_pixel_has_derivatives);
    tcase_add_loop_test(tests, samples_measure_coverage, 0, 6);
    tcase_add_loop_test(tests, the_step_limit_is_reported_from_either_stage, 0, 2);
    tcase_add_test(tests, a_watched_node_is_read_from_the_nearest_triangle);
}
