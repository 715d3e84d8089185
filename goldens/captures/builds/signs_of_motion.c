// Decides from a build's file alone whether it was saved at rest.
#include "goldens/captures/builds/saved_build.h"
#include "sim/data/identifier.h"
#include "sim/data/items.h"

// Fields of block entities that count down, or up, only while something is going on.
static const struct {
    const char *key, *meaning;
} timers[] = {
    {"TransferCooldown", "has just moved an item"}, {"lit_time_remaining", "is burning"},
    {"cooking_time_spent", "is cooking"},           {"BrewTime", "is brewing"},
    {"crafting_ticks_remaining", "is crafting"},    {"ticks_since_song_started", "is playing"},
};

static const char *motion_of_block(const sc_build_block *block) {
    if (sc_state_is(block->state, SC_BLOCK_MOVING_PISTON))
        return "is moving";
    if (sc_state_is(block->state, SC_BLOCK_DAYLIGHT_DETECTOR))
        return "follows the time of day";
    for (size_t i = 0; i < G_N_ELEMENTS(timers) && block->data; i++)
        if (sc_nbt_integer(block->data, timers[i].key, 0) > 0)
            return timers[i].meaning;
    return NULL;
}

// Gravity gives an entity that stands on a block some downward motion, so only the rest counts.
static bool stays_still(const sc_nbt *entity) {
    int type = sc_entity_type_find(sc_nbt_text(entity, "id", ""));
    sc_vec motion = {0};
    sc_nbt_numbers(sc_nbt_child(entity, "Motion"), motion.at, 3);
    if (type < 0 || sc_nbt_children(sc_nbt_child(entity, "Passengers")))
        return false;
    sc_entity_kind kind = sc_entity_types[type].kind;
    if (kind == SC_KIND_MINECART || kind == SC_KIND_BOAT || type == SC_ENTITY_ARMOR_STAND)
        return motion.x == 0 && motion.z == 0;
    return kind == SC_KIND_END_CRYSTAL || (kind >= SC_KIND_STILL && kind <= SC_KIND_CUSHION);
}

static const char *describe(sc_case *judged, const char *name, sc_pos pos, const char *what) {
    return sc_case_text(judged, "the %s at (%d, %d, %d) %s", name, pos.x, pos.y, pos.z, what);
}

const char *sc_sign_of_motion(const sc_build *build, sc_case *judged) {
    for (int kind = 0; kind < SC_TICK_KINDS; kind++)
        for (size_t i = 0; i < build->ticks[kind].count; i++)
            if (build->ticks[kind].items[i].delay_ticks <= SC_REST_TICKS)
                return describe(judged, "block", build->ticks[kind].items[i].pos,
                                "has a pending tick");
    for (size_t i = 0; i < build->blocks.count; i++) {
        const sc_build_block *block = &build->blocks.items[i];
        const char *motion = motion_of_block(block);
        if (motion)
            return describe(judged, sc_state_info(block->state)->name, block->pos, motion);
    }
    for (size_t i = 0; i < build->entities.count; i++) {
        sc_build_entity entity = build->entities.items[i];
        if (!stays_still(entity.data))
            return describe(judged, sc_short_name(sc_nbt_text(entity.data, "id", "")),
                            sc_pos_at(entity.pos), "can move");
    }
    return NULL;
}
