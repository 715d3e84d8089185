#include "sim/blocks/redstone/tnt.h"

bool sc_prime_tnt(sc_level *level, sc_pos pos) {
    if (!level->server->game_rules[SC_RULE_TNT_EXPLODES])
        return false;
    sc_entity *tnt = sc_entity_spawn(level, SC_ENTITY_TNT, sc_floor_of(pos));
    double angle = sc_random_double(&level->random) * (2 * SC_PI_FLOAT);
    tnt->velocity =
        sc_vec_of(-sc_fine_sin(angle) * 0.02, 0.2F, -sc_fine_sin(angle + M_PI_2) * 0.02);
    tnt->is_random = true;
    return true;
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    if (sc_is_powered(level, pos) && sc_prime_tnt(level, pos))
        sc_remove_block(level, pos);
}

static void placed(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old))
        neighbour_changed(level, pos, state, SC_BLOCK_AIR);
}

static void shot(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                 const sc_entity *missile) {
    if (missile->kind == SC_KIND_FIREBALL && missile->type != SC_ENTITY_DRAGON_FIREBALL &&
        sc_prime_tnt(level, pos))
        sc_remove_block(level, pos);
}

// TNT that a blast sets off has a short fuse.
static void blasted(sc_level *level, sc_pos pos, sc_state old) {
    if (sc_prime_tnt(level, pos))
        sc_as_primed_tnt(level->entities->all.items[level->entities->all.count - 1])->fuse =
            10 + sc_random_below(&level->random, 20);
}

const sc_block_rules sc_tnt_rules = {
    .placed = placed, .neighbour_changed = neighbour_changed, .shot = shot, .blasted = blasted};
