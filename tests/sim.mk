SIM_TEST_SUPPORT = tests/sim/bare.h tests/input/fixture.c tests/input/fixture.h

check_PROGRAMS += tests/sim/engine_test tests/sim/hardware_test tests/sim/queueing_test \
	tests/sim/study_test
tests_sim_study_test_SOURCES = tests/sim/study_test.c $(SIM_TEST_SUPPORT)

TESTS += tests/sim/census.sh tests/sim/findings.sh
EXTRA_DIST += tests/sim/census.sh tests/sim/findings.sh
