# libsgc. Everything is compiled with hidden visibility, so it exports only what sgc.h marks.
# The number in its name rises only if a program linked against a release would stop working.
sharedexecdir = $(libdir)
sharedexec_PROGRAMS = libsgc.so.0
libsgc_so_0_SOURCES = \
	src/api/drawing.c \
	src/api/evaluate.c \
	src/api/handle.c \
	src/api/handle.h \
	src/api/loading.c \
	src/api/options.c
libsgc_so_0_LDFLAGS = $(AM_LDFLAGS) -shared -Wl,-soname,libsgc.so.0 \
	-Wl,--exclude-libs,ALL -Wl,--no-undefined
libsgc_so_0_LDADD = $(CORE_ARCHIVES) $(CORE_LIBS)
libsgc_so_0_DEPENDENCIES = $(CORE_ARCHIVES)

include_HEADERS = src/api/sgc.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = sgc.pc

install-exec-hook:
	cd '$(DESTDIR)$(libdir)' && rm -f libsgc.so && $(LN_S) libsgc.so.0 libsgc.so

uninstall-hook:
	rm -f '$(DESTDIR)$(libdir)/libsgc.so'
