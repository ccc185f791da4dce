#!/bin/bash
# sgc diff, between every kind of side.
# shellcheck source=tests/support/common.sh
. "$(dirname "$0")/../support/common.sh"

cat >ramp.sg <<'END'
graph Ramp {
    property lift: float = 0;
    property dent: float = 0;
    let is_dented = all(floor(in.pixel) == float2(3, 5));
    out.color = float4(in.uv, lift + (is_dented ? dent : 0), 0.5);
}
END
render() { sgc render ramp.sg --size 20x10 -o "$@"; }

# A graph takes the image's size, and is stored as that image was.
render 8.png
render 16.png --depth 16
render float.pfm
render float.exr
for first in ramp.sg 8.png 16.png float.pfm float.exr; do
    for second in ramp.sg 8.png 16.png float.pfm float.exr; do
        expect_status 0 sgc diff $first $second
        expect_text stdout "same: 100.00%"
    done
done
render raw.png --display raw
expect_status 3 sgc diff ramp.sg raw.png
expect_status 0 sgc diff ramp.sg raw.png --display raw
expect_status 0 sgc diff float.exr raw.png --display raw

# One pixel in 200, counted from the bottom left.
expect_status 3 sgc diff ramp.sg float.exr --set dent=0.25 -o heat.png
expect_text stdout "different: 99.50% of pixels within 0 (1 of 200 are not)"
expect_text stdout "worst pixel 3,5, off by 0.25"
expect_status 3 sgc diff heat.png 8.png
expect_status 0 sgc diff ramp.sg float.exr --set dent=0.25 --outliers 0.5
expect_status 3 sgc diff ramp.sg float.exr --set dent=0.25 --outliers 0.49%
expect_status 0 sgc diff ramp.sg float.exr --set dent=0.25 --tolerance 0.25
expect_status 3 sgc diff ramp.sg float.exr --set dent=0.25 --tolerance 0.24

# Whole codes apart.
for code in 0 127 253; do
    render low.png --display raw --set "lift=$code/255"
    render high.png --display raw --set "lift=($code+2)/255"
    expect_status 0 sgc diff low.png high.png --tolerance 2/255
    expect_status 3 sgc diff low.png high.png --tolerance 1.99/255
done

expect_status 3 sgc diff ramp.sg 8.png --size 10x20
expect_text stdout "the sizes are 10x20 and 20x10"
expect_status 1 sgc diff 8.png absent.png
expect_status 1 sgc diff 8.png 16.png -o 8.png
expect_status 0 sgc diff 8.png ramp.sg
for wrong in --tolerance=-1 --tolerance=1/0 --tolerance=x --outliers=101 --out=heat.gif; do
    expect_status 2 sgc diff 8.png 8.png $wrong
done
