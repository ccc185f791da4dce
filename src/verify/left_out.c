// Takes the driver's place in a build made with --disable-verify.
#include "verify/driver.h"

DriverStatus driver_render(Context *context, const Program *program, const Scene *scene,
                           const DriverOptions *given, DriverResult *result) {
    (void)program;
    (void)scene;
    (void)given;
    (void)result;
    report_error(context, (Span){0}, "this sgc was built without 'sgc verify'");
    report_fix(context, "install the EGL and OpenGL headers, and configure with --enable-verify");
    return DRIVER_ABSENT;
}
