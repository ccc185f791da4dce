#include "preview/watch.h"

#include "base/map.h"

#include <string.h>
#include <sys/stat.h>

// Editors save by writing or by renaming, and either changes one of these.
typedef struct {
    int64_t inode;
    int64_t size;
    int64_t seconds;
    int64_t nanoseconds;
} FileState;

struct Stamp {
    const char *path;
    FileState state;
};

static FileState file_state(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (FileState){0};
    }
    return (FileState){(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec};
}

bool watch_has_changed(const void *data) {
    const Watch *watch = data;
    for (size_t i = 0; i < watch->stamps.count; i++) {
        const FileState now = file_state(watch->stamps.items[i].path);
        if (memcmp(&now, &watch->stamps.items[i].state, sizeof now) != 0) {
            return true;
        }
    }
    return false;
}

// A file known before keeps its stamp from before the load, so that a save during it is noticed.
static void add_stamp(Watch *watch, const Map *earlier, const char *path) {
    const Stamp *known = map_get(earlier, path);
    const Stamp stamp = {string_copy(watch->latest_arena, path),
                         known ? known->state : file_state(path)};
    LIST_PUSH(watch->latest_arena, &watch->stamps, stamp);
}

static void record_load(Watch *watch, const Context *context, const Files *files) {
    Arena *previous = watch->latest_arena;
    Map earlier = {0};
    for (size_t i = 0; i < watch->stamps.count; i++) {
        map_put(previous, &earlier, watch->stamps.items[i].path, &watch->stamps.items[i]);
    }
    watch->latest_arena = arena_child(watch->arena);
    memset(&watch->stamps, 0, sizeof watch->stamps);
    for (size_t i = 0; i < files->read.count; i++) {
        add_stamp(watch, &earlier, files->read.items[i]);
        // What is missing may be a file that is about to appear.
        if (watch->has_failed) {
            const char *folder = path_folder(context->arena, files->read.items[i]);
            add_stamp(watch, &earlier, *folder ? folder : ".");
        }
    }
    for (size_t i = 0; i < files->folders.count && watch->has_failed; i++) {
        add_stamp(watch, &earlier, files->folders.items[i]);
    }
    Text diagnostics = {.arena = watch->latest_arena};
    diagnostics_format(&diagnostics, context->diagnostics);
    watch->diagnostics = text_string(&diagnostics);
    arena_destroy(previous);
}

bool watch_refresh(Watch *watch) {
    if (watch->version > 0 && !watch_has_changed(watch)) {
        return false;
    }
    for (size_t i = 0; i < watch->stamps.count; i++) {
        watch->stamps.items[i].state = file_state(watch->stamps.items[i].path);
    }
    Context context = context_create(arena_child(watch->arena));
    Subject subject = {0};
    Files files = {0};
    watch->has_failed = !watch->load(watch->data, &context, &subject, &files);
    record_load(watch, &context, &files);
    arena_destroy(watch->has_failed ? context.arena : watch->subject_arena);
    if (!watch->has_failed) {
        watch->subject = subject;
        watch->subject_arena = context.arena;
    }
    watch->version++;
    return true;
}
