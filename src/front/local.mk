libcore_a_SOURCES += \
	src/front/front.h \
	src/front/library.c \
	src/front/library.h
