check_PROGRAMS += tests/syntax/unit
TESTS += tests/syntax/unit
tests_syntax_unit_SOURCES = \
	tests/syntax/describe.c \
	tests/syntax/errors.c \
	tests/syntax/main.c \
	tests/syntax/parser.c \
	tests/syntax/printer.c \
	tests/syntax/tests.h
tests_syntax_unit_LDADD = $(TEST_LIBS)
EXTRA_DIST += tests/syntax/style.sg
TESTS += tests/syntax/fmt.sh
EXTRA_DIST += tests/syntax/fmt.sh
