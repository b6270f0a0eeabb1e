libtools_la_SOURCES += \
	lessons/author.c lessons/author_goal.c lessons/author_pictures.c lessons/course.c \
	lessons/entry.c lessons/figures.c lessons/goal.c lessons/law.c lessons/lesson.c \
	lessons/attempt.c lessons/teach_html.c lessons/teach_rows.c lessons/teach_text.c
