libcore_a_SOURCES += \
	backends/emit.h
