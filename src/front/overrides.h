// The values that --set gives to properties.
#ifndef SGC_FRONT_OVERRIDES_H
#define SGC_FRONT_OVERRIDES_H

#include "front/patterns.h"

struct Override {
    const char *name;
    const char *text;
    bool is_used;
};

void read_overrides(Front *front);

// The text of the last one for a property, or NULL.
const char *take_override(Front *front, const char *name);

// The file that the text names for a texture, or NULL if it is an expression.
const char *override_file_name(Body *body, const char *text);

// A constant of the property's type.
Value lower_override(Body *body, const char *name, const char *text, const Pattern *pattern);

void refuse_unused_overrides(Front *front);

#endif
