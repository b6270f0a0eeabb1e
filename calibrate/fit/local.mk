libwalsim_a_SOURCES += \
	calibrate/fit/chances.c calibrate/fit/chances.h \
	calibrate/fit/costs.c calibrate/fit/costs.h \
	calibrate/fit/draws.c calibrate/fit/draws.h \
	calibrate/fit/fit.c calibrate/fit/fit.h \
	calibrate/fit/fit_file.c calibrate/fit/fit_file.h \
	calibrate/fit/forecast.c calibrate/fit/forecast.h \
	calibrate/fit/next_run.c calibrate/fit/next_run.h \
	calibrate/fit/points.c calibrate/fit/points.h \
	calibrate/fit/problem.c calibrate/fit/problem.h \
	calibrate/fit/search.c calibrate/fit/search.h \
	calibrate/fit/simulator.c calibrate/fit/simulator.h \
	calibrate/fit/slopes.c calibrate/fit/slopes.h \
	calibrate/fit/surrogate.c calibrate/fit/surrogate.h \
	calibrate/fit/uncertainty.c calibrate/fit/uncertainty.h \
	calibrate/fit/uncertainty_file.c \
	calibrate/validate/baselines.c calibrate/validate/baselines.h \
	calibrate/validate/leave_out.c calibrate/validate/leave_out.h \
	calibrate/validate/score.c calibrate/validate/score.h \
	calibrate/validate/sets.c calibrate/validate/sets.h \
	calibrate/validate/validation.c calibrate/validate/validation.h

walsim_SOURCES += cli/commands/calibrate.c cli/commands/validate.c cli/fitting.c cli/fitting.h

FIT_FIXTURE = tests/fit/formula.c tests/fit/formula.h $(INPUT_FIXTURE)

check_PROGRAMS += tests/fit/fit_test tests/fit/file_test tests/fit/score_test
tests_fit_fit_test_SOURCES = tests/fit/fit_test.c $(FIT_FIXTURE)
tests_fit_file_test_SOURCES = tests/fit/file_test.c $(FIT_FIXTURE)
tests_fit_score_test_SOURCES = tests/fit/score_test.c $(FIT_FIXTURE)

TESTS += tests/fit/commands.sh
EXTRA_DIST += tests/fit/commands.sh tests/fit/version-1.fit
