libcore_la_SOURCES += \
	sim/native/cpu.c sim/native/host_load.c sim/native/launch.c sim/native/log.c \
	sim/native/log_check.c sim/native/record.c sim/native/series.c sim/native/work.c
AM_CPPFLAGS += -DINSTALLED_LIBEXEC_DIR='"$(pkglibexecdir)"'

# These define model/machine.h, as the simulator does, so they are in no library. A program that
# has them takes the model from libcore; should it need the simulator too, it does not link.
NATIVE_MACHINE = \
	sim/native/accesses.c sim/native/cpu_numbers.c sim/native/native.c sim/native/tasks.c \
	sim/native/threads.c sim/native/waits.c sim/native/wal_io.c

pkglibexec_PROGRAMS = walsim-native
walsim_native_SOURCES = cli/native_main.c $(NATIVE_MACHINE)
walsim_native_LDFLAGS = $(LTO_LDFLAGS)
walsim_native_LDADD = libcore.la
EXTRA_walsim_DEPENDENCIES = walsim-native$(EXEEXT)
