libtools_la_SOURCES += \
	render/answers/across.c render/answers/calibration.c render/answers/comparison.c \
	render/answers/explanation.c render/answers/listings.c render/answers/measurement.c \
	render/answers/prediction.c render/answers/recommendation.c render/answers/validation.c \
	render/layout.c render/page/atlas_chart.c render/page/axis.c render/page/bars.c \
	render/page/command_line.c render/page/heat_map.c render/page/line_chart.c \
	render/page/line_chart_file.c render/page/markup.c render/page/page.c \
	render/page/report.c render/page/report_assumptions.c render/page/report_throughput.c \
	render/page/sweep_chart.c render/prose.c render/validation/chart.c \
	render/validation/marks.c render/validation/panels.c render/view.c
