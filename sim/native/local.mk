libtools_la_SOURCES += \
	sim/native/cpu.c sim/native/host_load.c sim/native/log.c sim/native/log_check.c \
	sim/native/record.c sim/native/series.c sim/native/work.c

noinst_LTLIBRARIES += libnative.la
libnative_la_SOURCES = $(MODEL_SOURCES) sim/native/accesses.c sim/native/cpu_numbers.c sim/native/native.c sim/native/tasks.c sim/native/threads.c sim/native/waits.c sim/native/wal_io.c
libnative_la_CPPFLAGS = $(AM_CPPFLAGS) -include native-names.h
libtools_la_LIBADD = libnative.la

$(libnative_la_OBJECTS): native-names.h
native-names.h: sim/native/rename.sed $(MODEL_SOURCES)
	$(AM_V_GEN)(cd $(srcdir) && LC_ALL=C sed -n -f sim/native/rename.sed model/*.h model/*/*.h) > $@

EXTRA_DIST += sim/native/rename.sed
CLEANFILES += native-names.h
