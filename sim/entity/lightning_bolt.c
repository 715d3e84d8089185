// A bolt flashes a few times. It starts fires, powers rods, scours copper and burns what is near.
#include "sim/entity/lightning_bolt.h"
#include "sim/blocks/fire/fire.h"
#include "sim/blocks/interaction/tools.h"
#include "sim/entity/kinds.h"

enum { FIRST_LIFE = 2, REACH = 3, BURN_TICKS = 160, DAMAGE = 5 };

static sc_pos near(sc_random *random, sc_pos pos) {
    pos.x += sc_random_below(random, 3) - 1;
    pos.y += sc_random_below(random, 3) - 1;
    pos.z += sc_random_below(random, 3) - 1;
    return pos;
}

static void start_fires(sc_level *level, const sc_entity *bolt, int extra) {
    sc_pos struck = sc_pos_at(bolt->pos);
    for (int i = 0; i <= extra && !sc_as_lightning_bolt(bolt)->is_harmless &&
                    sc_fire_may_spread(level, struck);
         i++) {
        sc_pos pos = i == 0 ? struck : near(&level->entity_random, struck);
        sc_state fire = sc_fire_for(&level->view, pos);
        if (sc_state_has(sc_get_block(level, pos), SC_IS_AIR) && sc_can_survive(level, pos, fire))
            sc_set_block(level, pos, fire, SC_TELL_NEIGHBOURS);
    }
}

// One step of a walk over the copper around. False if it found none.
static bool scour_next(sc_level *level, sc_pos *pos) {
    for (int tries = 0; tries < 10; tries++) {
        sc_pos next = near(&level->random, *pos);
        sc_state state = sc_get_block(level, next);
        if (sc_state_info(state)->copper_age) {
            sc_set_block(level, *pos = next, sc_scraped(state), SC_TELL_NEIGHBOURS);
            return true;
        }
    }
    return false;
}

static void scour(sc_level *level, sc_pos struck) {
    sc_state state = sc_get_block(level, struck);
    if (!sc_state_info(state)->copper_age &&
        !g_str_has_prefix(sc_state_info(state)->name, "waxed_"))
        return;
    while (sc_state_info(state)->copper_age > 1)
        state = sc_scraped(state);
    sc_set_block(level, struck, state, SC_TELL_NEIGHBOURS);
    for (int walks = 3 + sc_random_below(&level->random, 3); walks > 0; walks--) {
        sc_pos pos = struck;
        for (int steps = 1 + sc_random_below(&level->random, 8); steps > 0;)
            steps = scour_next(level, &pos) ? steps - 1 : 0;
    }
}

static void land(sc_level *level, sc_entity *bolt) {
    sc_pos struck = sc_pos_at(sc_vec_add(bolt->pos, sc_vec_of(0, -1e-6, 0)));
    sc_as_lightning_bolt(bolt)->flashes = 1 + sc_random_below(&level->entity_random, 3);
    if (level->server->difficulty >= SC_NORMAL_DIFFICULTY)
        start_fires(level, bolt, 4);
    if (sc_family_of(sc_get_block(level, struck)) == SC_FAMILY_LIGHTNING_ROD)
        sc_power_rod(level, struck);
    scour(level, struck);
}

static void burn_those_near(sc_level *level, const sc_entity *bolt) {
    sc_box box = sc_box_sweep(sc_box_inflate(bolt->box, REACH), sc_vec_of(0, 2 * REACH, 0));
    SC_EACH_ENTITY (other, level, box) {
        if (sc_entity_is_ghostly(other) || other->kind == SC_KIND_STILL)
            continue;
        other->fire_ticks = other->fire_ticks > 0 ? other->fire_ticks + 1 : BURN_TICKS;
        sc_entity_set_pos(level, other, other->pos);
        sc_entity_hurt(level, other, DAMAGE, SC_DAMAGE_CONTACT);
    }
}

static void tick(sc_level *level, sc_entity *bolt) {
    if (sc_as_lightning_bolt(bolt)->life == FIRST_LIFE)
        land(level, bolt);
    if (--sc_as_lightning_bolt(bolt)->life < 0 && sc_as_lightning_bolt(bolt)->flashes == 0) {
        sc_entity_discard(level, bolt);
    } else if (sc_as_lightning_bolt(bolt)->life < 0 &&
               sc_as_lightning_bolt(bolt)->life < -sc_random_below(&level->entity_random, 10)) {
        sc_as_lightning_bolt(bolt)->flashes--;
        sc_as_lightning_bolt(bolt)->life = 1;
        start_fires(level, bolt, 0);
    }
    if (sc_as_lightning_bolt(bolt)->life >= 0 && !sc_as_lightning_bolt(bolt)->is_harmless)
        burn_those_near(level, bolt);
}

static void start(sc_entity *bolt) {
    sc_as_lightning_bolt(bolt)->life = FIRST_LIFE;
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *bolt) {
    if (!codec->is_snapshot)
        return;
    sc_field_int(codec, "simctl:life", SC_NBT_BYTE, &sc_as_lightning_bolt(bolt)->life);
    sc_field_int(codec, "simctl:flashes", SC_NBT_BYTE, &sc_as_lightning_bolt(bolt)->flashes);
    sc_field_flag(codec, "simctl:harmless", &sc_as_lightning_bolt(bolt)->is_harmless);
}

const sc_entity_rules sc_lightning_entity_rules = {
    .state_bytes = sizeof(sc_lightning_bolt_state), .start = start, .fields = fields, .tick = tick};
