#include "sim/data/items.h"

#include "sim/data/identifier.h"

#include <stdlib.h>

static int compare_to_item(const void *name, const void *item) {
    return g_ascii_strcasecmp(name, sc_items[*(const sc_item *)item].name);
}

// Five maps had other names until the last snapshot of 26.3, and packs from then still use them.
static int find_by_snapshot_name(const char *name) {
    static const char *const names[] = {"ocean_explorer_map", "swamp_explorer_map",
                                        "trial_explorer_map", "woodland_explorer_map",
                                        "jungle_explorer_map"};
    static const sc_item items[] = {SC_ITEM_OCEAN_MONUMENT_MAP, SC_ITEM_SWAMP_HUT_MAP,
                                    SC_ITEM_BURIED_TRIAL_CHAMBERS_MAP, SC_ITEM_WOODLAND_MANSION_MAP,
                                    SC_ITEM_JUNGLE_PYRAMID_MAP};
    int index = sc_find_name(name, names, G_N_ELEMENTS(names));
    return index < 0 ? -1 : items[index];
}

int sc_item_find(const char *name) {
    const sc_item *found = bsearch(sc_short_name(name), sc_items_by_name, SC_ITEM_COUNT,
                                   sizeof(sc_item), compare_to_item);
    return found && *found != SC_ITEM_FOREIGN ? *found : find_by_snapshot_name(name);
}

static int compare_to_type(const void *name, const void *type) {
    return g_ascii_strcasecmp(name, ((const sc_entity_info *)type)->name);
}

int sc_entity_type_find(const char *name) {
    const sc_entity_info *found = bsearch(sc_short_name(name), sc_entity_types, SC_ENTITY_COUNT,
                                          sizeof *found, compare_to_type);
    return found && found != &sc_entity_types[SC_ENTITY_FOREIGN] ? (int)(found - sc_entity_types)
                                                                 : -1;
}

sc_guess sc_guess_item(const char *name) {
    sc_guess guess = {.typed = sc_short_name(name)};
    for (int i = 0; i < SC_ITEM_FOREIGN; i++)
        sc_guess_offer(&guess, sc_items[i].name);
    return guess;
}

sc_guess sc_guess_entity_type(const char *name) {
    sc_guess guess = {.typed = sc_short_name(name)};
    for (int i = 0; i < SC_ENTITY_COUNT; i++)
        if (i != SC_ENTITY_FOREIGN)
            sc_guess_offer(&guess, sc_entity_types[i].name);
    return guess;
}
