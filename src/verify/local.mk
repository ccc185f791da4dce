libtools_a_SOURCES += \
	src/verify/bind_textures.c \
	src/verify/bind_values.c \
	src/verify/child.c \
	src/verify/child.h \
	src/verify/compare.c \
	src/verify/compare.h \
	src/verify/draw.c \
	src/verify/draw.h \
	src/verify/driver.c \
	src/verify/driver.h \
	src/verify/gl.c \
	src/verify/gl.def \
	src/verify/gl.h \
	src/verify/translate.c
