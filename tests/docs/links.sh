#!/usr/bin/env bash
# Each link between pages, and each picture, leads to a file.
# shellcheck source=tests/support/common.sh
source "$(dirname "$0")/../support/common.sh"

for page in "$SGC_ROOT"/README.md "$SGC_ROOT"/docs/*.md "$SGC_ROOT"/docs/*/*.md; do
    { grep -oE '(\]\(|src=")[^):#" ]+\.[a-z]+[)#"]' "$page" || true; } | sed -E 's/^(\]\(|src=")//; s/.$//' |
        while read -r link; do
            [ -e "$(dirname "$page")/$link" ] || fail "$page links to $link, which is absent"
        done
done
for page in "$SGC_ROOT"/docs/*.md; do
    expect_text "$SGC_ROOT/README.md" "docs/$(basename "$page")"
done
