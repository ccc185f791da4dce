libcore_a_SOURCES += \
	src/render/camera.c \
	src/render/camera.h \
	src/render/instances.c \
	src/render/instances.h \
	src/render/render.h \
	src/render/scene.c \
	src/render/scene.h \
	src/render/screen.h \
	src/render/settings.c \
	src/render/settings.h \
	src/render/shapes.c \
	src/render/shapes.h \
	src/render/transform.c \
	src/render/transform.h
