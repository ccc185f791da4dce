libcore_a_SOURCES += \
	src/render/batches.c \
	src/render/batches.h \
	src/render/blend.h \
	src/render/camera.c \
	src/render/camera.h \
	src/render/coverage.h \
	src/render/instances.c \
	src/render/instances.h \
	src/render/meshlets.c \
	src/render/meshlets.h \
	src/render/painter.h \
	src/render/pipeline.c \
	src/render/pipeline.h \
	src/render/rasterizer.c \
	src/render/rasterizer.h \
	src/render/render.c \
	src/render/render.h \
	src/render/scene.c \
	src/render/scene.h \
	src/render/screen.c \
	src/render/screen.h \
	src/render/settings.c \
	src/render/settings.h \
	src/render/setup.c \
	src/render/setup.h \
	src/render/shapes.c \
	src/render/shapes.h \
	src/render/transform.c \
	src/render/transform.h \
	src/render/triangle.h \
	src/render/vertices.c \
	src/render/vertices.h \
	src/render/watch.c

PER_SIMD_SOURCES += \
	src/render/fragments.c \
	src/render/fragments.h \
	src/render/painter.c
