// The loot function exploration_map. The map gets an id and a marker, but simctl keeps no picture.
//
// Unverified: no capture of the game has a map that leads to a structure.
#include "sim/data/identifier.h"
#include "sim/loot/functions/functions.h"

// A search can lay out many structures, so it counts for many steps, and its radius has a limit.
enum { DEFAULT_RADIUS = 50, MAX_RADIUS = 100, STEPS_PER_SEARCH = 1 << 14 };

// The markers that tint the map's item.
static const struct {
    const char *decoration;
    int32_t colour;
} tints[] = {{"mansion", 0x524C44},        {"monument", 0x3A7265},
             {"trial_chambers", 0xC26B4C}, {"village_desert", 0x999999},
             {"village_plains", 0x999999}, {"village_savanna", 0x999999},
             {"village_snowy", 0x999999},  {"village_taiga", 0x999999},
             {"jungle_temple", 0x999999},  {"swamp_hut", 0x999999}};

static const char *text_or(const sc_loot_context *context, const cJSON *function, const char *key,
                           const char *absent) {
    return sc_json_get(function, key) ? sc_doc_text(&context->doc, function, key) : absent;
}

static bool find_destination(const sc_loot_context *context, const cJSON *function, sc_pos *pos) {
    const sc_host *host = &context->level->host;
    sc_loot *loot = &context->level->server->loot;
    g_autoptr(GPtrArray) ids =
        sc_doc_has_change(&context->doc, SC_MAPS_ARE_ITEMS_OF_THEIR_OWN)
            ? sc_loot_options(context, "worldgen/structure", function, "destination")
            : sc_loot_tagged(context, "worldgen/structure",
                             text_or(context, function, "destination", "on_treasure_maps"));
    int32_t radius = sc_loot_int_or(context, function, "search_radius", DEFAULT_RADIUS);
    if (radius > MAX_RADIUS)
        sc_doc_unsupported(&context->doc, function, "a search radius over %d is not supported",
                           MAX_RADIUS);
    bool skips_known = sc_loot_flag_or(context, function, "skip_existing_chunks", true);
    if (!sc_loot_spend(context, function, STEPS_PER_SEARCH) || !host->locate_structure ||
        !host->locate_structure(host->context, context->level, ids, radius,
                                skips_known ? &loot->mapped : NULL, pos))
        return false;
    if (skips_known)
        SC_PUSH_IN(&loot->arena, loot->mapped, *pos);
    return true;
}

static void add_marker(const sc_loot_context *context, sc_loot_item *item, const char *decoration,
                       sc_pos pos) {
    sc_nbt *markers = sc_edit_component(context, item, "map_decorations", SC_NBT_COMPOUND);
    sc_nbt *marker = sc_nbt_set(markers, "+", sc_nbt_new(context->arena, SC_NBT_COMPOUND));
    sc_nbt_set(marker, "type", sc_loot_id_tag(context, decoration));
    sc_nbt_set(marker, "x", sc_nbt_new_number(context->arena, SC_NBT_DOUBLE, pos.x));
    sc_nbt_set(marker, "z", sc_nbt_new_number(context->arena, SC_NBT_DOUBLE, pos.z));
    sc_nbt_set(marker, "rotation", sc_nbt_new_number(context->arena, SC_NBT_FLOAT, 180));
    sc_set_loot_component(context, item, "map_decorations", markers);
}

static void exploration_map(const sc_loot_context *context, const cJSON *function,
                            sc_loot_item *item) {
    bool keeps_item = sc_doc_has_change(&context->doc, SC_MAPS_ARE_ITEMS_OF_THEIR_OWN);
    sc_pos pos = sc_pos_at(context->at->origin);
    if (!item->count || (!keeps_item && item->stack.item != SC_ITEM_MAP) ||
        !find_destination(context, function, &pos))
        return;
    if (!keeps_item)
        *item = (sc_loot_item){sc_stack_of(SC_ITEM_FILLED_MAP, 1), 1};
    int32_t *map_count = &context->level->server->loot.map_count;
    sc_set_loot_component(context, item, "map_id", sc_loot_int_tag(context, *map_count));
    *map_count = sc_wrap_add32(*map_count, 1);
    const char *decoration = text_or(context, function, "decoration", "mansion");
    add_marker(context, item, decoration, pos);
    for (size_t i = 0; i < G_N_ELEMENTS(tints) && !keeps_item; i++)
        if (sc_names_vanilla(decoration, tints[i].decoration))
            sc_set_loot_component(context, item, "map_color",
                                  sc_loot_int_tag(context, tints[i].colour));
}

const sc_loot_function sc_map_functions[] = {{"exploration_map", exploration_map}, {NULL, NULL}};
