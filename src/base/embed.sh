#!/bin/sh
# Usage: embed.sh TABLE FILE...
# Prints C that defines `const EmbeddedFile TABLE[]`; see embedded.h.
set -eu
table=$1
shift
echo '#include "base/embedded.h"'
number=0
for file; do
    [ -r "$file" ] || { echo "embed.sh: cannot read $file" >&2; exit 1; }
    echo "static const unsigned char file_${number}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    number=$((number + 1))
done
echo "extern const EmbeddedFile ${table}[];"
echo "const EmbeddedFile ${table}[] = {"
number=0
for file; do
    echo "{\"${file##*/}\", (const char *)file_$number, sizeof file_$number - 1},"
    number=$((number + 1))
done
echo '{0, 0, 0}};'
