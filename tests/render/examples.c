// What agreement with a driver cannot show: that the example graphs draw the right thing.
#include "tests/render/drawing.h"

#define DEGREE (M_PI / 180)

typedef struct {
    const char *name;
    double hours;
    double degrees;
} Landmark;

// J2000. Alnilam, in the middle of the belt, is where the camera points.
static const Landmark alnilam = {"Alnilam", 5.6036, -1.2019};
static const Landmark orion[] = {
    {"Betelgeuse", 5.9195, 7.4071}, {"Rigel", 5.2423, -8.2016},   {"Bellatrix", 5.4189, 6.3497},
    {"Saiph", 5.7959, -9.6696},     {"Alnitak", 5.6793, -1.9426}, {"Mintaka", 5.5334, -0.2991},
};

// The astronomers' gnomonic projection. On a chart with north up, east is to the LEFT.
static void chart_place(Landmark star, double pixels_a_radian, double *x, double *y) {
    double east = (star.hours - alnilam.hours) * 15 * DEGREE;
    double height = star.degrees * DEGREE;
    double middle = alnilam.degrees * DEGREE;
    double depth = sin(middle) * sin(height) + cos(middle) * cos(height) * cos(east);
    *x = -pixels_a_radian * cos(height) * sin(east) / depth;
    *y = pixels_a_radian * (cos(middle) * sin(height) - sin(middle) * cos(height) * cos(east)) /
         depth;
}

START_TEST(orion_is_in_its_place_and_not_mirrored) {
    const char *catalogue = test_shared_path("corpus/stars/bright-stars.stars");
    if (!catalogue) {
        return;
    }
    double around = alnilam.hours * 15 * DEGREE;
    Prepared prepared = prepare((Request){
        .path = "graphs/night_sky/night_sky.sg",
        .flags = string_format(
            test_context->arena, "size=320x320 fov=24 set=radius_factor=32 look-at=%d,%d,%d",
            (int)(-1e6 * sin(around)), (int)(1e6 * tan(alnilam.degrees * DEGREE)),
            (int)(1e6 * cos(around)))});
    Program *program = prepared.program;
    LIST_PUSH(test_context->arena, &program->preview,
              (Setting){.name = "instances", .value = catalogue});
    prepared.scene = scene_create(test_context, program, program->preview.items,
                                  program->preview.count, &(Files){0});
    const Image image = draw_prepared(&prepared);
    const float *stars[COUNT_OF(orion)];
    for (size_t index = 0; index < COUNT_OF(orion); index++) {
        double x = 0;
        double y = 0;
        chart_place(orion[index], 160 / tan(12 * DEGREE), &x, &y);
        stars[index] = pixel_at(&image, (int)(160 + x), (int)(160 + y));
        ck_assert_msg(stars[index][1] > 0.2F, "%s is missing", orion[index].name);
        ck_assert_msg(pixel_at(&image, (int)(160 - x), (int)(160 + y))[1] < 0.1F,
                      "%s is in the mirror too", orion[index].name);
    }
    ck_assert_msg(stars[0][0] > stars[0][2], "Betelgeuse is not red");
    ck_assert_msg(stars[1][2] > stars[1][0], "Rigel is not blue");
}
END_TEST

// With no catalogue there is one star, white and as bright as Sirius, straight ahead. Its place
// (0, 1) starts its twinkle at phase 0, and at the usual rate a step takes a quarter of a second.
START_TEST(a_star_follows_o3des_formula) {
    Prepared prepared =
        prepare((Request){.path = "graphs/night_sky/night_sky.sg",
                          .flags = "size=160x90 time=0.375 set=radius_factor=64 instances=1"});
    const Image image = draw_prepared(&prepared);
    double energy = 2 * (0.550299 + 0.823886) / 2;
    for (int x = 80; x < 85; x++) {
        double u = (x + 0.5 - 80) / 8;
        double glow = exp(-12.25 * (u * u + 0.0625 * 0.0625));
        double light = u < 0.5 ? energy * (glow + 5 * pow(glow, 10)) * glow : 0;
        assert_color(pixel_at(&image, x, 45), light, light, light, 1e-4);
    }
}
END_TEST

static size_t changed_pixels(const char *earlier_time, const char *later_time) {
    Image images[2];
    for (int index = 0; index < 2; index++) {
        images[index] = draw(.path = "graphs/cube_grid/cube_grid.sg",
                             .flags = string_format(test_context->arena, "size=128x72 time=%s",
                                                    index == 0 ? earlier_time : later_time));
    }
    size_t count = 0;
    for (int index = 0; index < 128 * 72 * 4; index += 4) {
        count += fabsf(images[0].pixels[index + 2] - images[1].pixels[index + 2]) > 0.01F;
    }
    return count;
}

// At 2 cells a second, with trails at 3, every belt wraps at each whole second.
START_TEST(the_terrain_does_not_jump_when_the_scroll_wraps) {
    ck_assert_uint_lt(changed_pixels("0.99999", "1.00001"), 10);
    ck_assert_uint_lt(changed_pixels("3.99999", "4.00001"), 10);
    ck_assert_uint_gt(changed_pixels("0.5", "1"), 2000);
}
END_TEST

// `colors` holds one channel of the cool, hot, sunspot and rim colours.
static double sun_formula(const double colors[4], double facing) {
    double heat = (0.1 + 0.2 + 0.3 + 0.8) / 4;
    double boiling = colors[0] + (colors[1] - colors[0]) * heat;
    double spotted = boiling + (colors[2] - boiling) * 0.25 * 1.5;
    return spotted + (colors[3] - spotted) * pow(facing, 1.29) * 0.7;
}

// The middle of the disc, and then a pixel at its limb. From a distance d, a ray at an angle t to
// the axis meets a sphere of radius r where N.V is sqrt(1 - (d sin t / r)^2).
START_TEST(the_sun_follows_the_materials_formula) {
    const Image image =
        draw(.path = "graphs/sun/sun.sg",
             .flags =
                 "size=201x1 camera=0,0,-4 fov=0.0724 set=ramp_map=texture(float4(0.1,0.2,0.3,0.8))"
                 " set=emit_color0=color(0.6,0.1,0,1) set=emit_color1=color(1,0.9,0.4,1)"
                 " set=sunspot_tex=texture(float4(0.25,1,1,1)) set=sunspot_power=1.5"
                 " set=sunspot_color=color(0.2,0.05,0,1) set=rim_color=color(0,1,2,1)"
                 " set=rim_power=1.29 set=rim_blend=0.7");
    int x = _i == 0 ? 100 : 199;
    double angle = atan((x - 100) * 2 * tan(0.0362 * DEGREE));
    // The sphere's 64 flat sides lie between two radii.
    double least = sqrt(1 - pow(4 * sin(angle) / (0.5 * cos(M_PI / 64)), 2));
    double most = sqrt(1 - pow(4 * sin(angle) / 0.5, 2));
    ck_assert(_i == 0 ? least == 1 : most < 0.13);
    static const double colors[3][4] = {{0.6, 1, 0.2, 0}, {0.1, 0.9, 0.05, 1}, {0, 0.4, 0, 2}};
    for (int channel = 0; channel < 3; channel++) {
        double one = sun_formula(colors[channel], least);
        double other = sun_formula(colors[channel], most);
        ck_assert_double_eq_tol(pixel_at(&image, x, 0)[channel], (one + other) / 2,
                                fabs(one - other) / 2 + 1e-6);
    }
}
END_TEST

// A white mask is all sunspot, which is black, and the wash is a fifth of white.
START_TEST(the_sun_has_the_materials_defaults) {
    const Image image = draw(.path = "graphs/sun/sun.sg", .flags = "size=5x5");
    assert_color(pixel_at(&image, 2, 2), 0.2, 0.2, 0.2, 1e-6);
}
END_TEST

static Image draw_sky(const char *flags) {
    return draw(.path = "graphs/skybox/skybox.sg", .flags = flags);
}

// Behind the camera is where a panorama's two ends meet.
START_TEST(the_sky_has_no_seam) {
    const Image image = draw_sky("time=0 size=2x64 fov=0.5 look-at=0,0.6,-1 set=cloud_cover=0.8");
    for (int y = 0; y < 64; y += 9) {
        const float *left = pixel_at(&image, 0, y);
        assert_color(pixel_at(&image, 1, y), (double)left[0], (double)left[1], (double)left[2],
                     0.005);
    }
}
END_TEST

START_TEST(the_sun_rules_the_day_and_stars_the_night) {
    const Image noon = draw_sky("time=0 size=33x33 look-at=0,1,0.35 set=cloud_cover=0");
    const Image midnight =
        draw_sky("time=60 size=128x128 fov=30 look-at=0,1,0.35 set=cloud_cover=0");
    ck_assert(*pixel_at(&noon, 16, 16) > 6 && pixel_at(&noon, 0, 0)[2] > 0.5F);
    size_t dark = 0;
    size_t bright = 0;
    for (int index = 0; index < 128 * 128; index++) {
        dark += pixel_at(&midnight, index, 0)[2] < 0.01F;
        bright += pixel_at(&midnight, index, 0)[2] > 0.1F;
    }
    ck_assert(dark > 128 * 128 * 95 / 100 && bright > 10);
}
END_TEST

void add_example_tests(Suite *suite) {
    TCase *tests = test_case(suite, "examples");
    tcase_add_test(tests, orion_is_in_its_place_and_not_mirrored);
    tcase_add_test(tests, a_star_follows_o3des_formula);
    tcase_add_test(tests, the_terrain_does_not_jump_when_the_scroll_wraps);
    tcase_add_loop_test(tests, the_sun_follows_the_materials_formula, 0, 2);
    tcase_add_test(tests, the_sun_has_the_materials_defaults);
    tcase_add_test(tests, the_sky_has_no_seam);
    tcase_add_test(tests, the_sun_rules_the_day_and_stars_the_night);
}
