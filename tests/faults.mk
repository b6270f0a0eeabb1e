check_PROGRAMS += tests/faults/stack_test

FAULT_TESTS = tests/faults/limits_test.sh \
	tests/faults/locale_test.sh tests/faults/output_test.sh \
	tests/defaults/conf_test.sh tests/defaults/defaults_test.sh \
	tests/harm/files_test.sh tests/harm/server_test.sh
TESTS += $(FAULT_TESTS)
EXTRA_DIST += $(FAULT_TESTS) tests/faults/lib.sh tests/faults/saboteur.c tests/faults/tiny.lesson
