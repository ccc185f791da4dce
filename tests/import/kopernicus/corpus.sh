#!/bin/bash
# Real stars draw, and draw the same once converted.
# shellcheck source=tests/support/common.sh
source "$(dirname "$0")/../../support/common.sh"
need_shared corpus/kopernicus

for file in "$shared"/*.cfg; do
    expect_status 0 sgc convert "$file" -o star.sg
    blend=$(tr -d '\r' <"$file" | sed -n 's/.*rimBlend = //p')
    expect_text star.sg "rim_blend: float = $blend;"
    expect_status 0 sgc diff "$file" star.sg --size 32x32 --time 2 --tolerance 0 --outliers 0
done
