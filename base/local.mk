CORE_FILES += \
	base/array.c base/failure.c base/notes.c base/place.c base/pool.c base/spelling.c
