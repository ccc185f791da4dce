#include "import/working_copy.h"

#include <string.h>

bool is_lfs_pointer(const Source *file) {
    return string_starts_with(file->text, "version https://git-lfs");
}

bool check_working_copy(Context *context, const Source *source) {
    static const char conflict[] = "\n<<<<<<< ";
    if (is_lfs_pointer(source)) {
        report_error(context, span_of_file(context->arena, source->path),
                     "the file is a Git LFS pointer");
        report_fix(context, "run 'git lfs pull'");
        return false;
    }
    const char *found = memmem(source->text, source->length, conflict, strlen(conflict));
    if (found) {
        const uint32_t start = (uint32_t)(found + 1 - source->text);
        report_error(context, (Span){source, start, start + 1}, "a merge conflict starts here");
        report_fix(context, "resolve it, or take one side's file");
    }
    return !found;
}
