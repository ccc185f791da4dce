# `make lint`, in a git checkout. clang-tidy has a target for each file, so that make -j helps.
EXTRA_DIST += tests/lint/layers.sh

TRACKED = $(shell cd $(srcdir) && git ls-files $(1) 2>/dev/null)
# The analyser's usual budget for a function is three times this, and would take half of CI's time.
TIDY_FLAGS = -std=c11 $(AM_CPPFLAGS) -I$(srcdir)/src/api \
	-Xclang -analyzer-config -Xclang max-nodes=75000

.PHONY: lint lint-format lint-layers lint-scripts
lint: lint-format lint-layers lint-scripts $(BUILT_SOURCES)
	$(MAKE) $(addprefix tidy/,$(call TRACKED,'*.c'))

lint-format:
	cd $(srcdir) && clang-format --dry-run --Werror $(call TRACKED,'*.c' '*.h')

lint-layers:
	bash $(srcdir)/tests/lint/layers.sh

lint-scripts:
	cd $(srcdir) && shellcheck -x -P tests/support -P SCRIPTDIR quickstart .ci/run \
		$(call TRACKED,'*.sh' '*.bash')
	cd $(srcdir) && tsc --noEmit --allowJs --checkJs --strict --target es2022 --typeRoots /nonexistent \
		$(call TRACKED,'src/preview/*.js')

tidy/%:
	@clang-tidy --quiet $(srcdir)/$* -- $(TIDY_FLAGS) 2>/dev/null
