CORE_FILES += \
	api/answer.c api/cell.c api/check.c api/columns.c api/evidence.c api/handle.c \
	api/question.c api/reading.c api/report.c \
	api/rows.c api/scenarios.c api/table.c api/texts.c
libcore_la_SOURCES += api/files.c

# All its code is libcore's, of which only what include/walsim.h declares is visible.
lib_LTLIBRARIES = libwalsim.la
libwalsim_la_SOURCES =
libwalsim_la_LIBADD = libcore.la
libwalsim_la_LDFLAGS = -version-info 0:0:0 -no-undefined -export-symbols-regex '^walsim_' \
	$(LTO_LDFLAGS)
include_HEADERS = include/walsim.h
pkgconfig_DATA = walsim.pc
