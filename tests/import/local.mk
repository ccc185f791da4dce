
UNITY_TESTS = \
	tests/import/unity/corpus.sh \
	tests/import/unity/errors.sh \
	tests/import/unity/graphs.sh \
	tests/import/unity/nodes.sh
KOPERNICUS_TESTS = tests/import/kopernicus/corpus.sh tests/import/kopernicus/stars.sh
TESTS += $(UNITY_TESTS) $(KOPERNICUS_TESTS)
EXTRA_DIST += $(UNITY_TESTS) $(KOPERNICUS_TESTS) \
	tests/import/kopernicus/Ember.cfg \
	tests/import/unity/OldCells.shadergraph \
	tests/import/unity/Ripples.shadergraph \
	tests/import/unity/build.sh \
	tests/import/unity/corpus.txt \
	tests/import/unity/nodes.txt
