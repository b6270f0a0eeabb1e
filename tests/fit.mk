FIT_FIXTURE = tests/fit/formula.c tests/fit/formula.h $(INPUT_FIXTURE)

check_PROGRAMS += tests/fit/fit_test tests/fit/file_test tests/fit/score_test
tests_fit_fit_test_SOURCES = tests/fit/fit_test.c $(FIT_FIXTURE)
tests_fit_file_test_SOURCES = tests/fit/file_test.c $(FIT_FIXTURE)
tests_fit_score_test_SOURCES = tests/fit/score_test.c $(FIT_FIXTURE)

TESTS += tests/fit/commands.sh
EXTRA_DIST += tests/fit/commands.sh tests/fit/version-1.fit

check_PROGRAMS += tests/fit/priors_test
tests_fit_priors_test_SOURCES = tests/fit/priors_test.c $(FIT_FIXTURE)

check_PROGRAMS += tests/evidence/replica_test
TESTS += tests/evidence/evidence_test.sh tests/learn/dumps_test.sh tests/learn/server_test.sh
EXTRA_DIST += \
	tests/evidence/evidence_test.sh tests/evidence/samples \
	tests/learn/dumps_test.sh tests/learn/server_test.sh
