#!/bin/bash
# Writes the node reference anew, with its thumbnails: reference.sh SGC FOLDER
set -euo pipefail
sgc=$1
folder=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir -p "$scratch/nodes/images"
"$sgc" nodes --markdown "$scratch/nodes"

# An example that sets out.color is one that has a thumbnail.
awk -F '`' '/^## / { name = substr($0, 4) } /^Example: `out\.color/ { print name, $2 }' \
    "$scratch"/nodes/*.md |
    while read -r name example; do
        echo "@allow(\"sine_hash\") graph Example { $example }" >"$scratch/$name.sg"
        "$sgc" render "$scratch/$name.sg" --size 80x80 -o "$scratch/nodes/images/$name.png"
    done

mkdir -p "$folder"
rm -f "$folder"/*.md "$folder"/images/*.png
cp -R "$scratch/nodes/." "$folder"
