# Pages and charts, and the lessons, which use them.
walsim_SOURCES += \
	cli/page/axis.c \
	cli/page/axis.h \
	cli/page/bars.c \
	cli/page/bars.h \
	cli/page/command_line.c \
	cli/page/command_line.h \
	cli/page/heat_map.c \
	cli/page/heat_map.h \
	cli/page/line_chart.c \
	cli/page/line_chart.h \
	cli/page/markup.c \
	cli/page/markup.h \
	cli/page/measurements.c \
	cli/page/measurements.h \
	cli/page/page.c \
	cli/page/page.h \
	cli/page/replay.c \
	cli/page/replay.h \
	cli/page/report.c \
	cli/page/report.h \
	cli/page/report_assumptions.c \
	cli/page/sweep_chart.c \
	cli/page/sweep_chart.h \
	cli/page/validation_chart.c \
	cli/page/validation_chart.h \
	cli/page/validation_marks.c \
	cli/page/validation_marks.h \
	cli/page/validation_panels.c \
	cli/page/validation_panels.h \
	cli/lesson/course.c \
	cli/lesson/course.h \
	cli/lesson/entry.c \
	cli/lesson/entry.h \
	cli/lesson/figures.c \
	cli/lesson/figures.h \
	cli/lesson/lesson.c \
	cli/lesson/lesson.h \
	cli/lesson/sitting.c \
	cli/lesson/sitting.h \
	cli/lesson/teach.h \
	cli/lesson/teach_html.c \
	cli/lesson/teach_rows.c \
	cli/lesson/teach_text.c \
	cli/commands/lesson.c \
	cli/commands/report.c

PAGE_TESTS = \
	tests/lesson/claims_test.sh \
	tests/lesson/lesson_test.sh \
	tests/page/browser_test.sh \
	tests/page/docs_test.sh \
	tests/page/report_test.sh
TESTS += $(PAGE_TESTS)
EXTRA_DIST += $(PAGE_TESTS) tests/page/browser.sh tests/page/replay_check.js
