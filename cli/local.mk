TABLE_SOURCES = \
	cli/mpi/launcher.c cli/mpi/launcher.h \
	cli/output/cell.c cli/output/cell.h \
	cli/output/prose.c cli/output/prose.h \
	cli/output/streams.c cli/output/streams.h \
	cli/output/table.c cli/output/table.h \
	cli/output/table_formats.h \
	cli/output/table_people.c \
	cli/output/table_programs.c

# A command that belongs to a folder of the library is listed in that folder's fragment.
walsim_SOURCES += $(TABLE_SOURCES) \
	cli/arguments.c cli/arguments.h \
	cli/call.c cli/command.h \
	cli/commands/list.c \
	cli/commands/manual.c \
	cli/commands/memory.c \
	cli/commands/predict.c \
	cli/commands/recommend.c \
	cli/commands/run.c \
	cli/commands/sweep.c \
	cli/data_directory.c cli/data_directory.h \
	cli/help.c cli/help.h \
	cli/import/listing.c cli/import/listing.h \
	cli/import/product.c cli/import/product.h \
	cli/inputs.c cli/inputs.h \
	cli/main.c \
	cli/measure/display.c cli/measure/display.h \
	cli/measure/request.c cli/measure/request.h \
	cli/mpi/post.c cli/mpi/post.h \
	cli/mpi/ranks.c cli/mpi/ranks.h \
	cli/options.c cli/options.h \
	cli/output/columns.c cli/output/columns.h \
	cli/output/progress.c cli/output/progress.h \
	cli/output/recommendation.c cli/output/recommendation.h \
	cli/output/setting_list.c cli/output/setting_list.h \
	cli/resume.c cli/resume.h \
	cli/scenarios.c cli/scenarios.h \
	cli/series.c cli/series.h \
	cli/signals.c cli/signals.h \
	cli/simulate.c cli/simulate.h \
	cli/validate/operands.c cli/validate/operands.h \
	cli/validate/tables.c cli/validate/tables.h \
	cli/vary.c cli/vary.h

walsim_LDFLAGS = $(LTO_LDFLAGS)
walsim_LDADD = libwalsim.a $(MPI_LIBS)
