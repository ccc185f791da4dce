// Textures by GUID, with the settings of their .meta files and of the samplers that read them.
#include "import/unity/translation.h"

#include "base/number.h"
#include "import/images.h"
#include "import/relocate.h"

// A Sampler State node and a .meta file number the wrap modes alike, but not the filters.
enum { FILTER_COUNT = 3, WRAP_REPEAT = 0, WRAP_MODE_COUNT = 4 };
enum { META_TYPE_NORMAL_MAP = 1 };

struct UnityTexture {
    Expression *call; // `texture("file")`, until its settings are known. NULL if it has no file.
    const char *meta;
    bool is_sampled;
    const UnitySampler *sampler;
};

static UnityValue create_texture(Translation *translation) {
    UnityTexture *texture = ARENA_NEW(translation->arena, UnityTexture);
    LIST_PUSH(translation->arena, &translation->textures, texture);
    return (UnityValue){.type = {UNITY_TEXTURE, 1, false}, .held = 1, .texture = texture};
}

UnityValue unity_texture_parameter(Translation *translation) {
    return create_texture(translation);
}

UnityValue unity_texture(Translation *translation, Span span, const json_t *reference,
                         int32_t stand_in) {
    static const struct {
        const char *name;
        float rgba[4];
    } stand_ins[] = {
        {"white", {1, 1, 1, 1}},
        {"black", {0, 0, 0, 0}},
        {"grey", {0.21404114F, 0.21404114F, 0.21404114F, 0.5F}},
        {"a flat normal map", {0.5F, 0.5F, 1, 1}},
        {"linear grey", {0.5F, 0.5F, 0.5F, 0.5F}},
        {"red", {1, 0, 0, 0}},
    };
    Arena *arena = translation->arena;
    UnityImport *import = translation->import;
    UnityValue value = create_texture(translation);
    const char *guid = embedded_guid(arena, field_string(reference, "m_SerializedTexture"));
    guid = *guid ? guid : field_string(reference, "m_Guid");
    const char *path = *guid ? unity_assets_find(import->assets, guid) : NULL;
    size_t choice = (uint32_t)stand_in < COUNT_OF(stand_ins) ? (size_t)stand_in : 0;
    const char *consequence = string_format(arena, "%s stands in for it", stand_ins[choice].name);
    if (path != NULL && image_is_usable(import->context, import->files, path, span, consequence)) {
        const char *name = path_relative(arena, path_folder(arena, span.source->path), path);
        value.expression =
            PHRASE_CALL(arena, span, "texture", expression_string(arena, span, name));
        value.texture->call = value.expression;
        value.texture->meta = unity_meta_read(arena, path);
        lets_label(&translation->lets, value.expression, path_stem(arena, path));
        return value;
    }
    value.expression =
        PHRASE_CALL(arena, span, "texture", phrase_vector(arena, span, stand_ins[choice].rgba, 4));
    if (path != NULL) {
        lets_keep(&translation->lets, value.expression, path_stem(arena, path),
                  string_format(arena, "In place of %s.", path_name(path)));
    } else if (*guid != '\0') {
        report_warning(import->context, span, "the texture with GUID %.32s is missing, so %s", guid,
                       consequence);
        report_fix(import->context, "name the folder that holds it and its .meta file with -I");
        lets_keep(&translation->lets, value.expression, "missing_texture",
                  string_format(arena, "In place of the texture with GUID %.32s.", guid));
    }
    return value;
}

void translate_texture(Translation *translation, UnityNode *node) {
    UnityValue value = unity_texture(translation, node->object.span,
                                     json_object_get(node->object.fields, "m_Texture"), 0);
    unity_set_output(node, 0, value);
    node->step->result = value.expression;
}

void translate_sampler(Translation *translation, UnityNode *node) {
    UnitySampler *sampler = ARENA_NEW(translation->arena, UnitySampler);
    sampler->filter = field_integer(node->object.fields, "m_filter");
    sampler->wrap = field_integer(node->object.fields, "m_wrap");
    unity_set_output(
        node, 0, (UnityValue){.type = {UNITY_SAMPLER, 1, false}, .held = 1, .sampler = sampler});
}

static bool same_sampler(const UnitySampler *left, const UnitySampler *right) {
    if (left == NULL || right == NULL) {
        return left == right;
    }
    return left->filter == right->filter && left->wrap == right->wrap &&
           left->parameter == right->parameter;
}

void unity_use_sampler(Translation *translation, UnityTexture *texture, const UnitySampler *sampler,
                       Span span) {
    if (!texture->is_sampled) {
        texture->is_sampled = true;
        texture->sampler = sampler;
    } else if (!same_sampler(texture->sampler, sampler)) {
        report_warning(translation->import->context, span,
                       "a texture has one sampler here, so this one keeps that of its first use");
        report_fix(translation->import->context, "use a second texture for the second sampler");
    }
}

bool unity_texture_sampler(const UnityTexture *texture, const UnitySampler **sampler) {
    *sampler = texture->sampler;
    return texture->is_sampled;
}

// Unity writes -1 for "the default".
static int32_t setting(Arena *arena, const UnityTexture *texture, const char *key,
                       int32_t fallback) {
    const char *text = unity_meta_value(arena, texture->meta, key);
    int64_t value = 0;
    return text != NULL && number_parse_integer(text, 0, INT32_MAX, &value) ? (int32_t)value
                                                                            : fallback;
}

static void add_wrap(Arena *arena, Expression *call, const char *label, int32_t mode) {
    static const char *const names[WRAP_MODE_COUNT] = {"repeat", "clamp", "mirror", "mirror_once"};
    if (mode > WRAP_REPEAT && mode < WRAP_MODE_COUNT) {
        phrase_add_named(arena, call, label, expression_string(arena, call->span, names[mode]));
    }
}

static void add_settings(Arena *arena, const UnityTexture *texture) {
    Expression *call = texture->call;
    const UnitySampler *sampler = texture->sampler;
    int32_t wrap = setting(arena, texture, "wrapMode", WRAP_REPEAT);
    int32_t across = sampler ? sampler->wrap : setting(arena, texture, "wrapU", wrap);
    int32_t up = sampler ? sampler->wrap : setting(arena, texture, "wrapV", wrap);
    add_wrap(arena, call, across == up ? "wrap" : "wrap_u", across);
    add_wrap(arena, call, "wrap_v", across == up ? WRAP_REPEAT : up);
    static const char *const sampler_filters[FILTER_COUNT] = {NULL, "point", "trilinear"};
    static const char *const meta_filters[FILTER_COUNT] = {"point", NULL, "trilinear"};
    const char *filter =
        sampler ? sampler_filters[(uint32_t)sampler->filter % FILTER_COUNT]
                : meta_filters[setting(arena, texture, "filterMode", 1) % FILTER_COUNT];
    if (filter != NULL) {
        phrase_add_named(arena, call, "filter", expression_string(arena, call->span, filter));
    }
    if (!setting(arena, texture, "enableMipMap", true)) {
        phrase_add_named(arena, call, "mipmaps", expression_bool(arena, call->span, false));
    }
    if (!setting(arena, texture, "sRGBTexture", true) ||
        setting(arena, texture, "textureType", 0) == META_TYPE_NORMAL_MAP) {
        phrase_add_named(arena, call, "srgb", expression_bool(arena, call->span, false));
    }
}

void unity_finish_textures(Translation *translation) {
    for (size_t i = 0; i < translation->textures.count; i++) {
        if (translation->textures.items[i]->call != NULL) {
            add_settings(translation->arena, translation->textures.items[i]);
        }
    }
}
