sgc_SOURCES += \
	src/cli/command.h \
	src/cli/load.h \
	src/cli/main.c \
	src/cli/output.h \
	src/cli/commands.def
