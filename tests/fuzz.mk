JUDGES = tests/fuzz/parsers.c tests/fuzz/parsers.h tests/fuzz/cli.c tests/fuzz/fit.c \
	tests/fuzz/pastes.c tests/fuzz/runs.c tests/fuzz/settings.c

check_PROGRAMS += tests/fuzz/mutation_test
tests_fuzz_mutation_test_SOURCES = tests/fuzz/mutation_test.c $(JUDGES) $(INPUT_FIXTURE)

# scripts/fuzz builds this, with Clang.
EXTRA_PROGRAMS += tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = tests/fuzz/fuzzer.c $(JUDGES)
tests_fuzz_fuzzer_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzzer_LDADD = $(OWN_LIBS)

EXTRA_DIST += tests/fuzz/seeds
