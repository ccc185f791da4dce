libcore_a_SOURCES += \
	grammar/parse.h
