// What --help prints.
#ifndef SGC_CLI_HELP_H
#define SGC_CLI_HELP_H

#include "cli/command.h"

#include <stdio.h>

void print_overview(FILE *stream);
void print_help(Arena *arena, const Command *command);

#endif
