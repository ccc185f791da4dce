libcore_a_SOURCES += \
	src/graph/builder.h \
	src/graph/expand.h \
	src/graph/graph.h \
	src/graph/input.h \
	src/graph/operation.h \
	src/graph/operations.def \
	src/graph/passes.h \
	src/graph/stages.h \
	src/graph/type.h \
	src/graph/walk.h
