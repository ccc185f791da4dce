// The images that other tools' graphs name. One that sgc cannot read costs a warning, like one that
// is missing, and not the whole graph.
#ifndef SGC_IMPORT_IMAGES_H
#define SGC_IMPORT_IMAGES_H

#include "base/file.h"

// Whether the name ends as that of an image, in a format that sgc reads or in another.
bool is_image_name(const char *path);

// False, after a warning that ends ", so `consequence`", for another format or a Git LFS pointer.
bool image_is_usable(Context *context, const Files *files, const char *path, Span named_at,
                     const char *consequence);

#endif
