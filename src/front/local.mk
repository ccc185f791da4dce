libcore_a_SOURCES += \
	src/front/front.h
