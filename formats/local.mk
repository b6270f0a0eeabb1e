# These need a file system or a library that a browser lacks, where browser.c stands for them.
libcore_la_SOURCES += \
	formats/overwrite.c formats/presets.c formats/import/includes.c formats/import/manifest.c \
	formats/table/json.c formats/topology/hwloc_survey.c formats/topology/lscpu_json.c

CORE_FILES += \
	formats/paste.c formats/preset_load.c formats/scan.c \
	formats/table/block.c formats/table/cut.c formats/table/sheet.c \
	formats/runs/cells.c formats/runs/columns.c formats/runs/figures.c \
	formats/runs/grid.c formats/runs/header.c formats/runs/runs.c \
	formats/import/conf.c formats/import/conf_lines.c formats/import/conf_tables.c \
	formats/import/explain.c formats/import/findings.c formats/import/fio.c \
	formats/import/import.c formats/import/perf_report.c formats/import/perf_symbols.c \
	formats/import/pgbench.c formats/import/pgbench_log.c \
	formats/import/reader.c formats/import/results.c formats/import/stat_io.c \
	formats/import/stat_wal.c formats/import/sysbench.c formats/import/test_fsync.c \
	formats/import/to_settings.c formats/import/to_workload.c formats/import/tpcc.c \
	formats/import/wait_row.c formats/import/waits.c formats/import/wal_record.c \
	formats/import/wal_records.c formats/import/waldump.c \
	formats/topology/cpu_models.c formats/topology/cpuinfo.c \
	formats/topology/latency_groups.c formats/topology/latency_matrix.c \
	formats/topology/lscpu_labels.c formats/topology/lscpu_summary.c \
	formats/topology/lscpu_table.c formats/topology/numactl.c \
	formats/topology/regular.c formats/topology/survey.c formats/topology/topology.c

CORE_FILES += formats/trace/chrome.c formats/trace/recording_json.c \
	formats/trace/replay_events.c formats/trace/timeline.c
