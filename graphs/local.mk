# The node library, which is built into the program.
LIBRARY_FILES = graphs/std/intrinsics.sg
LIBRARY_FILES += graphs/std/gradient.sg
LIBRARY_FILES += graphs/std/hash.sg

EXTRA_DIST += $(LIBRARY_FILES)
nodist_libcore_a_SOURCES += graphs/library_files.c
CLEANFILES += graphs/library_files.c
graphs/library_files.c: $(LIBRARY_FILES)
	$(call EMBED,library_files)
