libtools_la_SOURCES += \
	cli/arguments.c cli/call.c cli/commands/calibrate.c cli/commands/compare.c \
	cli/commands/explain.c cli/commands/import.c cli/commands/lesson.c cli/commands/list.c \
	cli/commands/manual.c cli/commands/measure.c cli/commands/memory.c cli/commands/native.c \
	cli/commands/observe.c cli/commands/plan.c cli/commands/pool.c cli/commands/predict.c \
	cli/commands/probe.c cli/commands/recommend.c cli/commands/report.c cli/commands/run.c \
	cli/commands/site.c cli/commands/sweep.c cli/commands/trace.c cli/commands/validate.c \
	cli/help.c cli/login.c cli/mpi/launcher.c cli/mpi/messages.c cli/mpi/ranks.c \
	cli/options.c cli/progress.c cli/secrets.c cli/signals.c cli/streams.c

bin_PROGRAMS = walsim
walsim_SOURCES = cli/main.c
walsim_LDFLAGS = $(LTO_LDFLAGS)
walsim_LDADD = $(OWN_LIBS)
