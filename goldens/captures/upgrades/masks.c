#include "goldens/captures/upgrades/masks.h"

#include "goldens/data.h"
#include "sim/data/snbt.h"

#include <assert.h>

// The file is compiled in, so a fault in it is a programmer's.
static const sc_nbt *read_snbt(sc_arena *arena, const char *text) {
    const sc_nbt *tag = text ? sc_snbt_read(arena, &text, &(sc_error){0}) : NULL;
    assert(tag || !text);
    return tag;
}

static const char *text_of(const cJSON *entry, const char *key) {
    return cJSON_GetStringValue(sc_json_get(entry, key));
}

// Each of an entry's tags is a path, or `PATH=VALUE` with the value in SNBT.
static void read_entry(sc_arena *arena, const cJSON *entry, sc_upgrade_masks *masks) {
    static const char *const verbs[SC_TAG_OUTCOMES] = {"change", "appear", "vanish"};
    sc_upgrade_mask mask = {.entity = read_snbt(arena, text_of(entry, "if")),
                            .reason = sc_arena_text(arena, text_of(entry, "reason"))};
    for (int i = 0; i < SC_TAG_OUTCOMES; i++)
        mask.allows[i] = strstr(text_of(entry, "may"), verbs[i]) != NULL;
    const cJSON *tag;
    cJSON_ArrayForEach (tag, sc_json_get(entry, "tags")) {
        g_auto(GStrv) parts = g_strsplit(tag->valuestring, "=", 2);
        mask.path = sc_arena_text(arena, parts[0]);
        mask.value = read_snbt(arena, parts[1]);
        SC_PUSH_IN(arena, *masks, mask);
    }
}

sc_upgrade_masks sc_read_upgrade_masks(sc_arena *arena, bool for_saves) {
    g_autoptr(cJSON) json = sc_golden_data("upgrade-masks.json");
    sc_upgrade_masks masks = {0};
    const cJSON *entry;
    cJSON_ArrayForEach (entry, sc_json_get(json, for_saves ? "saves" : "templates"))
        read_entry(arena, entry, &masks);
    return masks;
}

static bool covers(const sc_upgrade_mask *mask, const sc_tag_difference *difference) {
    return mask->allows[difference->outcome] &&
           g_pattern_match_simple(mask->path, difference->path) &&
           (!mask->value || sc_nbt_equal(mask->value, difference->tag)) &&
           (!mask->entity || sc_nbt_contains(difference->upgraded, mask->entity) ||
            sc_nbt_contains(difference->after, mask->entity));
}

const char *sc_upgrade_mask_reason(const sc_upgrade_masks *masks,
                                   const sc_tag_difference *difference) {
    for (size_t i = 0; i < masks->count; i++)
        if (covers(&masks->items[i], difference))
            return masks->items[i].reason;
    return NULL;
}
