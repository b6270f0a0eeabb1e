libwalsim_a_SOURCES += \
	calibrate/priors/pooling.c calibrate/priors/pooling.h \
	calibrate/priors/priors.c calibrate/priors/priors.h \
	calibrate/priors/response.c calibrate/priors/response.h

walsim_SOURCES += cli/commands/pool.c

check_PROGRAMS += tests/fit/priors_test
tests_fit_priors_test_SOURCES = tests/fit/priors_test.c $(FIT_FIXTURE)
