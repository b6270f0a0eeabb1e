CORE_FILES += \
	render/words/administration.c render/words/advice.c render/words/evidence.c \
	render/words/gains.c render/words/limits.c

libtools_la_SOURCES += \
	render/across.c render/comparison.c render/cpu_profile.c render/explanation.c render/output.c \
	render/prediction.c render/prose.c \
	render/recommendation.c render/results.c render/sensitivity.c \
	render/table_people.c render/table_programs.c \
	render/page/atlas_chart.c \
	render/page/axis.c render/page/bars.c render/page/command_line.c render/page/heat_map.c \
	render/page/line_chart.c render/page/markup.c render/page/page.c \
	render/page/report.c render/page/report_assumptions.c render/page/sweep_chart.c \
	render/trace/chrome.c render/trace/recording_json.c render/trace/timeline.c \
	render/validation/chart.c render/validation/gains.c render/validation/marks.c \
	render/validation/panels.c render/validation/suite.c \
	render/validation/tables.c
