#include "verify/gl.h"

#define EGL_NO_X11
#define EGL_EGLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <string.h>

enum { DEVICE_LIMIT = 32 };

static bool open_display(const Gl *gl, EGLenum platform, void *device) {
    static const EGLint core_profile[] = {EGL_CONTEXT_MAJOR_VERSION,
                                          3,
                                          EGL_CONTEXT_MINOR_VERSION,
                                          3,
                                          EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                          EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                          EGL_NONE};
    EGLDisplay display = GL_FIND(gl, eglGetPlatformDisplay)(platform, device, NULL);
    if (!display || !GL_FIND(gl, eglInitialize)(display, NULL, NULL) ||
        !GL_FIND(gl, eglBindAPI)(EGL_OPENGL_API)) {
        return false;
    }
    // Drivers answer with the latest version that they have.
    EGLContext context = GL_FIND(gl, eglCreateContext)(display, NULL, NULL, core_profile);
    return context && GL_FIND(gl, eglMakeCurrent)(display, NULL, NULL, context);
}

static bool open_device(const Gl *gl, bool in_software) {
    EGLDeviceEXT devices[DEVICE_LIMIT];
    EGLint count = 0;
    if (!GL_FIND(gl, eglQueryDevicesEXT) || !GL_FIND(gl, eglQueryDeviceStringEXT) ||
        !GL_FIND(gl, eglQueryDevicesEXT)(DEVICE_LIMIT, devices, &count)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        const char *extensions = GL_FIND(gl, eglQueryDeviceStringEXT)(devices[i], EGL_EXTENSIONS);
        bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (is_software == in_software && open_display(gl, EGL_PLATFORM_DEVICE_EXT, devices[i])) {
            return true;
        }
    }
    return false;
}

const char *gl_open(Gl *gl, bool in_software) {
    void *library = dlopen("libEGL.so.1", RTLD_NOW);
    void *entry = library ? dlsym(library, "eglGetProcAddress") : NULL;
    memcpy(&gl->find_function, &entry, sizeof entry);
    if (!entry || !GL_FIND(gl, eglGetPlatformDisplay)) {
        return "libEGL.so.1, of EGL 1.5, cannot be loaded";
    }
    if ((in_software || !open_device(gl, false)) && !open_device(gl, true) &&
        !open_display(gl, EGL_PLATFORM_SURFACELESS_MESA, NULL)) {
        return "no EGL device offers OpenGL 3.3";
    }
#define GL_FUNCTION(name) gl->name = GL_FIND(gl, gl##name);
#include "verify/gl.def"
#undef GL_FUNCTION
    return NULL;
}
