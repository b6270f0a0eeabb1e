check_PROGRAMS += tests/import/cut_test
tests_import_cut_test_SOURCES = tests/import/cut_test.c

IMPORT_TESTS = tests/import/faults_test.sh \
	tests/import/conversions_test.sh tests/import/formats_test.sh tests/import/psql_test.sh tests/import/mixed_test.sh
TESTS += $(IMPORT_TESTS)
EXTRA_DIST += $(IMPORT_TESTS) tests/import/expected.txt tests/import/fixtures tests/import/faults

check_PROGRAMS += tests/runs/reader_test
tests_runs_reader_test_SOURCES = tests/runs/reader_test.c $(INPUT_FIXTURE)

TESTS += tests/topology/machines_test.sh
EXTRA_DIST += tests/topology/machines_test.sh tests/topology/fixtures
