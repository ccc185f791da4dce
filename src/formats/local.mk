libcore_a_SOURCES += \
	src/formats/image.h \
	src/formats/mesh.h \
	src/formats/texture_file.h
