#include "import/kopernicus/spellings.h"

#include "base/embedded.h"
#include "base/number.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

extern const EmbeddedFile kopernicus_files[];

size_t read_number_list(const char *text, float *numbers, size_t limit) {
    size_t count = 0;
    for (text += strspn(text, ", \t"); *text != '\0'; text += strspn(text, ", \t")) {
        text = count < limit ? number_scan(text, &numbers[count]) : NULL;
        if (text == NULL || !isfinite(numbers[count++]) || strchr(", \t", *text) == NULL) {
            return 0;
        }
    }
    return count;
}

static bool read_hexadecimal(const char *digits, size_t count, float rgba[4]) {
    if ((count != 6 && count != 8) || strspn(digits, "0123456789abcdefABCDEF") != count) {
        return false;
    }
    for (size_t i = 0; i < count / 2; i++) {
        const char pair[] = {digits[2 * i], digits[2 * i + 1], '\0'};
        rgba[i] = (float)strtoul(pair, NULL, 16) / 255;
    }
    return true;
}

// Some names differ only in their letter case, so an exact match comes first.
static bool read_xkcd(Arena *arena, const char *name, float rgba[4]) {
    const char *table = embedded_find(kopernicus_files, "xkcd_colors.txt")->bytes;
    const char *digits = NULL;
    for (const char *line = strchr(table, '\n') + 1; *line != '\0'; line = strchr(line, '\n') + 1) {
        const char *entry = string_slice(arena, line, strcspn(line, " "));
        if (string_equal(entry, name) ||
            (digits == NULL && string_equal_ignoring_case(entry, name))) {
            digits = line + strlen(entry) + 1;
        }
    }
    return digits != NULL && read_hexadecimal(digits, 6, rgba);
}

static void hsb_to_rgb(float color[3]) {
    const float hue = color[0];
    const float saturation = color[1];
    const float brightness = color[2];
    for (int i = 0; i < 3; i++) {
        float place = fmodf((float)(5 - 2 * i) + hue * 6, 6);
        color[i] = brightness * (1 - saturation * fmaxf(0, fminf(fminf(place, 4 - place), 1)));
    }
}

// Each number runs from 0 to 255.
static bool read_function(Arena *arena, const char *text, float rgba[4]) {
    const char *open = strchr(text, '(');
    const char *close = text + strlen(text) - 1;
    const char *name = string_slice(arena, text, strcspn(text, " ("));
    bool is_hsb = string_equal_ignoring_case(name, "HSBA");
    size_t count = is_hsb || string_equal_ignoring_case(name, "RGBA") ? 4
                   : string_equal_ignoring_case(name, "RGB")          ? 3
                                                                      : 0;
    if (count == 0 || *close != ')') {
        return false;
    }
    count =
        read_number_list(string_slice(arena, open + 1, (size_t)(close - open - 1)), rgba, count);
    for (size_t i = 0; i < count; i++) {
        rgba[i] /= 255;
    }
    if (is_hsb) {
        hsb_to_rgb(rgba);
    }
    return count >= 3;
}

bool read_color_spelling(Arena *arena, const char *text, float rgba[4]) {
    rgba[0] = rgba[1] = rgba[2] = rgba[3] = 1;
    if (text[0] == '#') {
        return read_hexadecimal(text + 1, strlen(text + 1), rgba);
    }
    if (string_starts_with(text, "XKCD.")) {
        return read_xkcd(arena, text + strlen("XKCD."), rgba);
    }
    return strchr(text, '(') != NULL ? read_function(arena, text, rgba)
                                     : read_number_list(text, rgba, 4) >= 3;
}
