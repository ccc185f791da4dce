libcore_a_SOURCES += \
	src/import/import.c \
	src/import/import.h \
	src/import/relocate.c \
	src/import/relocate.h

# What the importers share.
libcore_a_SOURCES += \
	src/import/lets.c \
	src/import/lets.h \
	src/import/naming.c \
	src/import/naming.h \
	src/import/phrases.c \
	src/import/phrases.h
