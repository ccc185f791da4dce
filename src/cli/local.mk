sgc_SOURCES += \
	src/cli/animation.c \
	src/cli/animation.h \
	src/cli/arguments.c \
	src/cli/check.c \
	src/cli/command.c \
	src/cli/command.h \
	src/cli/commands.def \
	src/cli/comparison.c \
	src/cli/comparison.h \
	src/cli/compile.c \
	src/cli/convert.c \
	src/cli/convert_stars.c \
	src/cli/convert_stars.h \
	src/cli/diagram.c \
	src/cli/diff.c \
	src/cli/eval.c \
	src/cli/fmt.c \
	src/cli/help.c \
	src/cli/help.h \
	src/cli/load.c \
	src/cli/load.h \
	src/cli/main.c \
	src/cli/nodes.c \
	src/cli/output.c \
	src/cli/output.h \
	src/cli/picture.c \
	src/cli/picture.h \
	src/cli/preview.c \
	src/cli/probe.c \
	src/cli/progress.c \
	src/cli/progress.h \
	src/cli/render.c \
	src/cli/verify.c

EXTRA_DIST += src/cli/completion.bash src/cli/manual_page.sh
completiondir = $(datadir)/bash-completion/completions
completion_DATA = completion/sgc
CLEANFILES += completion/sgc sgc.1
completion/sgc: src/cli/completion.bash
	$(AM_V_GEN)$(MKDIR_P) $(@D) && cp -f $< $@

# The manual page is made by running the program.
if !CROSS_COMPILING
nodist_man1_MANS = sgc.1
sgc.1: sgc$(EXEEXT) src/cli/manual_page.sh
	$(AM_V_GEN)$(SHELL) $(srcdir)/src/cli/manual_page.sh ./sgc$(EXEEXT) >$@.new && mv $@.new $@
endif
