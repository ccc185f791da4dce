if HAVE_CHECK
check_PROGRAMS += tests/language/unit
TESTS += tests/language/unit
endif
tests_language_unit_LDADD = $(TEST_LIBS)
tests_language_unit_SOURCES = \
	tests/language/helpers.c \
	tests/language/main.c \
	tests/language/random.c \
	tests/language/tests.h
