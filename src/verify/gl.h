// An OpenGL context with no window. The driver is loaded here and nowhere else, so that sgc runs
// without one. It is never unloaded: open it in a child process.
#ifndef SGC_VERIFY_GL_H
#define SGC_VERIFY_GL_H

#include <stdbool.h>

// The prototypes only lend their types.
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

typedef void GlFunction(void);

typedef struct {
    // NOLINTNEXTLINE(bugprone-macro-parentheses): a member's name.
#define GL_FUNCTION(name) __typeof__(gl##name) *name;
#include "verify/gl.def"
#undef GL_FUNCTION
    GlFunction *(*find_function)(const char *name);
} Gl;

// Any function of EGL or OpenGL, with its own type.
#define GL_FIND(gl, name) ((__typeof__(name) *)(gl)->find_function(#name))

// Makes a core context current, on a GPU if there is one and `in_software` is false. Returns NULL,
// or why there is none.
const char *gl_open(Gl *gl, bool in_software);

#endif
