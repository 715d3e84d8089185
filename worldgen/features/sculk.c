// sculk_patch (SculkPatchFeature). Each round starts several charge cursors at the origin, and runs
// them with the sculk spreader. The rounds of spreading come first, and those of growth lay no
// veins.
#include "sim/blocks/sculk/sculk_spreader.h"
#include "worldgen/features/plants/multiface.h"
#include "worldgen/features/types.h"

typedef struct {
    int32_t charge_count, charge, attempts, growth_rounds, spread_rounds;
    bool is_confined;
    sc_block_set inhibitors; // the blocks that keep more sensors and shriekers from growing nearby
    bool adds_growths;       // the next two apply; in later formats other features do their work
    sc_int_provider shriekers;
    float catalyst_chance;
} sculk_patch_config;

static const void *read_sculk_patch(sc_feature_loader *loader, const sc_doc *doc,
                                    const cJSON *json) {
    sculk_patch_config *made = SC_NEW_CONFIG(loader, sculk_patch_config);
    made->charge_count = sc_doc_int(doc, json, "charge_count", 1, SC_MAX_CURSORS);
    made->charge = sc_doc_int(doc, json, "amount_per_charge", 1, 500);
    made->attempts = sc_doc_int(doc, json, "spread_attempts", 1, 64);
    made->growth_rounds = sc_doc_int(doc, json, "growth_rounds", 0, 8);
    made->spread_rounds = sc_doc_int(doc, json, "spread_rounds", 0, 8);
    made->is_confined = sc_loader_has(loader, SC_CONFINED_SCULK);
    made->inhibitors = sc_implied_blocks(loader, doc,
                                         sc_loader_has(loader, SC_TAG_INHIBITS_SCULK)
                                             ? "#sculk_growth_inhibitors"
                                             : "sculk_sensor sculk_shrieker");
    made->adds_growths = !sc_doc_has_change(doc, SC_COMPOSED_FEATURES);
    if (!made->adds_growths)
        return made;
    made->shriekers = sc_doc_int_provider(loader->arena, doc, json, "extra_rare_growths", 0, 4096);
    made->catalyst_chance = sc_doc_chance(doc, json, "catalyst_chance");
    return made;
}

static void set(sc_view *view, sc_pos pos, sc_state state) {
    sc_worldgen_write((sc_worldgen_level *)view, pos, state, SC_UPDATE_NEIGHBOURS);
}

static sc_state shrieker(void) {
    return sc_state_with_flag(sc_default_state(SC_BLOCK_SCULK_SHRIEKER), SC_PROPERTY_CAN_SUMMON,
                              true);
}

static void run_round(const sc_sculk_spreader *spreader, const sculk_patch_config *config) {
    sc_charge_cursor cursors[SC_MAX_CURSORS];
    for (int32_t i = 0; i < config->charge_count; i++)
        cursors[i] = sc_new_charge_cursor(spreader->origin, config->charge);
    // After each update the game makes a cursor wait for one attempt, so only every second one
    // acts.
    for (int32_t attempt = 0; attempt < config->attempts; attempt += 2)
        for (int32_t i = 0; i < config->charge_count; i++)
            if (cursors[i].charge > 0)
                sc_update_charge_cursor(spreader, &cursors[i]);
}

// A patch starts on sculk or a vein, or in air or a water source beside a full cube.
static bool can_start(const sc_worldgen_level *level, sc_pos origin) {
    sc_state state = sc_worldgen_get_block(level, origin);
    if (!sc_state_has(state, SC_IS_AIR) && state != sc_default_state(SC_BLOCK_WATER))
        return sc_is_sculk_or_vein(state);
    SC_EACH_SIDE (side)
        if (sc_state_has(sc_worldgen_beside(level, origin, side), SC_IS_FULL_CUBE))
            return true;
    return false;
}

// Runs the rounds, and then may add a catalyst at the origin and shriekers around it.
static bool place_sculk_patch(sc_worldgen_level *level, const void *any_config, sc_random *random,
                              sc_pos origin) {
    const sculk_patch_config *config = any_config;
    if (!can_start(level, origin))
        return false;
    sc_sculk_spreader spreader = {.veins = sc_worldgen_spreader(level, SC_BLOCK_SCULK_VEIN),
                                  .set = set,
                                  .random = random,
                                  .origin = origin,
                                  .inhibitors = &config->inhibitors,
                                  .is_confined = config->is_confined};
    for (int32_t round = 0; round < config->spread_rounds + config->growth_rounds; round++) {
        spreader.lays_veins = round < config->spread_rounds;
        run_round(&spreader, config);
    }
    if (!config->adds_growths)
        return true;
    if (sc_random_float(random) <= config->catalyst_chance &&
        sc_state_has(sc_worldgen_beside(level, origin, SC_DOWN), SC_IS_FULL_CUBE))
        set(&level->view, origin, sc_default_state(SC_BLOCK_SCULK_CATALYST));
    for (int32_t left = sc_draw_int(&config->shriekers, random); left > 0; left--) {
        int32_t x = sc_random_inclusive(random, -2, 2);
        sc_pos pos = sc_offset(origin, x, 0, sc_random_inclusive(random, -2, 2));
        if (sc_worldgen_is_air(level, pos) &&
            sc_face_sturdy(sc_worldgen_beside(level, pos, SC_DOWN), SC_UP))
            set(&level->view, pos, shrieker());
    }
    return true;
}

const sc_feature_type sc_sculk_feature_types[] = {
    {"sculk_patch", read_sculk_patch, place_sculk_patch}, {0}};
