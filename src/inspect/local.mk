libtools_a_SOURCES += src/inspect/built_in_nodes.def
libtools_a_SOURCES += src/inspect/catalog.c
libtools_a_SOURCES += src/inspect/catalog.h
libtools_a_SOURCES += src/inspect/reference.c
libtools_a_SOURCES += src/inspect/reference.h
libtools_a_SOURCES += src/inspect/shader_graph_nodes.def

libtools_a_SOURCES += \
	src/inspect/expose.c \
	src/inspect/expose.h \
	src/inspect/path.c \
	src/inspect/path.h \
	src/inspect/subject.h
