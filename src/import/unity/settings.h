// A graph's lighting and render state, from its master node or its target.
#ifndef SGC_IMPORT_UNITY_SETTINGS_H
#define SGC_IMPORT_UNITY_SETTINGS_H

#include "import/unity/document.h"

typedef struct {
    bool is_lit;
    bool adds_emission; // To its colour, though unlit: HDRP does.
    bool is_tinted;     // By the vertex colour, as sprites are.
    const char *blend;  // NULL where it is opaque.
    const char *cull;   // NULL for back faces.
    bool depth_write;
    bool clips;
    bool clips_if_set;    // Old master nodes clip when their threshold is wired or above 0.
    bool is_specular;     // The workflow.
    int32_t normal_space; // Tangent, object or world.
} UnitySettings;

UnitySettings unity_settings(const UnityDocument *document);

#endif
