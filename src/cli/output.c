#include "cli/output.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PERMISSION_BITS = 0777, NAME_ATTEMPTS = 1000 };

struct Output {
    Output *next_unfinished;
    const char *name;      // For messages.
    const char *path;      // With links followed, so that a link stays a link.
    const char *temporary; // NULL where the stream is written directly.
    FILE *stream;
};

// The program's one piece of global state: a signal handler can reach nothing else.
static Output *volatile unfinished;

static void end_on_signal(int number) {
    static const char message[] = "sgc: interrupted\n";
    for (const Output *output = unfinished; output; output = output->next_unfinished) {
        unlink(output->temporary);
    }
    const ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written;
    signal(number, SIG_DFL);
    raise(number);
}

void output_handle_signals(void) {
    static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        // What nohup ignores stays ignored.
        if (signal(interrupts[i], end_on_signal) == SIG_IGN) {
            signal(interrupts[i], SIG_IGN);
        }
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void forget_temporary(Output *output) {
    for (Output *volatile *link = &unfinished; *link; link = &(*link)->next_unfinished) {
        if (*link == output) {
            *link = output->next_unfinished;
            break;
        }
    }
    output->temporary = NULL;
}

static void abandon(void *data) {
    Output *output = data;
    if (output->stream && output->stream != stdout) {
        fclose(output->stream);
    }
    if (output->temporary) {
        unlink(output->temporary);
        forget_temporary(output);
    }
}

// Beside the real file, since only a rename within one file system is atomic. Signals wait until
// the file is on the list, so that an interrupt cannot leave it behind.
static void open_temporary(Arena *arena, Output *output) {
    errno = EEXIST;
    for (int attempt = 0; !output->stream && errno == EEXIST && attempt < NAME_ATTEMPTS;
         attempt++) {
        const char *name = string_format(arena, ".sgc-%ld-%d.part", (long)getpid(), attempt);
        const char *path = path_join(arena, path_folder(arena, output->path), name);
        sigset_t all;
        sigset_t previous;
        sigfillset(&all);
        sigprocmask(SIG_SETMASK, &all, &previous);
        output->stream = fopen(path, "wbxe");
        if (output->stream) {
            output->temporary = path;
            output->next_unfinished = unfinished;
            unfinished = output;
        }
        sigprocmask(SIG_SETMASK, &previous, NULL);
    }
}

static bool report_failure(Context *context, const Output *output) {
    report_error(context, (Span){0}, "cannot write %s: %s", output->name,
                 strerror(errno ? errno : EIO));
    return false;
}

Output *output_open(Context *context, const char *path) {
    Output *output = ARENA_NEW(context->arena, Output);
    if (!path || string_equal(path, "-")) {
        output->name = "to standard output";
        output->stream = stdout;
        return output;
    }
    output->name = string_format(context->arena, "'%s'", path);
    output->path = path_identity(context->arena, path);
    arena_defer(context->arena, abandon, output);
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        output->stream = fopen(path, "wbe"); // A device or a pipe cannot be replaced.
    } else if (!exists || access(path, W_OK) == 0) {
        open_temporary(context->arena, output);
    }
    if (!output->stream) {
        report_failure(context, output);
        return NULL;
    }
    if (exists && output->temporary) {
        fchmod(fileno(output->stream), status.st_mode & PERMISSION_BITS);
    }
    return output;
}

FILE *output_stream(const Output *output) {
    return output->stream;
}

bool output_commit(Context *context, Output *output) {
    FILE *stream = output->stream;
    if (fflush(stream) != 0 || ferror(stream)) {
        return report_failure(context, output);
    }
    output->stream = NULL;
    if ((stream != stdout && fclose(stream) != 0) ||
        (output->temporary && rename(output->temporary, output->path) != 0)) {
        return report_failure(context, output);
    }
    forget_temporary(output);
    return true;
}

bool output_write_file(Context *context, const char *path, const void *bytes, size_t length) {
    Context scratch = context_scratch(context);
    Output *output = output_open(&scratch, path);
    bool is_written = output != NULL;
    if (is_written) {
        // This may replace a file that somebody typed, so it reaches the disk before the rename.
        is_written = fwrite(bytes, 1, length, output->stream) == length &&
                     fflush(output->stream) == 0 &&
                     (!output->temporary || fsync(fileno(output->stream)) == 0);
        is_written =
            is_written ? output_commit(&scratch, output) : report_failure(&scratch, output);
    }
    arena_destroy(scratch.arena);
    return is_written;
}

bool output_spares_inputs(Context *context, const char *path, const Files *files) {
    const char *identity = path ? path_identity(context->arena, path) : NULL;
    for (size_t i = 0; path && file_exists(path) && i < files->read.count; i++) {
        if (string_equal(identity, path_identity(context->arena, files->read.items[i]))) {
            report_error(context, (Span){0}, "writing '%s' would replace a file that is being read",
                         path);
            return false;
        }
    }
    return true;
}
