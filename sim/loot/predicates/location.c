// The predicates of blocks, fluids, light and places.
//
// Unverified: no capture of the game checks a place that is in a structure.
#include "sim/level/block_entities.h"
#include "sim/level/sky.h"
#include "sim/level/smoke.h"
#include "sim/loot/holders.h"
#include "sim/loot/predicates/predicates.h"

// Returns the place of a value in the order of a property's values, or -1 if it has no such value.
static int rank_of(const sc_loot_context *context, const sc_block_property *property,
                   const cJSON *value) {
    const char *text = sc_doc_text(&context->doc, value, NULL);
    for (int i = 0; i < property->value_count; i++)
        if (g_str_equal(property->values[i], text))
            return i;
    return -1;
}

static bool property_matches(const sc_loot_context *context, const sc_block_property *property,
                             int index, const cJSON *test) {
    if (!cJSON_IsObject(test))
        return rank_of(context, property, test) == index;
    // A flag lists true first, but false is the lesser.
    int sign = g_str_equal(property->values[0], "true") ? -1 : 1;
    const cJSON *low = sc_json_get(test, "min"), *high = sc_json_get(test, "max");
    int least = low ? rank_of(context, property, low) : index;
    int most = high ? rank_of(context, property, high) : index;
    return least >= 0 && most >= 0 && sign * (index - least) >= 0 && sign * (most - index) >= 0;
}

// A property that the block lacks is a mismatch, and no error.
bool sc_properties_match(const sc_loot_context *context, const cJSON *properties, sc_state state) {
    const sc_block_info *block = sc_state_info(state);
    const cJSON *tests = properties ? sc_doc_object(&context->doc, properties, NULL) : NULL, *test;
    cJSON_ArrayForEach (test, tests) {
        const sc_block_property *found = NULL;
        for (int i = 0; i < block->property_count; i++)
            if (g_str_equal(sc_property_names[block->properties[i].property], test->string))
                found = &block->properties[i];
        if (!found || !property_matches(context, found, sc_state_get(state, found->property), test))
            return false;
    }
    return true;
}

bool sc_block_matches(const sc_loot_context *context, const cJSON *predicate, sc_state state,
                      sc_block_entity *entity) {
    const cJSON *nbt = sc_json_get(predicate, "nbt"),
                *values = sc_json_get(predicate, "components"),
                *tests = sc_json_get(predicate, "predicates");
    if (!sc_has_only(context, predicate, "type blocks state nbt components predicates") ||
        !sc_set_has(context, "block", sc_json_get(predicate, "blocks"),
                    sc_state_info(state)->name) ||
        !sc_properties_match(context, sc_json_get(predicate, "state"), state))
        return false;
    const sc_nbt *saved = nbt ? sc_loot_block_entity_nbt(context, entity) : NULL;
    if (nbt && (!saved || !sc_nbt_contains(saved, sc_loot_read_nbt(context, nbt))))
        return false;
    if (!values && !tests)
        return true;
    sc_component_holder holder = {.all = sc_block_entity_components(context, entity)};
    return entity && sc_components_equal(context, values, holder) &&
           sc_components_match(context, tests, holder);
}

// Every fluid has "falling", and one that flows has "level" too.
static bool fluid_state_matches(const sc_loot_context *context, const cJSON *tests,
                                sc_fluid fluid) {
    static const char *const flags[] = {"true", "false"};
    static const char *const levels[] = {"1", "2", "3", "4", "5", "6", "7", "8"};
    static const sc_block_property falling = {.value_count = 2, .values = flags},
                                   level = {.value_count = 8, .values = levels};
    const cJSON *all = tests ? sc_doc_object(&context->doc, tests, NULL) : NULL, *test;
    cJSON_ArrayForEach (test, all) {
        bool matches = false;
        if (g_str_equal(test->string, "falling"))
            matches = property_matches(context, &falling, !fluid.falling, test);
        else if (g_str_equal(test->string, "level"))
            matches = !fluid.source && property_matches(context, &level, fluid.amount - 1, test);
        if (!matches || fluid.kind == SC_NO_FLUID)
            return false;
    }
    return true;
}

static bool fluid_matches(const sc_loot_context *context, const cJSON *predicate, sc_fluid fluid) {
    static const char *const names[SC_FLUID_TYPES] = {"flowing_water", "water", "flowing_lava",
                                                      "lava"};
    return sc_has_only(context, predicate, "fluids state") &&
           sc_set_has(context, "fluid", sc_json_get(predicate, "fluids"),
                      fluid.kind == SC_NO_FLUID ? "empty" : names[sc_fluid_type_of(fluid)]) &&
           fluid_state_matches(context, sc_json_get(predicate, "state"), fluid);
}

static bool is_in_structure(const sc_loot_context *context, const cJSON *predicate, sc_pos pos) {
    const sc_host *host = &context->level->host;
    g_autoptr(GPtrArray) ids =
        sc_loot_options(context, "worldgen/structure", predicate, "structures");
    return host->is_in_structure && host->is_in_structure(host->context, context->level, ids, pos);
}

static bool loaded_location_matches(const sc_loot_context *context, const cJSON *predicate,
                                    sc_pos pos) {
    sc_level *level = context->level;
    const cJSON *biomes = sc_json_get(predicate, "biomes"),
                *light = sc_json_get(predicate, "light"), *block = sc_json_get(predicate, "block");
    sc_state state = sc_get_block(level, pos);
    return (!biomes ||
            sc_set_has(context, "worldgen/biome", biomes, sc_climate_at(level, pos).biome)) &&
           (!sc_json_get(predicate, "structures") || is_in_structure(context, predicate, pos)) &&
           (!sc_json_get(predicate, "smokey") ||
            sc_flag_matches(context, predicate, "smokey", sc_is_smokey(level, pos))) &&
           (!light || sc_bounds_match(context, light, "light", sc_local_brightness(level, pos))) &&
           sc_block_matches(context, block, state, sc_find_block_entity(level, pos)) &&
           fluid_matches(context, sc_json_get(predicate, "fluid"), sc_state_fluid[state]);
}

static bool needs_chunk(const cJSON *predicate) {
    static const char *const keys[] = {"biomes", "structures", "smokey", "light", "block", "fluid"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (sc_json_get(predicate, keys[i]))
            return true;
    return false;
}

bool sc_location_matches(const sc_loot_context *context, const cJSON *predicate, sc_vec pos) {
    static const char *const axes[] = {"x", "y", "z"};
    sc_level *level = context->level;
    if (!sc_has_only(context, predicate,
                     "position dimension biomes structures smokey light block fluid can_see_sky") ||
        !sc_set_has(context, "dimension", sc_json_get(predicate, "dimension"), level->dimension))
        return false;
    for (int axis = 0; axis < 3; axis++)
        if (!sc_bounds_match(context, sc_json_get(predicate, "position"), axes[axis], pos.at[axis]))
            return false;
    sc_pos block = sc_pos_at(pos);
    bool has_chunk = sc_loaded_chunk(level, sc_chunk_of(block)) != NULL;
    if (needs_chunk(predicate) && (!has_chunk || !sc_level_contains_y(level, block.y) ||
                                   !loaded_location_matches(context, predicate, block)))
        return false;
    return !sc_json_get(predicate, "can_see_sky") ||
           sc_flag_matches(context, predicate, "can_see_sky",
                           has_chunk
                               ? sc_light_at(level, SC_LIGHT_LAYER_SKY, block) == SC_FULL_LIGHT
                               : level->view.dimension.has_sky_light);
}
