#include "corpus/anvil/settings/settings_json.h"

#include "sim/data/mixed_lists.h"

#include <math.h>

// The type that the game's codecs give to the numbers under a key, at any depth, until another of
// these keys comes. Any other number is an int if it is whole, and else a double.
static const struct {
    const char *key;
    sc_nbt_type type;
} number_types[] = {
    // Generators and biome sources
    {"height", SC_NBT_INT},
    {"scale", SC_NBT_INT},
    {"parameters", SC_NBT_FLOAT},
    // Dimension types
    {"min_y", SC_NBT_INT},
    {"logical_height", SC_NBT_INT},
    {"monster_spawn_light_level", SC_NBT_INT},
    {"monster_spawn_block_light_limit", SC_NBT_INT},
    {"coordinate_scale", SC_NBT_DOUBLE},
    {"ambient_light", SC_NBT_FLOAT},
    {"attributes", SC_NBT_FLOAT},
    {"min_delay", SC_NBT_INT},
    {"max_delay", SC_NBT_INT},
    {"tick_delay", SC_NBT_INT},
    {"block_search_extent", SC_NBT_INT},
    {"mood", SC_NBT_DOUBLE},
    {"tick_chance", SC_NBT_DOUBLE},
    // Noise settings and density functions
    {"sea_level", SC_NBT_INT},
    {"size_horizontal", SC_NBT_INT},
    {"size_vertical", SC_NBT_INT},
    {"spawn_target", SC_NBT_FLOAT},
    {"noise_router", SC_NBT_DOUBLE},
    {"spline", SC_NBT_FLOAT},
    {"coordinate", SC_NBT_DOUBLE},
    {"from_y", SC_NBT_INT},
    {"to_y", SC_NBT_INT},
    {"lower_bound", SC_NBT_INT},
    {"cell_height", SC_NBT_INT},
    {"firstOctave", SC_NBT_INT},
    {"min_threshold", SC_NBT_DOUBLE},
    {"max_threshold", SC_NBT_DOUBLE},
};

// Returns the type of the numbers under a key, which may be NULL.
static sc_nbt_type number_type_of(const char *key, sc_nbt_type otherwise) {
    for (size_t i = 0; key && i < G_N_ELEMENTS(number_types); i++)
        if (strcmp(key, number_types[i].key) == 0)
            return number_types[i].type;
    return otherwise;
}

cJSON *sc_nbt_as_json(const sc_nbt *tag) {
    if (tag->type == SC_NBT_BYTE && (tag->integer == 0 || tag->integer == 1) &&
        number_type_of(tag->name, SC_NBT_END) == SC_NBT_END)
        return cJSON_CreateBool(tag->integer != 0);
    if (sc_nbt_is_number(tag))
        return isfinite(sc_nbt_number(tag)) ? cJSON_CreateNumber(sc_nbt_number(tag))
                                            : cJSON_CreateNull();
    if (tag->type == SC_NBT_STRING)
        return cJSON_CreateString(tag->text);
    // This is a wrapped element of a mixed list.
    if (tag->type == SC_NBT_COMPOUND && tag->count == 1 && !*tag->first->name)
        return sc_nbt_as_json(tag->first);
    cJSON *json = tag->type == SC_NBT_COMPOUND ? cJSON_CreateObject() : cJSON_CreateArray();
    for (size_t i = 0; sc_nbt_is_array(tag->type) && i < tag->count; i++)
        cJSON_AddItemToArray(json, cJSON_CreateNumber((double)sc_nbt_element(tag, i)));
    SC_NBT_EACH (child, tag) {
        if (tag->type == SC_NBT_COMPOUND)
            cJSON_AddItemToObject(json, child->name, sc_nbt_as_json(child));
        else
            cJSON_AddItemToArray(json, sc_nbt_as_json(child));
    }
    return json;
}

static bool is_fraction(const cJSON *json) {
    return cJSON_IsNumber(json) && json->valuedouble != json->valueint;
}

static sc_nbt *as_nbt(sc_arena *arena, const cJSON *json, sc_nbt_type numbers) {
    numbers = number_type_of(json->string, numbers);
    bool has_fraction = is_fraction(json);
    for (const cJSON *child = json->child; cJSON_IsArray(json) && child; child = child->next)
        has_fraction |= is_fraction(child);
    if (has_fraction && numbers == SC_NBT_INT)
        numbers = SC_NBT_DOUBLE;
    if (cJSON_IsNumber(json))
        return sc_nbt_new_number(arena, numbers, json->valuedouble);
    if (cJSON_IsString(json))
        return sc_nbt_new_text(arena, sc_arena_text(arena, json->valuestring));
    if (!cJSON_IsArray(json) && !cJSON_IsObject(json))
        return sc_nbt_new_integer(arena, SC_NBT_BYTE, cJSON_IsTrue(json));
    sc_nbt *tag = sc_nbt_new(arena, cJSON_IsArray(json) ? SC_NBT_LIST : SC_NBT_COMPOUND);
    // The first child's `prev` is the last child.
    for (const cJSON *child = json->child ? json->child->prev : NULL; child;
         child = child == json->child ? NULL : child->prev) {
        if (cJSON_IsArray(json))
            sc_nbt_prepend(tag, as_nbt(arena, child, numbers));
        else if (sc_modified_utf8_length(child->string) <= SC_MAX_NBT_TEXT_BYTES)
            sc_nbt_set(tag, sc_arena_text(arena, child->string), as_nbt(arena, child, numbers));
    }
    sc_nbt_wrap_if_mixed(arena, tag);
    return tag;
}

sc_nbt *sc_settings_as_nbt(sc_arena *arena, const cJSON *json) {
    return as_nbt(arena, json, SC_NBT_INT);
}
