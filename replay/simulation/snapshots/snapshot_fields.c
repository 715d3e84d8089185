#include "replay/simulation/snapshots/snapshot_fields.h"

sc_list_cursor sc_elements_of(const sc_codec *outer, const char *name, size_t count) {
    sc_nbt *list = outer->is_reading
                       ? sc_nbt_get_to_edit(outer->tag, name, SC_NBT_LIST)
                       : sc_nbt_set(outer->tag, name, sc_nbt_new(outer->arena, SC_NBT_LIST));
    if (outer->is_reading && (!list || (list->first && list->first->type != SC_NBT_COMPOUND)))
        sc_fail(outer->error, "its list \"%s\" is damaged", name);
    for (size_t i = 0; i < count && !outer->is_reading; i++)
        sc_nbt_prepend(list, sc_nbt_new(outer->arena, SC_NBT_COMPOUND));
    return (sc_list_cursor){*outer, list, 0, list ? list->count : 0};
}

sc_list_cursor sc_any_elements_of(const sc_codec *outer, const char *name, size_t count) {
    bool is_there = outer->is_reading ? sc_nbt_child(outer->tag, name) != NULL : count > 0;
    return is_there ? sc_elements_of(outer, name, count) : (sc_list_cursor){.codec = *outer};
}

bool sc_next_element(sc_list_cursor *each) {
    if (each->done == each->count || sc_failed(each->codec.error))
        return false;
    each->codec.tag = each->done == 0 ? each->list->first : each->codec.tag->next;
    each->done++;
    return true;
}

void sc_field_bounded(const sc_codec *codec, const char *name, int32_t *value, int32_t low,
                      int32_t high) {
    sc_field_int(codec, name, SC_NBT_INT, value);
    if (*value < low || *value > high) {
        sc_fail(codec->error, "its \"%s\" is out of range", name);
        *value = low;
    }
}

void sc_field_time(const sc_codec *codec, const char *name, int64_t *value) {
    sc_field_long(codec, name, value);
    *value = CLAMP(*value, -SC_MAX_TIME, SC_MAX_TIME);
}

void sc_field_random(const sc_codec *codec, const char *low, const char *high, sc_random *random) {
    sc_field_long(codec, low, (int64_t *)&random->low);
    sc_field_long(codec, high, (int64_t *)&random->high);
}

void sc_field_full_range(const sc_codec *codec, const char *name, int32_t *value) {
    int64_t wide = *value;
    sc_field_long(codec, name, &wide);
    *value = (int32_t)wide;
}
