CORE_FILES += \
	api/ask.c api/check.c api/columns.c api/evaluation.c api/evidence.c api/files.c api/handle.c \
	api/options.c api/question.c api/scenarios.c api/summary.c api/texts.c api/understand.c \
	api/workers.c \
	api/goals/across.c api/goals/compare.c api/goals/explain.c api/goals/predict.c \
	api/goals/profile.c api/goals/recommend.c api/goals/trace.c api/words/administration.c \
	api/words/advice.c api/words/evidence.c api/words/gains.c api/words/limits.c \
	api/words/reasons.c

libcore_la_SOURCES += \
	api/files/data_sets.c api/files/measured.c api/files/measured_curve.c \
	api/files/resume.c api/files/runs.c api/goals/calibrate.c api/goals/import/import.c \
	api/goals/import/listing.c api/goals/import/product.c api/goals/measure/builds.c \
	api/goals/measure/comparison.c api/goals/measure/gains.c api/goals/measure/login.c \
	api/goals/measure/measure.c api/goals/measure/progress.c api/goals/measure/repeats.c \
	api/goals/measure/request.c api/goals/memory.c api/goals/native.c api/goals/observe.c \
	api/goals/plan.c api/goals/pool.c api/goals/probe.c api/goals/report.c api/goals/sweep.c \
	api/goals/validate/gains.c api/goals/validate/suite.c api/goals/validate/tables.c \
	api/goals/validate/validate.c api/goals/with_files.c api/list.c api/posix.c

# All its code is libcore's, of which only what include/walsim.h declares is visible.
lib_LTLIBRARIES = libwalsim.la
libwalsim_la_SOURCES =
libwalsim_la_LIBADD = libcore.la $(LIBPQ_LIBS)
libwalsim_la_LDFLAGS = -version-info 1:0:1 -no-undefined -export-symbols-regex '^walsim_' \
	$(LTO_LDFLAGS)
include_HEADERS = include/walsim.h
pkgconfig_DATA = walsim.pc
