# Where a simulation's time goes. libhot.a itself is never built: it gives these objects their flags.
EXTRA_LIBRARIES += libhot.a
libhot_a_CFLAGS = $(AM_CFLAGS) $(INLINING_CFLAGS)
libhot_a_SOURCES = $(MODEL_SOURCES) \
	sim/engine/coroutine.c \
	sim/engine/coroutine.h \
	sim/engine/engine.c \
	sim/engine/engine.h \
	sim/engine/sanitizer.h \
	sim/engine/stacks.c \
	sim/engine/stacks.h \
	sim/hardware/accounts.c \
	sim/hardware/cpu_mask.h \
	sim/hardware/disk.c \
	sim/hardware/faults.c \
	sim/hardware/hardware.h \
	sim/hardware/heap.c \
	sim/hardware/heap.h \
	sim/hardware/lines.c \
	sim/hardware/monitor.h \
	sim/hardware/parts.h \
	sim/hardware/place.h \
	sim/hardware/placement.c \
	sim/hardware/placement.h \
	sim/hardware/random.c \
	sim/hardware/random.h \
	sim/hardware/ring.c \
	sim/hardware/run_queue.c \
	sim/hardware/run_queue.h \
	sim/hardware/scheduler.c \
	sim/hardware/simulated.c \
	sim/hardware/simulated.h \
	sim/hardware/sleep.c \
	sim/hardware/topology.c \
	sim/hardware/work.c
libwalsim_a_LIBADD += $(libhot_a_OBJECTS)

libwalsim_a_SOURCES += \
	sim/study/advice.c \
	sim/study/bottleneck.c \
	sim/study/bottleneck.h \
	sim/study/buffer_pool.c \
	sim/study/buffer_pool.h \
	sim/study/clog_cache.c \
	sim/study/clog_cache.h \
	sim/study/configure.c \
	sim/study/configure.h \
	sim/study/effort.c \
	sim/study/effort.h \
	sim/study/estimate.c \
	sim/study/estimate.h \
	sim/study/job.h \
	sim/study/memory.c \
	sim/study/memory.h \
	sim/study/options.c \
	sim/study/options.h \
	sim/study/recommend.c \
	sim/study/recommend.h \
	sim/study/replication.c \
	sim/study/replication.h \
	sim/study/result.c \
	sim/study/result.h \
	sim/study/round.c \
	sim/study/round.h \
	sim/study/search.c \
	sim/study/search.h \
	sim/study/simulation.c \
	sim/study/simulation.h \
	sim/study/study.c \
	sim/study/study.h \
	sim/study/table_use.c \
	sim/study/table_use.h \
	sim/study/tally.c \
	sim/study/tally.h
