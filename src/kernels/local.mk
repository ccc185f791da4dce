libcore_a_SOURCES += \
	src/kernels/primitive.h \
	src/kernels/primitives.def \
	src/kernels/texture.h \
	src/kernels/word.h
