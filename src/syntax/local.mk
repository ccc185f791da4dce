libcore_a_SOURCES += \
	src/syntax/printer.h \
	src/syntax/tree.h
