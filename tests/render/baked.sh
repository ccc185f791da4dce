#!/bin/bash
# The examples' textures and star catalogue are what graphs/bake.sh makes.
# shellcheck source=tests/support/common.sh
. "$(dirname "$0")/../support/common.sh"

SGC=$SGC sh "$SGC_ROOT/graphs/bake.sh" .
for texture in */*.png; do
    expect_status 0 sgc diff "$texture" "$SGC_ROOT/graphs/$texture" --tolerance 0
done
# awk's sines are the machine's own, so the catalogue is compared by its picture.
sky=$SGC_ROOT/graphs/night_sky/night_sky.sg
sgc render "$sky" --size 320x180 -o shipped.pfm
sgc render "$sky" --size 320x180 --instances night_sky/generated.stars -o baked.pfm
expect_status 0 sgc diff baked.pfm shipped.pfm --outliers 0.1

printf 'ra,dec,mag\n1,2,3\n' >short.csv
echo kept >sky.stars
expect_status 1 sgc convert short.csv -o sky.stars
expect_text stderr "no column 'temperature'"
expect_equal "$(cat sky.stars)" kept
