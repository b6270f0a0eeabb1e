libtools_la_SOURCES += \
	lessons/course.c lessons/entry.c lessons/figures.c lessons/lesson.c lessons/sitting.c \
	lessons/teach_html.c lessons/teach_rows.c lessons/teach_text.c
