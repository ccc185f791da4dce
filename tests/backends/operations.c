// What each operation gives when a driver runs it, on operands that no compiler can see.
#include "tests/backends/tests.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

static const DriverOptions runs[] = {
    {.target = "glsl"},
    {.target = "hlsl"},
    {.target = "glsl", .precise = true},
    {.target = "hlsl", .precise = true},
};

// A graph whose row y shows expression y.
typedef struct {
    Text declarations;
    Text rows;
    StringList expressions;
} Sheet;

static Sheet sheet_create(const char *declarations) {
    Sheet sheet = {.declarations.arena = test_context->arena, .rows.arena = test_context->arena};
    text_append(&sheet.declarations, declarations);
    return sheet;
}

static void add_row(Sheet *sheet, const char *format, ...) PRINTF_LIKE(2, 3);
static void add_row(Sheet *sheet, const char *format, ...) {
    Text expression = {.arena = test_context->arena};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&expression, format, arguments);
    va_end(arguments);
    text_format(&sheet->rows, "shown = row == %zu ? %s : shown;\n", sheet->expressions.count,
                text_string(&expression));
    LIST_PUSH(test_context->arena, &sheet->expressions, text_string(&expression));
}

static bool draw_sheet(const Sheet *sheet, int width, DriverOptions options, Image *on_driver,
                       Image *on_cpu) {
    Arena *arena = test_context->arena;
    const char *text = string_format(
        arena,
        "subgraph halves(bits: uint3) -> float4 {\n"
        "    return float4(float3(bits & 0xFFFFu), float(dot(bits >> 16, uint3(1, 3, 7))));\n"
        "}\n"
        "graph Sheet {\n%slet row = int(in.pixel.y);\nvar shown = float4(0);\n%sout.color = "
        "shown;\n}",
        text_string(&sheet->declarations), text_string(&sheet->rows));
    const char *size = string_format(arena, "%dx%zu", width, sheet->expressions.count);
    return draw_both(compile_text(text), size, options, on_driver, on_cpu);
}

// Moves every number and colour into a property, except a whole exponent, whose meaning it changes.
static const char *hide_literals(Sheet *sheet, const char *expression) {
    Text hidden = {.arena = test_context->arena};
    for (const char *at = expression; *at;) {
        size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz_");
        float ignored = 0;
        if (length > 0) {
            length += strspn(at + length, "x0123456789");
        } else if (*at == '#' || (*at >= '0' && *at <= '9')) {
            length = *at == '#' ? strlen("#808080") : (size_t)(number_scan(at, &ignored) - at);
            bool is_whole = strspn(at, "0123456789") == length;
            if (!is_whole || !string_starts_with(expression, "pow(") ||
                !string_equal(at + length, ")")) {
                size_t number = sheet->declarations.length;
                text_format(&sheet->declarations, "property p%zu: %s = %.*s;\n", number,
                            *at == '#' ? "color"
                            : is_whole ? "int"
                                       : "float",
                            (int)length, at);
                text_format(&hidden, "p%zu", number);
                at += length;
                continue;
            }
        }
        text_append_bytes(&hidden, at, length ? length : 1);
        at += length ? length : 1;
    }
    return text_string(&hidden);
}

START_TEST(known_answers_hold_at_run_time) {
    static const char *const padding[] = {NULL, ", 0, 0, 0", ", 0, 0", ", 0", ""};
    const Source *table = file_read(test_context, test_path("tests/language/expressions.tsv"),
                                    SOURCE_SIZE_LIMIT, (Span){0});
    ck_assert_ptr_nonnull(table);
    Sheet sheet = sheet_create("");
    LIST(float) answers = {0};
    for (const char *line = strchr(table->text, '\n') + 1; *line; line = strchr(line, '\n') + 1) {
        const char *at = strchr(line, '\t');
        const char *expression = string_slice(test_context->arena, line, (size_t)(at - line));
        size_t count = 0;
        for (size_t i = 0; i < 4; i++) {
            float value = 0;
            if (i == 0 || *at == ' ') {
                at = number_scan(at + 1, &value);
                count++;
            }
            LIST_PUSH(test_context->arena, &answers, value);
        }
        add_row(&sheet, "float4(%s%s)", hide_literals(&sheet, expression), padding[count]);
    }
    ck_assert_uint_ge(sheet.expressions.count, 19);
    Image image;
    if (!draw_sheet(&sheet, 1, runs[_i], &image, NULL)) {
        return;
    }
    for (size_t i = 0; i < answers.count; i++) {
        float wanted = answers.items[i];
        ck_assert_msg(fabsf(image.pixels[i] - wanted) <= 1e-5F * fabsf(wanted),
                      "%s gave %g, not %g", sheet.expressions.items[i / 4], (double)image.pixels[i],
                      (double)wanted);
    }
}
END_TEST

enum { VALUE_COUNT = 11 };

// Across a row, the first two operands take every pair of the values.
static const char operands[] =
    "property reals: float[11] = [0.0, 1, -1, 0.5, -0.75, 2.5, -2.5, 1.5, 0.125, 3, -7.25];\n"
    "property ints: int[11] = [0, 1, -1, 2, -7, 3, 31, 33, -40, 2147483647, -2147483647 - 1];\n"
    "property far: float[11] = [3e9, -3e9, 5e9, 2147483648.0, -0.9, 7.9, 1e30, 90, -1e30, 0, "
    "2e9];\n"
    "let x = int(in.pixel.x) % 11;\n"
    "let y = div(int(in.pixel.x), 11);\n"
    "let z = (x + 2 * y) % 11;\n"
    "let f0 = float3(reals[x], reals[y], reals[z]); let f1 = f0.yzx; let f2 = f0.zxy;\n"
    "let i0 = int3(ints[x], ints[y], ints[z]); let i1 = i0.yzx; let i2 = i0.zxy;\n"
    "let u0 = uint3(i0); let u1 = u0.yzx; let u2 = u0.zxy;\n"
    "let b0 = f0 > 0; let b1 = b0.yzx; let b2 = b0.zxy;\n"
    "let m = float3x3(f0, f1 + 1, f2 * 2); let wide = float2x3(f1, f2);\n";

static void add_operation(Sheet *sheet, Operation operation, Kind kind, unsigned scalars) {
    const OperationInfo *info = operation_info(operation);
    const char *names[3] = {"", "", ""};
    for (int i = 0; i < info->operand_count; i++) {
        names[i] = string_format(test_context->arena, "%c%d%s", " biuf"[kind], i,
                                 scalars >> i & 1 ? ".x" : "");
    }
    Text call = {.arena = test_context->arena};
    if (info->form == FORM_OPERATOR) {
        text_format(&call, "%s %s %s", info->operand_count == 2 ? names[0] : "", info->spelling,
                    names[info->operand_count - 1]);
    } else {
        text_format(&call, "%s(%s%s%s%s%s)", info->spelling, names[0], *names[1] ? ", " : "",
                    names[1], *names[2] ? ", " : "", names[2]);
    }
    add_row(sheet, kind == KIND_FLOAT ? "float4(float3(%s), 0)" : "halves(uint3(%s))",
            text_string(&call));
}

static void add_table_of_operations(Sheet *sheet, Kind kind) {
    for (Operation operation = 0; operation < OPERATION_COUNT; operation++) {
        const OperationInfo *info = operation_info(operation);
        if (info->form == FORM_INTERNAL || info->shape == SHAPE_OWN || !(info->kinds & 1 << kind) ||
            operation_needs_quads(operation)) {
            continue;
        }
        unsigned all = (1U << info->operand_count) - 1;
        for (unsigned scalars = 0; scalars <= all; scalars++) {
            bool mixes = info->shape == SHAPE_EACH || info->shape == SHAPE_TEST;
            if (scalars == 0 || scalars == all || mixes) {
                add_operation(sheet, operation, kind, scalars);
            }
        }
    }
}

static void add_other_operations(Sheet *sheet) {
    static const char *const float3s[] = {
        "cross(f0, f1)",
        "refract(f0, normalize(f1), 0.4)",
        "refract(f0.x, f1.x, 0.3)",
        "mul(m, f2)",
        "mul(f2, m)",
        "mul(m, transpose(m) + 1)[1]",
        "mul(wide, f0).xyx",
        "mul(f0.xy, wide)",
        "mul(transpose(wide), f0.xy)",
        "determinant(m)",
        "determinant(float2x2(f0.xy, f1.z, 2))",
        "(-m * 2 - m / 4)[2]",
        "m[i0.x]",
        "wide[i0.y][i0.x]",
        "f0[i0.x]",
        "reals[i0.x]",
        "float3x3(f0.x)[1]",
        "select(b1, f0, f1)",
        "(b1.x ? m : -m)[0]",
        "(b1.x ? reals : far)[y]",
        "pow(f0, 5)",
        "pow(f0, -2)",
        "pow(f0, 0)",
        "pow(f0, 2.5)",
        "smoothstep(1, -1, f0)",
        "tanh(far[x])",
        "float3(i0)",
        "float3(u0)",
        "asfloat(i0 & 0xFF | 0x3F800000)",
        "float2(ddx(f0.x * 0 + in.pixel.x), ddy(in.pixel.y * in.pixel.y * 0 + 3 * in.pixel.y)).xyx",
        "fwidth(in.pixel.x - 2 * in.pixel.y)",
        "isnan(asfloat(uint3(0x7FC00000u, 0x7F800000u, 1u) + uint(b1.x)))",
        "isinf(asfloat(uint3(0xFF800000u, 0x7F800000u, 1u) + uint(b1.x)))",
        "min(f0, 1 / 0.0)",
    };
    static const char *const integers[] = {
        "int(far[x])",
        "uint(far[x])",
        "int3(f0 * far[y])",
        "asuint(f0)",
        "asint(f0)",
        "bool3(f0)",
        "bool3(i0)",
        "select(b1, i0, i1)",
        "select(b1, b0, b2)",
        "b1.x ? u0 : u1",
        "i0 + (-2147483647 - 1)",
        "i0 - -3",
        "-(-i0)",
        "i0 - (i1 - i2)",
        "i0 * (i1 + i2)",
        "(i0 & i1) == i2",
        "i0 << (i1 >> i2)",
        "(b0 || b1) && b2",
        "(b0.x == b1.x) == b2.x",
    };
    for (size_t i = 0; i < COUNT_OF(float3s); i++) {
        add_row(sheet, "float4(float3(%s), 0)", float3s[i]);
    }
    for (size_t i = 0; i < COUNT_OF(integers); i++) {
        add_row(sheet, "halves(uint3(%s))", integers[i]);
    }
}

// Integers are exact. GPUs promise nothing of what is not finite, and three digits of asin.
static void compare_sheet(const Sheet *sheet, DriverOptions options) {
    Image driver;
    Image cpu;
    if (!draw_sheet(sheet, VALUE_COUNT * VALUE_COUNT, options, &driver, &cpu)) {
        return;
    }
    Text faults = {.arena = test_context->arena};
    size_t row_length = (size_t)cpu.width * 4;
    for (size_t row = 0; row < sheet->expressions.count; row++) {
        const char *expression = sheet->expressions.items[row];
        float tolerance = string_starts_with(expression, "halves") ? 0 : 1e-3F;
        for (size_t i = row * row_length; i < (row + 1) * row_length; i++) {
            float wanted = cpu.pixels[i];
            if (isfinite(wanted) &&
                !(fabsf(driver.pixels[i] - wanted) <= tolerance * fmaxf(1, fabsf(wanted)))) {
                text_format(&faults, "%s gave %g, not %g, in column %zu\n", expression,
                            (double)driver.pixels[i], (double)wanted, i % row_length / 4);
                break;
            }
        }
    }
    ck_assert_msg(faults.length == 0, "on %s:\n%.3000s", options.target, text_string(&faults));
}

START_TEST(each_operation_agrees_with_the_cpu) {
    Sheet sheet = sheet_create(operands);
    for (Kind kind = KIND_BOOL; kind <= KIND_FLOAT; kind++) {
        add_table_of_operations(&sheet, kind);
    }
    add_other_operations(&sheet);
    compare_sheet(&sheet, runs[_i]);
}
END_TEST

START_TEST(ddy_runs_upward) {
    const Program *program =
        compile_text("graph G { out.color = float3(ddy(in.uv.y), in.pixel); }");
    Image image;
    if (draw_both(program, "2x4", runs[_i], &image, NULL)) {
        ck_assert(fabsf(image.pixels[0] - 0.25F) < 1e-6F);
        ck_assert(image.pixels[1] == 0.5F);
        ck_assert(image.pixels[2] == 0.5F);
    }
}
END_TEST

START_TEST(alpha_is_applied_once) {
    static const char *const targets[] = {"glsl", "hlsl", "essl", "shadertoy"};
    const Program *program =
        compile_text("@blend(\"alpha\") graph G { out.color = float4(1, 1, 1, 0.5); }");
    Image image;
    if (draw_both(program, "1x1", (DriverOptions){.target = targets[_i]}, &image, NULL)) {
        ck_assert(image.pixels[0] == 0.5F);
    }
}
END_TEST

void add_operation_tests(Suite *suite) {
    TCase *operations = test_case(suite, "operations");
    tcase_add_loop_test(operations, known_answers_hold_at_run_time, 0, 2);
    tcase_add_loop_test(operations, each_operation_agrees_with_the_cpu, 0, 3);
    tcase_add_loop_test(operations, ddy_runs_upward, 0, 2);
    tcase_add_loop_test(operations, alpha_is_applied_once, 0, 4);
}
