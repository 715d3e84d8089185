// The rules of chance for mobs, block entities and the time of day. What a mob does only to get at
// a player, as a creeper does, counts as that player's edit.
//
// Mobs do not keep to a rate as random ticks do, so these rates are generous estimates.
//
// Unverified: of these, the captured saves show only sheep, and mobs that light redstone ore.
#include "goldens/saves/budgets/chance_rule.h"

static bool can_grief(const sc_change *change) {
    return sc_change_game_rule(change, SC_RULE_MOB_GRIEFING);
}

// A sheep eats the plant that it stands in, or else the grass under its feet. Plants on moss grow
// in caves, where no sheep is.
static double sheep_grazes(const sc_change *change) {
    bool eats_plant =
        sc_tile_tagged(change->tile, SC_TAG_EDIBLE_FOR_SHEEP, change->from) &&
        sc_state_has(change->to, SC_IS_AIR) &&
        !sc_tile_tagged(change->tile, SC_TAG_MOSS_BLOCKS, sc_saved_beside(change, SC_DOWN));
    bool eats_ground = sc_change_is(change, SC_BLOCK_GRASS_BLOCK, SC_BLOCK_DIRT) &&
                       !sc_state_has(sc_saved_beside(change, SC_UP), SC_BLOCKS_MOTION);
    return sc_one_event_if((eats_plant || eats_ground) && can_grief(change));
}

// Both halves of a door or a bed change, and are one event between them.
static double villager_uses_block(const sc_change *change) {
    if (sc_tile_tagged(change->tile, SC_TAG_MOB_INTERACTABLE_DOORS, change->from))
        return sc_changes_only(change, SC_PROPERTY_OPEN) ? 0.5 : SC_IMPOSSIBLE;
    if (sc_changes_only(change, SC_PROPERTY_OCCUPIED))
        return 0.5;
    return sc_one_event_if(sc_change_is(change, SC_BLOCK_COMPOSTER, SC_BLOCK_COMPOSTER));
}

static bool is_crop_or_air(const sc_change *change, sc_state state) {
    return sc_state_has(state, SC_IS_AIR) || sc_tile_tagged(change->tile, SC_TAG_CROPS, state);
}

// A farmer harvests, sows whatever seeds it has, and uses bone meal. Any villager may trample.
static double villager_farms(const sc_change *change) {
    bool is_harvest =
        is_crop_or_air(change, change->from) && is_crop_or_air(change, change->to) &&
        sc_state_is(sc_generated_block(change->tile, sc_below(change->pos)), SC_BLOCK_FARMLAND);
    return sc_one_event_if(is_harvest && can_grief(change));
}

// A fox leaves a sweet berry bush at age 1, from which it grows again. A rabbit takes a carrot
// down by one age.
static double animal_eats_crop(const sc_change *change) {
    bool is_younger =
        sc_changes_only(change, SC_PROPERTY_AGE) && sc_rise_of(change, SC_PROPERTY_AGE) < 0;
    bool is_eaten = sc_state_is(change->from, SC_BLOCK_CARROTS) ||
                    (sc_state_is(change->from, SC_BLOCK_SWEET_BERRY_BUSH) &&
                     sc_state_get(change->to, SC_PROPERTY_AGE) > 0);
    bool loses_berries = sc_changes_only(change, SC_PROPERTY_BERRIES) &&
                         sc_state_test(change->from, SC_PROPERTY_BERRIES);
    return sc_one_event_if(((is_younger && is_eaten) || loses_berries) && can_grief(change));
}

static bool is_hive(sc_state state) {
    return sc_has_property(state, SC_PROPERTY_HONEY_LEVEL);
}

static double hive_fills(const sc_change *change) {
    return sc_changes_only(change, SC_PROPERTY_HONEY_LEVEL)
               ? sc_rise_of(change, SC_PROPERTY_HONEY_LEVEL)
               : SC_IMPOSSIBLE;
}

static bool has_open_side(const sc_change *change) {
    SC_EACH_SIDE (side)
        if (!sc_state_has(sc_saved_beside(change, side), SC_IS_OPAQUE_CUBE))
            return true;
    return false;
}

static bool is_alone(const sc_change *change) {
    SC_EACH_SIDE (side)
        if (!sc_is_accounted_for(change->tile, sc_step(change->pos, side)))
            return false;
    return true;
}

// While a player is near, a sheep may walk in from a chunk that the save lacks, and leave again.
static double stray_sheep_grazes(const sc_change *change) {
    return sc_one_event_if(sc_state_is(change->to, SC_BLOCK_DIRT) && sheep_grazes(change) > 0 &&
                           is_alone(change) &&
                           sc_reaches_missing_chunk(change, sc_blocks_around(change->pos, 16)));
}

// An enderman takes one block that it can see, and puts it down on a full block.
static double enderman_moves_block(const sc_change *change) {
    const sc_tile *tile = change->tile;
    bool is_taken = sc_tile_tagged(tile, SC_TAG_ENDERMAN_HOLDABLE, change->from) &&
                    sc_state_has(change->to, SC_IS_AIR);
    bool is_put = sc_tile_tagged(tile, SC_TAG_ENDERMAN_HOLDABLE, change->to) &&
                  sc_state_has(change->from, SC_IS_AIR) &&
                  sc_state_has(sc_saved_beside(change, SC_DOWN), SC_IS_FULL_CUBE);
    if (!is_taken && !is_put)
        return SC_IMPOSSIBLE;
    const char *difficulty =
        cJSON_GetStringValue(sc_json_get(tile->dimension->save->source->provenance, "difficulty"));
    return sc_one_event_if(has_open_side(change) && is_alone(change) && can_grief(change) &&
                           g_strcmp0(difficulty, "peaceful") != 0 &&
                           sc_change_game_rule(change, SC_RULE_SPAWN_MOBS) &&
                           sc_change_game_rule(change, SC_RULE_SPAWN_MONSTERS));
}

// Most of these last only while a mob stands there, or for a short time after.
static double mob_steps_on_block(const sc_change *change) {
    sc_family family = sc_family_of(change->from);
    if (family == SC_FAMILY_PRESSURE_PLATE || family == SC_FAMILY_TRIPWIRE ||
        family == SC_FAMILY_TRIPWIRE_HOOK)
        return sc_one_event_if(sc_changes_only(change, SC_PROPERTY_POWERED));
    if (sc_change_is(change, SC_BLOCK_FARMLAND, SC_BLOCK_DIRT))
        return sc_one_event_if(can_grief(change));
    bool is_lit = sc_tile_tagged(change->tile, SC_TAG_REDSTONE_ORES, change->from) &&
                  sc_changes_only(change, SC_PROPERTY_LIT) && has_open_side(change);
    return sc_one_event_if(is_lit || sc_changes_only(change, SC_PROPERTY_TILT));
}

// The properties that a block entity switches by itself, or on hearing or seeing something.
static const sc_property switched[] = {SC_PROPERTY_SCULK_SENSOR_PHASE,
                                       SC_PROPERTY_SHRIEKING,
                                       SC_PROPERTY_BLOOM,
                                       SC_PROPERTY_VAULT_STATE,
                                       SC_PROPERTY_TRIAL_SPAWNER_STATE,
                                       SC_PROPERTY_CREAKING_HEART_STATE,
                                       SC_PROPERTY_POTENT_SULFUR_STATE};

static bool can_switch(sc_state state) {
    for (size_t i = 0; i < G_N_ELEMENTS(switched); i++)
        if (sc_has_property(state, switched[i]))
            return true;
    return false;
}

static double block_entity_switches(const sc_change *change) {
    if (!sc_keeps_block(change))
        return SC_IMPOSSIBLE;
    // An active sculk sensor also gives power.
    sc_change unpowered = *change;
    unpowered.to =
        sc_state_with(change->to, SC_PROPERTY_POWER, sc_state_get(change->from, SC_PROPERTY_POWER));
    for (size_t i = 0; i < G_N_ELEMENTS(switched); i++)
        if (sc_changes_only(&unpowered, switched[i]))
            return 1;
    return SC_IMPOSSIBLE;
}

static bool is_eyeblossom(sc_state state) {
    return sc_state_is(state, SC_BLOCK_CLOSED_EYEBLOSSOM) ||
           sc_state_is(state, SC_BLOCK_OPEN_EYEBLOSSOM);
}

static double eyeblossom_switches(const sc_change *change) {
    return sc_one_event_if(is_eyeblossom(change->from) && is_eyeblossom(change->to));
}

// A sheep eats once in 1,000 ticks, and a lamb more often. Animals stroll only while a player is
// near, so without one they can reach only the few blocks that `base` stands for. Three bees bring
// honey at most once in 2,400 ticks each. An enderman moves a block about once in 1,000 ticks, and
// a player's few endermen are shared among some 200 chunks.
//
// Eaten grass grows back within a few thousand ticks. Whatever else sheep and endermen do over a
// longer time happens near players, and is judged with their edits.
const sc_chance_rule sc_mob_chances[] = {
    {"sheep graze", sheep_grazes, .mobs = {"minecraft:sheep"}, .unit = SC_IN_STROLLING_TICKS,
     .base = 2, .rate = 1.0 / 1000, .longest = 6000, .reach = 2},
    {"villagers use doors, beds and composters", villager_uses_block,
     .mobs = {"minecraft:villager"}, .unit = SC_IN_GAME_TICKS, .base = 3, .reach = 3},
    {"villagers farm", villager_farms, .mobs = {"minecraft:villager"}, .unit = SC_IN_GAME_TICKS,
     .rate = 1.0 / 100, .reach = 3},
    {"foxes and rabbits eat", animal_eats_crop, .mobs = {"minecraft:fox", "minecraft:rabbit"},
     .unit = SC_IN_GAME_TICKS, .base = 1, .rate = 1.0 / 200, .reach = 3},
    {"hives fill", hive_fills, is_hive, .unit = SC_IN_GAME_TICKS, .rate = 3.0 / 2400},
    {"mobs step on blocks", mob_steps_on_block, .unit = SC_IN_GAME_TICKS, .base = 0.5},
    {"block entities switch", block_entity_switches, can_switch, .unit = SC_IN_GAME_TICKS,
     .base = 1},
    {"eyeblossoms open and close", eyeblossom_switches, is_eyeblossom, .base = 1},
    {"stray sheep graze", stray_sheep_grazes, .unit = SC_IN_INHABITED_TICKS, .rate = 0.02 / 1000,
     .longest = 6000, .is_last_resort = true},
    {"endermen move blocks", enderman_moves_block, .unit = SC_IN_INHABITED_TICKS,
     .rate = 2.0 / 1000 / 200, .longest = 50000, .is_last_resort = true},
    {0}};
