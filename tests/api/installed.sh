#!/usr/bin/env bash
# Installs into a scratch folder, and uses that copy as a user would.
# shellcheck source=tests/support/common.sh
source "$(dirname "$0")/../support/common.sh"
need pkg-config nm objdump

env -u MAKEFLAGS make -s -C "$(dirname "$SGC")" install-am DESTDIR="$PWD/root" >/dev/null
installed() { find "$PWD/root" -path "*/$1" | grep . || fail "$1 was not installed"; }

"$(installed bin/sgc)" render "$(installed graphs/starfield/starfield.sg)" --size 32x32 -o stars.png
[ -s stars.png ] || fail "no image"
expect_text "$(installed man1/sgc.1)" '.SS render'
expect_text "$(installed man1/sgc.1)" '\-\-threads N'
installed doc/sgc/language.md >/dev/null

library=$(installed libsgc.so)
expect_equal "$(nm -D --defined-only "$library" | awk '$3 !~ /^(sgc_|_)/')" ""
expect_equal "$(objdump -p "$library" | grep -E 'NEEDED.*(GL|event|gvc|graph)')" ""

flags=$(PKG_CONFIG_PATH=$(dirname "$(installed sgc.pc)") PKG_CONFIG_SYSROOT_DIR=$PWD/root pkg-config --cflags --libs sgc)
# shellcheck disable=SC2086 # Several words each.
${SGC_CC:-cc} -std=c99 -Wall -Wextra -Werror "$SGC_ROOT/docs/examples/terrain.c" $flags -o terrain
LD_LIBRARY_PATH=$(dirname "$library") expect_status 0 ./terrain
expect_text stdout 'heights: 4 2'
expect_text stdout 'first pixel: 0.25 0.5 0.125'
expect_text stdout fragment_main

# shellcheck source=src/cli/completion.bash
source "$(installed completions/sgc)"
completions() {
    COMP_WORDS=(sgc "$@") COMP_CWORD=$#
    _sgc "$SGC" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}
expect_equal "$(completions ren)" render
expect_equal "$(completions render --thr)" --threads
expect_equal "$(completions compile --target unity-u)" unity-urp
