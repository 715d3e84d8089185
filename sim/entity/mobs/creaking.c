// A creaking. One that a heart has made cannot be harmed, and lasts only as long as the heart. Its
// `timer` counts down after a hit, and `flag` says that it is crumbling.
//
// Unverified: no capture of the game checks this. The evidence is this project's tests alone.
#include "sim/blocks/mobs/creaking_heart.h"
#include "sim/entity/mobs/families.h"
#include "sim/level/projectiles.h"

enum { SWAY_TICKS = 8, TWITCHING_TICKS = 45 };

static bool find_heart(const sc_entity *creaking, sc_pos *heart) {
    return sc_kept_pos(creaking->rest, "home_pos", heart);
}

static bool hurt(sc_level *level, sc_entity *creaking, float damage, sc_damage_source source) {
    sc_pos heart;
    if (!find_heart(creaking, &heart) || sc_damage_is(level, source, "bypasses_invulnerability"))
        return sc_living_hurt(level, creaking, damage, source);
    bool is_by_player = source.attacker && source.attacker->player;
    if (sc_as_mob(creaking)->timer > 0 || !sc_is_alive(creaking) ||
        !(is_by_player ||
          (source.direct && (source.direct->living || sc_is_projectile(source.direct)))))
        return false;
    sc_as_mob(creaking)->timer = SWAY_TICKS;
    sc_entity_game_event(creaking, SC_GAME_EVENT_ENTITY_ACTION, creaking);
    if (sc_is_heart_of(level, heart, creaking)) {
        if (is_by_player)
            sc_creaking_was_hit(level, heart);
        sc_make_sound(creaking, "entity.creaking.sway");
    }
    return true;
}

// Only its heart lets it die while it still has health.
static void die(sc_level *level, sc_entity *creaking, sc_damage_source source) {
    bool is_by_heart = creaking->living->health > 0;
    sc_living_die(level, creaking, source);
    if (!is_by_heart)
        return;
    sc_make_sound(creaking, "entity.creaking.twitch");
    sc_as_mob(creaking)->flag = true;
    sc_set_health(creaking, 0);
}

static void tick_death(sc_level *level, sc_entity *creaking) {
    if (!sc_as_mob(creaking)->flag)
        sc_living_tick_death(level, creaking);
    else if (creaking->living->dead_ticks >= TWITCHING_TICKS)
        sc_tear_down_creaking(level, creaking);
    else
        creaking->living->dead_ticks++;
}

static void check_heart(sc_level *level, sc_entity *creaking) {
    sc_pos heart;
    if (find_heart(creaking, &heart) && !sc_is_heart_of(level, heart, creaking))
        sc_set_health(creaking, 0);
    if (sc_as_mob(creaking)->timer > 0)
        sc_as_mob(creaking)->timer--;
}

const sc_mob_rules sc_creaking_mob = {SC_MONSTER_HOOKS, .living.hurt = hurt, .living.die = die,
                                      .living.tick_death = tick_death, .before_tick = check_heart};
