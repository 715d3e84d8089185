#include "corpus/anvil/settings_json.h"

cJSON *sc_nbt_as_json(const sc_nbt *tag) {
    if (tag->type == SC_NBT_BYTE)
        return cJSON_CreateBool(tag->integer != 0);
    if (sc_nbt_is_number(tag))
        return cJSON_CreateNumber(sc_nbt_number(tag));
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

static sc_nbt_type type_of(const cJSON *json) {
    if (cJSON_IsNumber(json))
        return json->valuedouble == json->valueint ? SC_NBT_INT : SC_NBT_DOUBLE;
    if (cJSON_IsObject(json))
        return SC_NBT_COMPOUND;
    if (cJSON_IsArray(json))
        return SC_NBT_LIST;
    return cJSON_IsString(json) ? SC_NBT_STRING : SC_NBT_BYTE;
}

// Returns the type that all the elements share, or that of a compound if they are mixed.
static sc_nbt_type element_type(const cJSON *array) {
    sc_nbt_type type = array->child ? type_of(array->child) : SC_NBT_END;
    for (const cJSON *element = array->child; element; element = element->next)
        if (type_of(element) != type)
            return SC_NBT_COMPOUND;
    return type;
}

void sc_nbt_put_json(GString *out, const char *name, const cJSON *json) {
    sc_nbt_type type = type_of(json);
    if (type == SC_NBT_COMPOUND) {
        sc_nbt_begin_compound(out, name);
        for (const cJSON *field = json->child; field; field = field->next)
            if (sc_modified_utf8_length(field->string) <= SC_MAX_NBT_TEXT_BYTES)
                sc_nbt_put_json(out, field->string, field);
        sc_nbt_end_compound(out);
    } else if (type == SC_NBT_LIST) {
        sc_nbt_type element = element_type(json);
        sc_nbt_begin_list(out, name, element, (size_t)cJSON_GetArraySize(json));
        for (const cJSON *entry = json->child; entry; entry = entry->next) {
            if (type_of(entry) == element) {
                sc_nbt_put_json(out, NULL, entry);
            } else {
                // A compound in a list has no header, so the wrapper is only a field and an end.
                sc_nbt_put_json(out, "", entry);
                sc_nbt_end_compound(out);
            }
        }
    } else if (type == SC_NBT_STRING) {
        sc_nbt_put_text(out, name, json->valuestring);
    } else if (type == SC_NBT_DOUBLE) {
        int64_t bits;
        memcpy(&bits, &json->valuedouble, sizeof bits);
        sc_nbt_put_integer(out, name, type, bits);
    } else {
        sc_nbt_put_integer(out, name, type,
                           type == SC_NBT_INT ? json->valueint : cJSON_IsTrue(json));
    }
}
