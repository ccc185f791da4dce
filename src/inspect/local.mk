# The C library finds nodes by name too.
libcore_a_SOURCES += \
	src/inspect/expose.c \
	src/inspect/expose.h \
	src/inspect/find.c \
	src/inspect/find.h \
	src/inspect/path.c \
	src/inspect/path.h

libtools_a_SOURCES += \
	src/inspect/blame.c \
	src/inspect/blame.h \
	src/inspect/built_in_nodes.def \
	src/inspect/catalog.c \
	src/inspect/catalog.h \
	src/inspect/diagram.c \
	src/inspect/diagram.h \
	src/inspect/diagram_build.c \
	src/inspect/diagram_layout.c \
	src/inspect/diagram_svg.c \
	src/inspect/diagram_thumbnails.c \
	src/inspect/formula.c \
	src/inspect/formula.h \
	src/inspect/parting.c \
	src/inspect/parting.h \
	src/inspect/pixel.c \
	src/inspect/pixel.h \
	src/inspect/probe.c \
	src/inspect/probe.h \
	src/inspect/reference.c \
	src/inspect/reference.h \
	src/inspect/shader_graph_nodes.def \
	src/inspect/snapshot.c \
	src/inspect/snapshot.h \
	src/inspect/subject.c \
	src/inspect/subject.h \
	src/inspect/trace.c \
	src/inspect/trace.h
