// MaterialX's own reader takes, and its writer gives, more than XML allows.
#ifndef SGC_IMPORT_MATERIALX_REPAIR_H
#define SGC_IMPORT_MATERIALX_REPAIR_H

#include "base/context.h"
#include "base/text.h"

// libxml2 takes quadratic time over one element's attributes.
enum { ATTRIBUTE_LIMIT = 256 };

// Appends the source to `text`, line for line, with a bare `<` or `&` in an attribute escaped and
// `--` in a comment parted. Reports an element with too many attributes.
bool repair_xml(Context *context, const Source *source, Text *text);

#endif
