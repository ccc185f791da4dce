// Numbers to and from text, the same in every locale.
#ifndef SGC_BASE_NUMBER_H
#define SGC_BASE_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

// Returned by value, so that `number_format(x).text` can be an argument.
typedef struct {
    char text[32];
} NumberText;

// The shortest form that reads back the same: 1, 0.25, 1e30, 1e-7, -0, inf, nan.
NumberText number_format(float value);

// The same, with ".0" added where it would otherwise read as an integer.
NumberText number_format_literal(float value);

// Reads a decimal number at the start of `text` and returns its end, or NULL if there is none.
// One too large for the type reads as an infinity.
const char *number_scan(const char *text, float *value);
const char *number_scan_double(const char *text, double *value);

// These take the whole of `text`, less surrounding blanks, and refuse what is out of range.
bool number_parse(const char *text, float *value);
bool number_parse_integer(const char *text, int64_t minimum, int64_t maximum, int64_t *value);

#endif
