# `make bench`, or for a part of it `make bench GRAPHS='classic ramp' WITHOUT='cells guards'`.
EXTRA_PROGRAMS += tests/bench/bench
tests_bench_bench_SOURCES = \
	tests/bench/bench.c \
	tests/bench/measure.c \
	tests/bench/measure.h \
	tests/bench/peer.h
tests_bench_bench_LDADD = tests/bench/peer.o $(sgc_LDADD)
tests_bench_bench_DEPENDENCIES = tests/bench/peer.o $(sgc_DEPENDENCIES)
CLEANFILES += tests/bench/bench tests/bench/peer.o
EXTRA_DIST += tests/bench/graphs tests/bench/peer.c

# Its own rule, since CFLAGS would override these. Linking with -Ofast would flush subnormals.
PEER_CFLAGS = -Ofast -march=native
if X86_64
PEER_CFLAGS += -mprefer-vector-width=512
endif
tests/bench/peer.o: $(srcdir)/tests/bench/peer.c
	$(AM_V_CC)$(MKDIR_P) $(@D) && $(CC) $(PEER_CFLAGS) -fPIC -I$(srcdir) -c -o $@ $<

.PHONY: bench
bench: sgc$(EXEEXT) tests/bench/bench$(EXEEXT)
	@tests/bench/bench ./sgc $(srcdir) $(GRAPHS) $(addprefix no-,$(WITHOUT))
