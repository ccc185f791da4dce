check_PROGRAMS += tests/library/unit
TESTS += tests/library/unit
tests_library_unit_SOURCES = \
	tests/library/catalog.c \
	tests/library/library.c \
	tests/library/library.h \
	tests/library/properties.c \
	tests/library/targets.c \
	tests/library/values.c
tests_library_unit_LDADD = $(TEST_LIBS)
TESTS += tests/library/nodes.sh
EXTRA_DIST += \
	tests/library/constant.tsv \
	tests/library/flat.tsv \
	tests/library/mesh.tsv \
	tests/library/nodes.sh \
	tests/library/quad.csv \
	tests/library/texels.png
