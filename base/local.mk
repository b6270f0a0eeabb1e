CORE_FILES += \
	base/array.c base/failure.c base/notes.c base/place.c base/pool.c base/spelling.c base/words.c

libcore_la_SOURCES += base/io/output_file.c base/io/path.c base/io/text_file.c
