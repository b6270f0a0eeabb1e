CORE_FILES += \
	base/array.c base/cell.c base/failure.c base/notes.c base/place.c base/pool.c \
	base/spelling.c base/table.c base/words.c base/wrap.c

libcore_la_SOURCES += \
	base/io/output_file.c base/io/path.c base/io/table_file.c base/io/text_file.c
