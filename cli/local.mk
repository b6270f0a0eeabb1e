libtools_la_SOURCES += \
	cli/arguments.c cli/call.c cli/help.c cli/options.c cli/overwrite.c cli/progress.c \
	cli/resume.c cli/runs.c cli/secrets.c cli/signals.c cli/streams.c \
	cli/commands/calibrate.c cli/commands/compare.c cli/commands/explain.c \
	cli/commands/import.c cli/commands/lesson.c \
	cli/commands/list.c cli/commands/manual.c cli/commands/measure.c cli/commands/memory.c \
	cli/commands/native.c cli/commands/observe.c cli/commands/plan.c cli/commands/pool.c \
	cli/commands/predict.c \
	cli/commands/probe.c \
	cli/commands/recommend.c cli/commands/report.c cli/commands/run.c cli/commands/sweep.c \
	cli/commands/site.c cli/commands/trace.c cli/commands/validate.c \
	cli/import/listing.c cli/import/product.c \
	cli/measure/builds.c cli/measure/display.c cli/measure/gains.c cli/measure/mail.c \
	cli/measure/request.c cli/measure/sample.c \
	cli/measured/curve.c cli/measured/figures.c \
	cli/validate/operands.c

bin_PROGRAMS = walsim
walsim_SOURCES = cli/main.c
walsim_LDFLAGS = $(LTO_LDFLAGS)
walsim_LDADD = $(OWN_LIBS)

libtools_la_SOURCES += \
	cli/mpi/launcher.c cli/mpi/messages.c cli/mpi/ranks.c
