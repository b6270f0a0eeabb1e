RANDOM_SCENARIO = tests/protocol/random_scenario.c tests/protocol/random_scenario.h
EXTRA_DIST += tests/protocol/contended.workload tests/protocol/lib.sh

# The protocol's promises, on the simulated machine.
check_PROGRAMS += tests/protocol/audit
tests_protocol_audit_SOURCES = $(RANDOM_SCENARIO) tests/protocol/audit.c \
	tests/protocol/auditor.c tests/protocol/auditor.h \
	tests/protocol/audit_locks.c tests/protocol/audit_wal.c

# The model on real threads.
check_PROGRAMS += tests/native/cpu_test tests/native/log_test tests/native/stress
tests_native_stress_SOURCES = $(RANDOM_SCENARIO) $(NATIVE_MACHINE) tests/native/stress.c

MODEL_SHELL_CHECKS = tests/protocol/mutation_test.sh tests/native/command_test.sh \
	tests/native/threads_test.sh
TESTS += $(MODEL_SHELL_CHECKS)
EXTRA_DIST += $(MODEL_SHELL_CHECKS)

# What the variants, and the bottlenecks beyond the WAL, do to a result.
VARIANT_TESTS = tests/variants/patches.sh tests/variants/workloads.sh
TESTS += $(VARIANT_TESTS)
EXTRA_DIST += tests/variants/lib.sh $(VARIANT_TESTS)
