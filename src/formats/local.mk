DEPENDENCY_CFLAGS += $(IMAGE_CFLAGS)
CORE_LIBS += $(IMAGE_LIBS)

libcore_a_SOURCES += \
	src/formats/bc7.c \
	src/formats/block_compression.c \
	src/formats/block_compression.h \
	src/formats/dds_reader.c \
	src/formats/exr_reader.c \
	src/formats/exr_writer.c \
	src/formats/image.c \
	src/formats/image.h \
	src/formats/image_writer.c \
	src/formats/image_writer.h \
	src/formats/jpeg_reader.c \
	src/formats/pfm.c \
	src/formats/png_reader.c \
	src/formats/png_writer.c \
	src/formats/quantizer.c \
	src/formats/quantizer.h \
	src/formats/raster.c \
	src/formats/raster.h \
	src/formats/texture_file.c \
	src/formats/tga_reader.c

libcore_a_SOURCES += \
	src/formats/texture_file.h

CORE_LIBS += -lcsv
libcore_a_SOURCES += \
	src/formats/mesh.c \
	src/formats/mesh.h \
	src/formats/obj_reader.c \
	src/formats/polygon.c \
	src/formats/polygon.h \
	src/formats/stars.c \
	src/formats/stars.h \
	src/formats/stars_csv.c \
	src/formats/table.c \
	src/formats/table.h \
	src/formats/vector3.h
