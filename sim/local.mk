# Where a simulation's time goes. A library of their own gives these objects their flags.
noinst_LTLIBRARIES += libhot.la
libhot_la_CFLAGS = $(AM_CFLAGS) $(INLINING_CFLAGS)
libhot_la_SOURCES = $(HOT_FILES) sim/engine/coroutine.c sim/engine/stacks.c
HOT_FILES = $(MODEL_SOURCES) sim/engine/engine.c \
	sim/hardware/accounts.c sim/hardware/disk.c sim/hardware/faults.c sim/hardware/heap.c \
	sim/hardware/lines.c sim/hardware/placement.c sim/hardware/quota.c sim/hardware/random.c \
	sim/hardware/ring.c \
	sim/hardware/run_queue.c sim/hardware/scheduler.c sim/hardware/simulated.c \
	sim/hardware/sleep.c sim/hardware/topology.c sim/hardware/work.c

CORE_FILES += \
	sim/study/bottleneck.c sim/study/configure.c \
	sim/study/effort.c sim/study/estimate.c sim/study/executor.c sim/study/memory.c \
	sim/study/options.c sim/study/replication.c sim/study/result.c \
	sim/study/round.c \
	sim/study/simulation.c sim/study/student.c sim/study/study.c \
	sim/study/tally.c \
	sim/stats/basis.c sim/stats/discrepancy.c sim/stats/effect.c sim/stats/ensemble.c \
	sim/stats/evidence.c \
	sim/stats/interval.c sim/stats/posterior.c sim/stats/rate.c sim/stats/samples.c \
	sim/stats/sensitivity.c \
	sim/advice/across.c sim/advice/compare.c sim/advice/decision.c sim/advice/plan.c \
	sim/advice/predict.c sim/advice/recommend.c sim/advice/remedies.c sim/advice/search.c \
	sim/trace/arrange.c sim/trace/follower.c sim/trace/lock_index.c sim/trace/lock_log.c \
	sim/trace/places.c sim/trace/process_state.c sim/trace/recorder.c sim/trace/recording.c \
	sim/trace/trigger.c \
	sim/explain/cpu_profile.c sim/explain/explain.c sim/explain/inspection.c sim/explain/latency.c \
	sim/explain/line_counts.c sim/explain/profile.c

libcore_la_SOURCES += sim/stats/measured_gain.c
