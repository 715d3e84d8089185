#include "sim/data/json_nbt.h"

#include "sim/data/mixed_lists.h"

// The game's readers take a number of any type, so whole ones become ints and the rest floats. In
// an array that has any fraction, all the numbers become floats, so that the list has one type.
sc_nbt *sc_nbt_of_json(sc_arena *arena, const cJSON *json) {
    if (cJSON_IsString(json))
        return sc_nbt_new_text(arena, json->valuestring);
    if (cJSON_IsNumber(json))
        return sc_nbt_new_number(arena,
                                 json->valuedouble == json->valueint ? SC_NBT_INT : SC_NBT_FLOAT,
                                 json->valuedouble);
    if (!cJSON_IsArray(json) && !cJSON_IsObject(json))
        return sc_nbt_new_integer(arena, SC_NBT_BYTE, cJSON_IsTrue(json));
    bool has_fraction = false;
    for (const cJSON *child = json->child; child; child = child->next)
        has_fraction |= cJSON_IsNumber(child) && child->valuedouble != child->valueint;
    sc_nbt *tag = sc_nbt_new(arena, cJSON_IsArray(json) ? SC_NBT_LIST : SC_NBT_COMPOUND);
    for (const cJSON *child = json->child; child; child = child->next) {
        sc_nbt *made = sc_nbt_of_json(arena, child);
        if (cJSON_IsObject(json)) {
            sc_nbt_set(tag, child->string, made);
            continue;
        }
        if (has_fraction && cJSON_IsNumber(child))
            made = sc_nbt_new_number(arena, SC_NBT_FLOAT, child->valuedouble);
        sc_nbt_append(tag, made);
    }
    sc_nbt_wrap_if_mixed(arena, tag);
    return tag;
}
