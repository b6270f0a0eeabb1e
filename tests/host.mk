check_PROGRAMS += tests/measure/append_test tests/measure/script_test
TESTS += tests/measure/running_test.sh
EXTRA_DIST += tests/measure/lib.sh tests/measure/running_test.sh

check_PROGRAMS += tests/probe/verdict_test
TESTS += tests/probe/probe_test.sh
EXTRA_DIST += tests/probe/probe_test.sh

TESTS += tests/measure/observe_loads_test.sh
EXTRA_DIST += \
	tests/measure/observe_loads_test.sh tests/measure/server.sh \
	tests/measure/slow_flush.c

# It compares a real server with a simulation of two whole CPUs, so it waits for the other tests.
tests/measure/observe_loads_test.log: $(TEST_LOGS:tests/measure/observe_loads_test.log=)
