libcore_a_SOURCES += \
	src/eval/tape.h
