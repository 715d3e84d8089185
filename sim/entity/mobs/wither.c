// The wither's birth, its immunities and its star. Its flight, its skulls and the blocks that it
// breaks rest on AI.
//
// Unverified: no capture of the game checks this. The evidence is this project's tests alone.
#include "sim/entity/mobs/families.h"
#include "sim/entity/mobs/interaction.h"
#include "sim/level/entity_states.h"

enum { BIRTH_RADIUS = 7, EVENT_BORN = 1023, STAR_AGE = -6000 };

static int32_t birth_ticks(const sc_entity *wither) {
    return sc_to_int(sc_kept_number(wither->rest, "Invul", 0));
}

// It heals while it is being born, and then explodes.
static void think(sc_level *level, sc_entity *wither) {
    int32_t left = birth_ticks(wither);
    if (left == 1) {
        sc_mob_explode(wither, sc_vec_add(wither->pos, sc_vec_of(0, sc_eye_height(wither), 0)),
                       BIRTH_RADIUS);
        if (!wither->is_silent)
            sc_send_broadcast(level, (sc_broadcast){.pos = sc_corner_of(sc_pos_at(wither->pos)),
                                                    .event = EVENT_BORN,
                                                    .is_global = true});
    }
    if (left > 0)
        sc_keep_integer(sc_entity_data(wither), "Invul", SC_NBT_INT, left - 1);
    if (wither->ticks % (left > 0 ? 10 : 20) == 0)
        sc_heal(wither, left > 0 ? 10 : 1);
}

static void slow_down(sc_level *level, sc_entity *wither) {
    sc_scale_velocity(wither, 1, 0.6, 1);
}

// Below half of its health, arrows and wind charges glance off it.
static bool is_immune(sc_level *level, sc_entity *wither, sc_damage_source source) {
    const sc_entity *direct = source.direct, *attacker = source.attacker;
    bool is_shot =
        direct && (sc_entity_type_is_in(direct, "arrows") || direct->type == SC_ENTITY_TRIDENT ||
                   direct->type == SC_ENTITY_WIND_CHARGE);
    return sc_damage_is(level, source, "wither_immune_to") ||
           (birth_ticks(wither) > 0 && !sc_damage_is(level, source, "bypasses_invulnerability")) ||
           (is_shot && wither->living->health <= sc_max_health(wither) / 2) ||
           (attacker && (attacker->type == SC_ENTITY_WITHER ||
                         sc_entity_type_is_in(attacker, "wither_friends")));
}

static bool can_be_affected(const sc_entity *wither, sc_effect effect, bool usual) {
    return false;
}

static void drop_star(sc_level *level, sc_entity *wither, sc_damage_source source) {
    sc_as_item(sc_drop_from(wither, sc_stack_of(SC_ITEM_NETHER_STAR, 1), 0))->age = STAR_AGE;
}

const sc_mob_rules sc_wither_mob = {SC_MONSTER_HOOKS,
                                    .living.think = think,
                                    .living.is_immune = is_immune,
                                    .living.can_be_affected = can_be_affected,
                                    .living.drop_custom_loot = drop_star,
                                    .before_step = slow_down};
