// The predicates that only one sort of entity can pass. They read what the entity would save.
//
// Unverified: no capture of the game checks those of players, hooks, bolts and captains.
#include "sim/data/identifier.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/living/equipment.h"
#include "sim/level/player_state.h"
#include "sim/level/projectiles.h"
#include "sim/loot/holders.h"
#include "sim/loot/predicates/predicates.h"

static double saved_number(const sc_loot_context *context, sc_entity *entity, const char *key) {
    const sc_nbt *number = sc_nbt_child(sc_loot_entity_nbt(context, entity), key);
    return sc_nbt_is_number(number) ? sc_nbt_number(number) : 0;
}

// The size is one more than the saved one.
static bool cube_matches(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    bool is_cube = entity->type == SC_ENTITY_SLIME || entity->type == SC_ENTITY_MAGMA_CUBE ||
                   entity->type == SC_ENTITY_SULFUR_CUBE;
    return sc_has_only(context, test, "type size") && is_cube &&
           sc_bounds_match(context, test, "size", saved_number(context, entity, "Size") + 1);
}

static bool sheep_matches(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    return sc_has_only(context, test, "type sheared") && entity->type == SC_ENTITY_SHEEP &&
           sc_flag_matches(context, test, "sheared", saved_number(context, entity, "Sheared") != 0);
}

static bool wears_ominous_banner(const sc_loot_context *context, const sc_entity *raider) {
    sc_stack head = *sc_equipment(raider, SC_HEAD);
    const char *name =
        sc_nbt_text(sc_stack_component(context->pool, head, "item_name"), "translate", "");
    return head.item == SC_ITEM_WHITE_BANNER && g_str_equal(name, "block.minecraft.ominous_banner");
}

// simctl has no raids. A flag that is left out must be false.
static bool raider_matches(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    if (!sc_has_only(context, test, "type has_raid is_captain") || !entity->living ||
        !sc_entity_type_is_in(entity, "raiders"))
        return false;
    bool is_captain =
        wears_ominous_banner(context, entity) && saved_number(context, entity, "PatrolLeader") != 0;
    return !sc_doc_flag(&context->doc, test, "has_raid") &&
           sc_doc_flag(&context->doc, test, "is_captain") == is_captain;
}

static bool hook_matches(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    return sc_has_only(context, test, "type in_open_water") &&
           (!sc_json_get(test, "in_open_water") ||
            (entity->type == SC_ENTITY_FISHING_BOBBER &&
             sc_flag_matches(context, test, "in_open_water",
                             sc_as_bobber(entity)->is_in_open_water)));
}

// A bolt keeps no list of what it has struck, so a test of that is unsupported.
static bool lightning_matches(const sc_loot_context *context, const cJSON *test,
                              sc_entity *entity) {
    if (entity->type != SC_ENTITY_LIGHTNING_BOLT ||
        !sc_has_only(context, test, "type blocks_set_on_fire"))
        return false;
    const sc_nbt *snapshot = sc_entity_save(entity->level, entity, context->arena, true);
    return sc_bounds_match(context, test, "blocks_set_on_fire",
                           (double)sc_nbt_integer(snapshot, "simctl:fires", 0));
}

static bool input_matches(const sc_loot_context *context, const cJSON *test, uint32_t keys) {
    // These are in the order of the SC_KEY_ bits.
    static const char *const names[] = {"forward", "backward", "left",  "right",
                                        "jump",    "sneak",    "sprint"};
    for (size_t key = 0; key < G_N_ELEMENTS(names); key++)
        if (!sc_flag_matches(context, test, names[key], (keys >> key & 1) != 0))
            return false;
    return true;
}

// simctl keeps no advancements, statistics or recipe book, so a test of those is unsupported.
static bool player_matches(const sc_loot_context *context, const cJSON *test, sc_entity *entity) {
    static const char *const modes[] = {[SC_CREATIVE] = "creative",
                                        [SC_SURVIVAL] = "survival",
                                        [SC_ADVENTURE] = "adventure",
                                        [SC_SPECTATOR] = "spectator"};
    const cJSON *food = sc_json_get(test, "food");
    return entity->player && sc_has_only(context, test, "type gamemode level food input") &&
           sc_set_has(context, "game_mode", sc_json_get(test, "gamemode"),
                      modes[entity->player->inventory.game_mode]) &&
           input_matches(context, sc_json_get(test, "input"), entity->player->keys) &&
           (!sc_json_get(test, "level") ||
            sc_bounds_match(context, test, "level", entity->player->experience.level)) &&
           (!food ||
            (sc_bounds_match(context, food, "level", entity->player->food.level) &&
             sc_bounds_match(context, food, "saturation", entity->player->food.saturation)));
}

bool sc_entity_sort_matches(const sc_loot_context *context, const char *sort,
                            const cJSON *predicate, sc_entity *entity) {
    enum { SLIME, CUBE, SHEEP, RAIDER, HOOK, LIGHTNING, PLAYER };
    static const char *const sorts[] = {"slime",        "cube_mob",  "sheep", "raider",
                                        "fishing_hook", "lightning", "player"};
    switch (sc_find_name(sort, sorts, G_N_ELEMENTS(sorts))) {
    case SLIME:
    case CUBE: return cube_matches(context, predicate, entity);
    case SHEEP: return sheep_matches(context, predicate, entity);
    case RAIDER: return raider_matches(context, predicate, entity);
    case HOOK: return hook_matches(context, predicate, entity);
    case LIGHTNING: return lightning_matches(context, predicate, entity);
    case PLAYER: return player_matches(context, predicate, entity);
    default: return sc_doc_fail(&context->doc, predicate, "unknown sort of entity \"%s\"", sort);
    }
}
