SIM_TEST_SUPPORT = tests/sim/bare.h tests/input/fixture.c tests/input/fixture.h

check_PROGRAMS += tests/sim/engine_test tests/sim/hardware_test tests/sim/queueing_test \
	tests/sim/study_test
tests_sim_study_test_SOURCES = tests/sim/study_test.c $(SIM_TEST_SUPPORT)

TESTS += tests/sim/census.sh tests/sim/findings.sh tests/sim/sources.sh
EXTRA_DIST += tests/sim/census.sh tests/sim/findings.sh tests/sim/sources.sh

check_PROGRAMS += tests/explain/profile_test tests/trace/chrome_test tests/trace/recording_test
tests_explain_profile_test_SOURCES = tests/explain/profile_test.c $(INPUT_FIXTURE)
tests_trace_chrome_test_SOURCES = tests/trace/chrome_test.c $(INPUT_FIXTURE)
tests_trace_recording_test_SOURCES = tests/trace/recording_test.c $(INPUT_FIXTURE)

TESTS += tests/explain/command_test.sh tests/explain/cpu_profile_test.sh tests/trace/command_test.sh
EXTRA_DIST += tests/explain/command_test.sh tests/explain/cpu_profile_test.sh \
	tests/trace/command_test.sh

# `tests/laws/laws 300` is a thorough run.
check_PROGRAMS += tests/laws/laws
SCENARIO_TESTS = tests/advice/advice_test.sh tests/laws/faults_test.sh \
	tests/production/production_test.sh
TESTS += $(SCENARIO_TESTS)
EXTRA_DIST += $(SCENARIO_TESTS)

check_PROGRAMS += tests/advice/words_test tests/sim/numerics_test

# `tests/stats/coverage 400` is a thorough run.
check_PROGRAMS += tests/stats/coverage
tests_stats_coverage_SOURCES = tests/stats/coverage.c $(INPUT_FIXTURE)
