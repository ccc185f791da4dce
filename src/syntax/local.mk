libcore_a_SOURCES += \
	src/syntax/printer.h \
	src/syntax/tree.c \
	src/syntax/tree.h
