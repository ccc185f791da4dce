check_PROGRAMS += tests/graph/passes
TESTS += tests/graph/passes
tests_graph_passes_SOURCES = tests/graph/passes.c
tests_graph_passes_LDADD = $(TEST_LIBS)
