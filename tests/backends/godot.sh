# shellcheck shell=bash
# The part of engines.sh that runs Godot. Its movie writer saves the frames, so no script is needed.

godot_size=256

# A sphere of radius 0.5 as OBJ, so that both sides draw the same triangles.
sphere() {
    awk 'BEGIN {
        pi = atan2(0, -1); columns = 48; rows = 24
        for (row = 0; row <= rows; row++) for (column = 0; column <= columns; column++) {
            u = column / columns; v = row / rows; ring = sin(pi * v)
            x = ring * sin(2 * pi * u); y = -cos(pi * v); z = ring * cos(2 * pi * u)
            print "v", x / 2, y / 2, z / 2 "\nvn", x, y, z "\nvt", u, v
        }
        for (row = 0; row < rows; row++) for (column = 1; column <= columns; column++) {
            a = row * (columns + 1) + column; b = a + 1; c = b + columns + 1; d = c - 1
            print "f", a "/" a "/" a, b "/" b "/" b, c "/" c "/" c, d "/" d "/" d
        }
    }'
}

# The scene's camera, from the position and the target in sgc's world.
godot_camera() {
    echo "$1,$2" | awk -F, '{
        x = $1 - $4; y = $2 - $5; z = $6 - $3; size = sqrt(x * x + y * y + z * z)
        x /= size; y /= size; z /= size; flat = sqrt(x * x + z * z)
        printf "Transform3D(%f, %f, %f, 0, %f, %f, %f, %f, %f, %f, %f, %f)", z / flat,
            -y * x / flat, x, flat, y, -x / flat, -y * z / flat, z, $1, $2, -$3
    }'
}

# godot_project SHADER FOLDER SHAPE CAMERA TARGET: textures are found in FOLDER.
godot_project() {
    local name file textures='' parameters=''
    rm -rf project
    mkdir project
    sed 's/\bTIME\b/0.75/' "$1" >project/shader.gdshader
    sphere >project/sphere.obj
    while read -r file name; do
        cp "$2/$file" "project/$name.${file##*.}"
        textures+="[ext_resource type=\"Texture2D\" path=\"res://$name.${file##*.}\" id=\"$name\"]"$'\n'
        parameters+="shader_parameter/$name = ExtResource(\"$name\")"$'\n'
    done < <(awk '$2 == "Assign" { file = $3; sub(":$", "", file) }
                  $2 == "sampler2D" && file { print file, $3; file = "" }' "$1")
    cat >project/project.godot <<END
[application]
run/main_scene="res://main.tscn"
[display]
window/size/viewport_width=$godot_size
window/size/viewport_height=$godot_size
[importer_defaults]
texture={"mipmaps/generate": true, "process/fix_alpha_border": false}
wavefront_obj={"generate_lods": false, "force_disable_mesh_compression": true}
[rendering]
textures/default_filters/use_nearest_mipmap_filter=true
environment/defaults/default_clear_color=Color(0.5, 0.5, 0.5, 1)
END
    {
        echo '[gd_scene format=3]'
        echo '[ext_resource type="Shader" path="res://shader.gdshader" id="shader"]'
        [ "$3" != sphere ] || echo '[ext_resource type="ArrayMesh" path="res://sphere.obj" id="sphere"]'
        echo "$textures"
        printf '[sub_resource type="ShaderMaterial" id="material"]\nshader = ExtResource("shader")\n%s' "$parameters"
        godot_nodes "$3" "$(godot_camera "$4" "$5")"
    } >project/main.tscn
    if [ -n "$textures" ] || [ "$3" = sphere ]; then
        godot --headless --path project --import >import.log 2>&1
    fi
}

godot_nodes() {
    local camera=$'[node name="Main" type="Node3D"]\n[node name="Eye" type="Camera3D" parent="."]\nfov = 60.0\n'"transform = $2"
    local mesh=$'[node name="Mesh" type="MeshInstance3D" parent="."]\nmaterial_override = SubResource("material")'
    case $1 in
    flat) printf '%s\n' '[node name="Main" type="ColorRect"]' 'material = SubResource("material")' \
        "offset_right = $godot_size.0" "offset_bottom = $godot_size.0" ;;
    sky) printf '%s\n' '[sub_resource type="Sky" id="sky"]' 'sky_material = SubResource("material")' \
        'radiance_size = 0' '[sub_resource type="Environment" id="world"]' 'background_mode = 2' \
        'sky = SubResource("sky")' "$camera" 'environment = SubResource("world")' ;;
    quad) printf '%s\n' '[sub_resource type="QuadMesh" id="quad"]' "$camera" "$mesh" 'mesh = SubResource("quad")' ;;
    sphere) printf '%s\n' "$camera" "$mesh" 'mesh = ExtResource("sphere")' ;;
    esac
}

# godot_draw RENDERER: leaves project/frame00000002.png.
godot_draw() {
    # Left to itself, Mesa's software filters with 8 bits, and estimates the mipmap level.
    GALLIVM_PERF=no_aos_sampling,no_rho_approx,no_quad_lod MESA_SHADER_CACHE_DISABLE=true \
        timeout 600 xvfb-run -a godot --path project --rendering-method "$1" --audio-driver Dummy \
        --write-movie frame.png --quit-after 3 >godot.log 2>&1
    ! grep -A1 -E 'SHADER ERROR|[Ss]hader compilation failed|^E +[0-9]+->|switching to OpenGL' godot.log
}

# Godot checks a shader as it loads it, even with nothing to draw on.
godot_accepts() {
    grep -v '^// Assign' "$1" >untextured.gdshader
    godot_project untextured.gdshader . quad 0,0,-2 0,0,0
    timeout 600 godot --headless --path project --quit-after 1 >godot.log 2>&1 &&
        ! grep -E 'ERROR|^E +[0-9]+->' godot.log
}

# godot_matches RENDERER GRAPH SHAPE CAMERA TARGET
godot_matches() {
    local picture flags=() surface=$3
    picture=${pictures:?}/$(basename "$2" .sg).$3
    # The shader is to have the values that the graph's preview sets.
    mapfile -t flags < <(sed -n 's/^ *set: "\(.*\)",$/--set=\1/p' "$2")
    [ "$3" != flat ] || flags+=(--on flat)
    [ "$3" != sphere ] || { sphere >sphere.obj && surface=sphere.obj; }
    sgc compile "$2" --target godot "${flags[@]}" -o shader.gdshader &&
        sgc render "$2" --on "$surface" --size ${godot_size}x$godot_size --time 0.75 --camera "$4" \
            --look-at "$5" --fov 60 --samples 1 --background 0.214,0.214,0.214 --display srgb -o "$picture.cpu.png" &&
        godot_project shader.gdshader "$(dirname "$2")" "${@:3}" && godot_draw "$1" &&
        cp project/frame00000002.png "$picture.$1.png" &&
        sgc diff "$picture.$1.png" "$picture.cpu.png" --tolerance 0.008 --outliers 2
}

# Each line is a graph, a shape, a camera and its target, and then `linear` if only the renderers
# that filter and blend in linear light can match.
godot_scenes() {
    local blend own=$SGC_ROOT/tests/backends/graphs
    cat <<END
$SGC_ROOT/graphs/starfield/starfield.sg flat 0,0,-1 0,0,0
$SGC_ROOT/graphs/starfield/starfield.sg quad 0.2,0.1,-0.8 0,0,0
$SGC_ROOT/graphs/skybox/skybox.sg sky 0,0,0 0.3,0.4,1
$SGC_ROOT/graphs/sun/sun.sg sphere 0.3,0.3,-1.1 0,0,0
$own/values.sg quad 0,0,-0.8 0,0,0
$own/march.sg flat 0,0,-1 0,0,0
$own/march.sg quad 0,0,-0.8 0,0,0
$own/texts.sg quad 0,0,-1.2 0,0,0
$own/projected.sg quad 0.2,0.1,-0.9 0,0,0
$own/inputs.sg quad 0.2,0.1,-1.2 0,0,0
$own/surface.sg quad 0.4,0.3,-1.4 0,0,0 linear
END
    for blend in alpha premultiplied additive multiply; do
        echo "@blend(\"$blend\") graph Blend { out.color = float4(in.uv, 0.3, in.uv.x); }" >"$blend.sg"
        echo "$PWD/$blend.sg quad 0,0,-1.2 0,0,0 linear"
    done
}

godot_pictures() {
    local renderer graph shape camera target needs
    for renderer in ${RENDERERS:-forward_plus gl_compatibility}; do
        while read -r -u 3 graph shape camera target needs; do
            [ "$needs $renderer" = "linear gl_compatibility" ] ||
                check "godot $renderer ${graph##*/} on $shape" \
                    godot_matches "$renderer" "$graph" "$shape" "$camera" "$target"
        done 3< <(godot_scenes)
    done
}
