// A TNT minecart explodes at the end of its fuse, or at once if it crashes, falls or is hit by a
// burning arrow. The faster it goes, the larger the explosion may be.
#include "sim/entity/vehicle.h"
#include "sim/explosion/explosion.h"
#include "sim/level/broadcasts.h"
#include "sim/level/damage.h"
#include "sim/level/projectiles.h"

enum { FUSE_TICKS = 80, MAX_SPEED = 5, MIN_FALL = 3 };

bool sc_lights_tnt(sc_level *level, sc_damage_source source) {
    if (source.direct && sc_is_projectile(source.direct))
        return sc_is_on_fire(source.direct);
    return sc_damage_is(level, source, "is_fire") || sc_damage_is(level, source, "is_explosion");
}

void sc_prime_minecart(sc_level *level, sc_entity *cart, const sc_damage_source *source) {
    sc_minecart_state *state = sc_as_minecart(cart);
    if (!level->server->game_rules[SC_RULE_TNT_EXPLODES])
        return;
    state->fuse = FUSE_TICKS;
    if (source && !state->igniter.is_set)
        state->igniter = sc_ref_to(source->attacker);
    if (!cart->is_silent)
        sc_send_broadcast(level, (sc_broadcast){.pos = cart->pos,
                                                .sound = "entity.tnt.primed",
                                                .category = "block",
                                                .volume = 1,
                                                .pitch = 1});
}

// While TNT may not explode, one that was lit only vanishes.
static void explode(sc_level *level, sc_entity *cart, sc_entity *attacker, double speed_squared) {
    const sc_minecart_state *state = sc_as_minecart(cart);
    bool explodes = level->server->game_rules[SC_RULE_TNT_EXPLODES];
    if (explodes || state->fuse >= 0)
        sc_entity_discard(level, cart);
    if (!explodes)
        return;
    double bonus = state->speed_factor * sc_random_double(&cart->random) * 1.5 *
                   sc_min(sqrt(speed_squared), MAX_SPEED);
    sc_explode(level, (sc_explosion){.center = cart->pos,
                                     .radius = (float)(state->power + bonus),
                                     .decay_rule = SC_RULE_TNT_EXPLOSION_DROP_DECAY,
                                     .source = cart,
                                     .damage = sc_explosion_damage(cart, attacker)});
}

static void explode_by_itself(sc_level *level, sc_entity *cart, double speed_squared) {
    explode(level, cart, sc_entity_of_ref(level->server, &sc_as_minecart(cart)->igniter),
            speed_squared);
}

// As in the game, one that crashes just as its fuse ends explodes twice.
void sc_tick_tnt_minecart(sc_level *level, sc_entity *cart) {
    sc_minecart_state *state = sc_as_minecart(cart);
    double speed_squared = sc_vec_horizontal_squared(cart->velocity);
    if (state->fuse > 0)
        state->fuse--;
    else if (state->fuse == 0)
        explode_by_itself(level, cart, speed_squared);
    if (cart->collision.has_horizontal_collision && speed_squared >= 0.01F)
        explode_by_itself(level, cart, speed_squared);
}

void sc_shoot_tnt_minecart(sc_level *level, sc_entity *cart, sc_damage_source source) {
    if (source.direct && source.direct->kind == SC_KIND_ARROW && sc_is_on_fire(source.direct))
        explode(level, cart, source.attacker, sc_vec_length_squared(source.direct->velocity));
}

void sc_drop_tnt_minecart(sc_level *level, sc_entity *cart, double distance) {
    double speed = distance / 10;
    if (distance >= MIN_FALL)
        explode_by_itself(level, cart, speed * speed);
}

void sc_tnt_minecart_fields(const sc_codec *codec, sc_entity *cart) {
    sc_minecart_state *state = sc_as_minecart(cart);
    sc_field_int(codec, "fuse", SC_NBT_INT, &state->fuse);
    sc_field_explosion_power(codec, "explosion_power", SC_TNT_POWER, &state->power);
    sc_field_explosion_power(codec, "explosion_speed_factor", 1, &state->speed_factor);
    if (codec->is_snapshot)
        sc_field_entity_ref(codec, "simctl:igniter", &state->igniter);
}
