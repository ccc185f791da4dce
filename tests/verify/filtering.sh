#!/bin/bash
# Texture filtering agrees with llvmpipe in every wrap and filter mode, on every pixel.
# shellcheck source=tests/support/common.sh
. "$(dirname "$0")/../support/common.sh"
need_driver

# White noise, the hardest picture to agree on, at a size that halves unevenly.
echo 'graph Noise { out.color = float4(hash(in.pixel), hash(in.pixel + 99), in.uv); }' >noise.sg
sgc render noise.sg --size 45x28 -o noise.png

# write_graph FILTER SAMPLE: one band of the picture for each wrap mode.
write_graph() {
    cat <<END
subgraph Read(t: texture2d, uv: float2) -> float4 { return $2; }
graph Filtering {
    property tiling: float2 = 3.1;
    let band = floor(in.uv.y * 4);
    let uv = float2(in.uv.x - 0.47, frac(in.uv.y * 4) - 0.47) * tiling;
    let a = Read(texture("noise.png", filter: "$1", wrap_u: "repeat", wrap_v: "clamp"), uv);
    let b = Read(texture("noise.png", filter: "$1", wrap_u: "clamp", wrap_v: "mirror"), uv);
    let c = Read(texture("noise.png", filter: "$1", wrap_u: "mirror", wrap_v: "mirror_once"), uv);
    let d = Read(texture("noise.png", filter: "$1", wrap_u: "mirror_once", srgb: false), uv);
    out.color = band == 0 ? a : band == 1 ? b : band == 2 ? c : d;
}
END
}

agrees() { expect_status 0 sgc verify --software --size 64x256 --outliers 0 --tolerance "$@"; }

for filter in point linear trilinear; do
    write_graph $filter 'sample_texture(t, uv, lod: uv.x * 2 + 2.01)' >given.sg
    agrees 0.0001 given.sg
    agrees 0.0001 given.sg --no-mipmaps --target glsl
    # llvmpipe takes the logarithm in a level roughly, which shows where two levels are blended.
    tolerance=$([ $filter = trilinear ] && echo 0.02 || echo 0.0001)
    write_graph $filter 'sample_texture(t, uv)' >derived.sg
    agrees "$tolerance" derived.sg
    write_graph $filter 'sample_texture(t, uv, dx: float2(0.07, 0.04), dy: float2(0, 0.1))' >slopes.sg
    agrees "$tolerance" slopes.sg
done

# HLSL's translation makes two samplers of a texture that is both sampled and measured.
write_graph linear 'sample_texture(t, uv) * 45 / texture_size(t).x' >measured.sg
agrees 0.0001 measured.sg --target hlsl
