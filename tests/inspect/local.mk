INSPECT_TESTS = \
	tests/inspect/diagram.sh \
	tests/inspect/parting.sh \
	tests/inspect/preview.sh \
	tests/inspect/probe.sh
TESTS += $(INSPECT_TESTS)
EXTRA_DIST += $(INSPECT_TESTS) tests/support/browser.sh
