libcore_a_SOURCES += \
	src/render/render.h \
	src/render/scene.h \
	src/render/screen.h
