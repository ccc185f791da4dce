libcore_a_SOURCES += \
	src/base/arena.h \
	src/base/context.h \
	src/base/embedded.h \
	src/base/file.h \
	src/base/list.h \
	src/base/map.h \
	src/base/number.h \
	src/base/source.h \
	src/base/suggest.h \
	src/base/text.h \
	src/base/workers.h

EXTRA_DIST += src/base/embed.sh
