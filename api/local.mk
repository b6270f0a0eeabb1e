libtools_la_SOURCES += \
	api/cell.c api/table.c
