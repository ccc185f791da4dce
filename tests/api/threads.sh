#!/usr/bin/env bash
# Draws each kind of scene on several threads. `make check-threads` runs this in a build made with
# -fsanitize=thread, where a race is a failure.
# shellcheck source=tests/support/common.sh
source "$(dirname "$0")/../support/common.sh"

for scene in starfield/starfield skybox/skybox night_sky/night_sky cube_grid/cube_grid sun/sun; do
    sgc render "$SGC_ROOT/graphs/$scene.sg" --size 200x150 --threads 1 -o one.png
    sgc render "$SGC_ROOT/graphs/$scene.sg" --size 200x150 --threads 5 -o five.png
    cmp one.png five.png
done
