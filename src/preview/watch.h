// Keeps a graph loaded, and loads it again when any of its files is saved.
#ifndef SGC_PREVIEW_WATCH_H
#define SGC_PREVIEW_WATCH_H

#include "inspect/subject.h"

// Leaves the paths that it read in `files`, whether or not it succeeds.
typedef bool (*SubjectLoader)(void *data, Context *context, Subject *subject, Files *files);

typedef struct Stamp Stamp;

typedef struct {
    Arena *arena;
    SubjectLoader load;
    void *data;
    unsigned version; // Counts the loads.
    // The last graph that loaded. Its program is NULL until one has.
    Subject subject;
    Arena *subject_arena;
    // Of the latest load, good or bad.
    bool has_failed;
    const char *diagnostics;
    LIST(Stamp) stamps;
    Arena *latest_arena;
} Watch;

// Whether a Watch has a file that has changed since it was loaded.
bool watch_has_changed(const void *data);

// Loads if nothing has been tried yet or a file has changed, and returns whether it did.
bool watch_refresh(Watch *watch);

#endif
