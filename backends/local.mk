libcore_a_SOURCES += \
	backends/arithmetic.c \
	backends/bindings.c \
	backends/buffer.c \
	backends/code.c \
	backends/code.h \
	backends/cost.c \
	backends/cost.h \
	backends/dialect.h \
	backends/emit.c \
	backends/emit.h \
	backends/expression.c \
	backends/globals.c \
	backends/glsl.c \
	backends/godot.c \
	backends/godot.h \
	backends/godot_dialect.c \
	backends/godot_material.c \
	backends/guards.c \
	backends/hlsl.c \
	backends/host.c \
	backends/host.h \
	backends/html.c \
	backends/interface.h \
	backends/json.c \
	backends/json.h \
	backends/literal.c \
	backends/lowering.c \
	backends/lowering.h \
	backends/manifest.c \
	backends/manifest.h \
	backends/material.c \
	backends/material.h \
	backends/names.c \
	backends/names.h \
	backends/plan.c \
	backends/plan.h \
	backends/range.c \
	backends/range.h \
	backends/reserved.c \
	backends/shadertoy.c \
	backends/spelling.c \
	backends/statements.c \
	backends/target.h \
	backends/targets.def \
	backends/texture_passing.c \
	backends/unity.c \
	backends/unity.h \
	backends/unity_dialect.c \
	backends/unity_function.c \
	backends/unity_material.c \
	backends/writer.c \
	backends/writer.h

# Fixed parts of what the hosts are given.
BACKEND_FILES = \
	backends/text/builtin_shadow.hlsl \
	backends/text/decode_srgb.glsl \
	backends/text/encode_srgb.glsl \
	backends/text/godot_clip.glsl \
	backends/text/godot_input.glsl \
	backends/text/godot_mirror.glsl \
	backends/text/godot_output.glsl \
	backends/text/page.html \
	backends/text/page.js \
	backends/text/unity_color.hlsl \
	backends/text/unity_conventions.hlsl \
	backends/text/urp_depth.hlsl \
	backends/text/urp_lit.hlsl \
	backends/text/urp_normals.hlsl \
	backends/text/urp_shadow.hlsl
EXTRA_DIST += $(BACKEND_FILES)
nodist_libcore_a_SOURCES += backends/backend_files.c
CLEANFILES += backends/backend_files.c
backends/backend_files.c: $(BACKEND_FILES)
	$(call EMBED,backend_files)
# MaterialX.
libcore_a_SOURCES += \
	backends/materialx/document.c \
	backends/materialx/export.c \
	backends/materialx/export.h \
	backends/materialx/network.c \
	backends/materialx/network.h \
	backends/materialx/operations.c \
	backends/materialx/primitives.c \
	backends/materialx/sources.c \
	backends/materialx/unroll.c
