// What is drawn, and from where: the flags of `sgc render`, and what they load.
#ifndef SGC_RENDER_SCENE_H
#define SGC_RENDER_SCENE_H

#include "base/file.h"
#include "graph/stages.h"

typedef struct {
    int width;
    int height;
    float time;
    int samples;
    Surface surface;
    Frame frame; // The camera, the light and the clock.
    bool instanced_transform;
} Scene;

// Takes size, time, on, camera, look-at, fov, instances and samples from `settings`, of which a
// later one wins, and passes over other names. A file named by a setting that has a span is
// looked for beside that source.
Scene *scene_create(Context *context, const Program *program, const Setting *settings,
                    size_t setting_count, Files *files);

// Whether `value` is well formed for that setting. It reads no file, and other names pass.
bool scene_check_setting(Context *context, const Setting *setting);

void scene_set_time(Scene *scene, float time);

#endif
