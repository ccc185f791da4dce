#!/bin/bash
# Another build of sgc writes the same files as this one: same_bits.sh COMMAND...
# shellcheck source=tests/support/common.sh
. "$(dirname "$0")/../support/common.sh"

# Floats show every bit, and a PNG shows the encoder's.
for graph in "$SGC_ROOT"/graphs/*/*.sg "$SGC_ROOT"/tests/bench/graphs/*.sg; do
    grep -q '^\(@.* \)\?graph ' "$graph" || continue
    for format in pfm png; do
        sgc render "$graph" --size 322x181 -o native.$format
        for simd in neon portable; do
            SGC_SIMD=$simd "$@" render "$graph" --size 322x181 -o other.$format
            cmp native.$format other.$format || fail "$graph differs as $format with $simd"
        done
    done
    echo "the same bits: ${graph#"$SGC_ROOT"/}"
done

SGC=$SGC sh "$SGC_ROOT/graphs/bake.sh" native
printf '#!/bin/bash\nexec %s "$@"\n' "${*@Q}" >other-sgc
chmod +x other-sgc
SGC=$PWD/other-sgc sh "$SGC_ROOT/graphs/bake.sh" other
diff -r native other || fail "the baked textures or the star catalogue differ"
echo "the same bits: graphs/bake.sh"
