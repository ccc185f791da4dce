// What version control leaves in a file, which a reader would report as bad syntax or pass over.
#ifndef SGC_IMPORT_WORKING_COPY_H
#define SGC_IMPORT_WORKING_COPY_H

#include "base/context.h"

// What a clone holds in a file's place until Git LFS has fetched it.
bool is_lfs_pointer(const Source *file);

// Reports such a pointer, or a merge conflict.
bool check_working_copy(Context *context, const Source *source);

#endif
