libcore_la_SOURCES += \
	calibrate/fit/batch.c calibrate/fit/drift.c calibrate/fit/fit.c \
	calibrate/fit/fit_file.c calibrate/fit/likeness.c \
	calibrate/fit/points.c \
	calibrate/fit/problem.c calibrate/fit/search.c calibrate/fit/slopes.c \
	calibrate/fit/surrogate.c \
	calibrate/learn/families.c calibrate/learn/heat.c calibrate/learn/journal.c \
	calibrate/learn/learn.c calibrate/learn/mix.c calibrate/learn/steps.c calibrate/learn/tables.c \
	calibrate/learn/walinspect.c \
	calibrate/observe/scenario_writer.c calibrate/observe/adjust.c calibrate/observe/sample.c \
	calibrate/observe/first_guess.c calibrate/observe/watch.c \
	calibrate/priors/pooling.c calibrate/priors/priors.c calibrate/priors/response.c \
	calibrate/validate/baselines.c calibrate/validate/gains.c calibrate/validate/leave_out.c \
	calibrate/validate/estimation.c calibrate/validate/error_summary.c \
	calibrate/validate/sets.c calibrate/validate/validation.c

libcore_la_SOURCES += \
	calibrate/probe/core.c calibrate/probe/crowd.c calibrate/probe/disk.c \
	calibrate/probe/figure.c calibrate/probe/lines.c calibrate/probe/memory.c \
	calibrate/probe/partner.c calibrate/probe/probe.c calibrate/probe/rig.c \
	calibrate/probe/sleep.c calibrate/probe/verdict.c \
	calibrate/measure/append.c calibrate/measure/child.c calibrate/measure/cluster.c \
	calibrate/measure/connection.c calibrate/measure/counters.c calibrate/measure/learnt_file.c \
	calibrate/measure/measure.c calibrate/measure/pgbench.c calibrate/measure/plan.c \
	calibrate/measure/point.c calibrate/measure/recipe.c calibrate/measure/scratch.c \
	calibrate/measure/server_settings.c calibrate/measure/target_server.c calibrate/measure/string_list.c \
	calibrate/measure/trial.c
