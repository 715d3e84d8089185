// Power, fire, a burning projectile or an explosion primes a TNT block.
#include "sim/blocks/redstone/tnt.h"

#include "sim/base/rounded_sine.h"
#include "sim/explosion/explosion.h"

sc_entity *sc_spawn_primed_tnt(sc_level *level, sc_pos pos, const sc_entity *igniter) {
    sc_entity *tnt = sc_entity_spawn(level, SC_ENTITY_TNT, sc_bottom_centre_of(pos));
    sc_as_primed_tnt(tnt)->owner = sc_ref_to(igniter && igniter->living ? igniter : NULL);
    double angle = sc_random_double(&level->random) * (2 * SC_PI_FLOAT);
    sc_sin_cos way = sc_rounded_sin_cos(angle);
    tnt->velocity = sc_vec_of(-way.sine * 0.02, 0.2F, -way.cosine * 0.02);
    tnt->is_random = true;
    return tnt;
}

bool sc_prime_tnt_by(sc_level *level, sc_pos pos, const sc_entity *igniter) {
    if (!level->server->game_rules[SC_RULE_TNT_EXPLODES])
        return false;
    sc_entity *tnt = sc_spawn_primed_tnt(level, pos, igniter);
    sc_send_broadcast(level, (sc_broadcast){.pos = tnt->pos,
                                            .sound = "entity.tnt.primed",
                                            .category = "block",
                                            .volume = 1,
                                            .pitch = 1});
    sc_block_game_event(level, SC_GAME_EVENT_PRIME_FUSE, pos, igniter, SC_AIR);
    return true;
}

static void neighbour_changed(sc_level *level, sc_pos pos, sc_state state, sc_block source) {
    if (sc_is_powered(level, pos) && sc_prime_tnt(level, pos))
        sc_remove_block(level, pos);
}

static void on_place(sc_level *level, sc_pos pos, sc_state state, sc_state old) {
    if (!sc_same_block(state, old))
        neighbour_changed(level, pos, state, SC_BLOCK_AIR);
}

static void projectile_hit(sc_level *level, sc_pos pos, sc_state state, sc_direction face,
                           const sc_entity *projectile) {
    if (sc_is_on_fire(projectile) && sc_projectile_may_interact(level, projectile) &&
        sc_prime_tnt_by(level, pos, sc_projectile_owner(projectile)))
        sc_remove_block(level, pos);
}

static void player_will_destroy(sc_level *level, const sc_click *click, sc_state state) {
    if (!sc_is_creative(click) && sc_state_test(state, SC_PROPERTY_UNSTABLE))
        sc_prime_tnt(level, click->pos);
}

// A lighter is not used up if TNT may not explode.
static sc_use_result use_item_on(sc_level *level, const sc_click *click, sc_state state) {
    sc_item held = sc_held_stack(click)->item;
    if (held != SC_ITEM_FLINT_AND_STEEL && held != SC_ITEM_FIRE_CHARGE)
        return SC_USE_TRY_EMPTY_HAND;
    if (!sc_prime_tnt_by(level, click->pos, click->player))
        return SC_USE_PASS;
    sc_set_block(level, click->pos, SC_AIR, SC_UPDATE_NEIGHBOURS);
    if (held == SC_ITEM_FLINT_AND_STEEL)
        sc_wear_held(level, click, 1);
    else
        sc_use_up_held(click);
    return SC_USE_DONE;
}

// TNT that an explosion primes has a short fuse, of 10 to 29 ticks.
static void exploded(sc_level *level, sc_pos pos, const sc_explosion *explosion) {
    if (!level->server->game_rules[SC_RULE_TNT_EXPLODES])
        return;
    sc_entity *tnt = sc_spawn_primed_tnt(level, pos, sc_explosion_culprit(explosion));
    sc_as_primed_tnt(tnt)->fuse = 10 + sc_random_below(&level->random, 20);
}

const sc_block_rules sc_tnt_rules = {.on_place = on_place,
                                     .neighbour_changed = neighbour_changed,
                                     .use_item_on = use_item_on,
                                     .player_will_destroy = player_will_destroy,
                                     .on_projectile_hit = projectile_hit,
                                     .was_exploded = exploded};
