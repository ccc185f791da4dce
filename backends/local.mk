libcore_a_SOURCES += \
	backends/emit.h \
	backends/interface.h
