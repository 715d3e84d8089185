// A lightning bolt flashes a few times. It starts fires, powers lightning rods, takes the oxidation
// off copper, and hurts the entities near it.
#include "sim/entity/lightning_bolt.h"

#include "sim/blocks/fire/fire.h"
#include "sim/blocks/interaction/tools.h"
#include "sim/data/item_classes.h"
#include "sim/entity/base_tick.h"
#include "sim/entity/kinds.h"
#include "sim/level/broadcasts.h"
#include "sim/level/damage.h"
#include "sim/level/game_events.h"
#include "sim/level/reads.h"
#include "sim/level/writes.h"

enum { FIRST_LIFE = 2, REACH = 3, BURN_TICKS = 160, DAMAGE = 5 };

// Returns a random block of the 3 by 3 by 3 around `pos`.
static sc_pos random_pos_around(sc_random *random, sc_pos pos) {
    pos.x += sc_random_below(random, 3) - 1;
    pos.y += sc_random_below(random, 3) - 1;
    pos.z += sc_random_below(random, 3) - 1;
    return pos;
}

// Tries to start a fire where the bolt is, and at `extra` random blocks around that.
static void start_fires(sc_level *level, sc_entity *bolt, int extra) {
    sc_pos struck = sc_pos_at(bolt->pos);
    if (sc_as_lightning_bolt(bolt)->is_harmless)
        return;
    for (int i = 0; i <= extra && sc_fire_may_spread(level, struck); i++) {
        sc_pos pos = i == 0 ? struck : random_pos_around(&bolt->random, struck);
        sc_state fire = sc_fire_for(&level->view, pos);
        if (sc_state_has(sc_get_block(level, pos), SC_IS_AIR) && sc_can_survive(level, pos, fire)) {
            sc_set_block(level, pos, fire, SC_UPDATE_NEIGHBOURS);
            sc_as_lightning_bolt(bolt)->fires++;
        }
    }
}

// Takes one step of a random walk over unwaxed copper, and a stage of oxidation off the block that
// it steps to. Returns false if ten tries found none.
static bool deoxidise_next(sc_level *level, sc_pos *pos) {
    for (int tries = 0; tries < 10; tries++) {
        sc_pos next = random_pos_around(&level->random, *pos);
        sc_state state = sc_get_block(level, next);
        if (sc_state_info(state)->copper_age) {
            *pos = next;
            sc_set_block(level, next, sc_scraped_copper(state), SC_UPDATE_NEIGHBOURS);
            sc_level_event(level, next, NULL, SC_EVENT_SPARKS, -1);
            return true;
        }
    }
    return false;
}

// Copper that is struck loses all its oxidation, unless it is waxed. Then three to five random
// walks, of up to eight steps each, set out from it.
static void deoxidise_copper(sc_level *level, sc_pos struck) {
    sc_state state = sc_get_block(level, struck);
    if (!sc_state_info(state)->copper_age && sc_converted(state, SC_UNWAXED) == SC_AIR)
        return;
    while (sc_state_info(state)->copper_age > 1)
        state = sc_scraped_copper(state);
    sc_set_block(level, struck, state, SC_UPDATE_NEIGHBOURS);
    for (int walks = 3 + sc_random_below(&level->random, 3); walks > 0; walks--) {
        sc_pos pos = struck;
        for (int steps = 1 + sc_random_below(&level->random, 8); steps > 0; steps--)
            if (!deoxidise_next(level, &pos))
                break;
    }
}

// What a bolt does in its first tick.
static void strike(sc_level *level, sc_entity *bolt) {
    sc_pos struck = sc_pos_at(sc_vec_add(bolt->pos, sc_vec_of(0, -1e-6, 0)));
    if (level->server->difficulty >= SC_NORMAL_DIFFICULTY)
        start_fires(level, bolt, 4);
    if (sc_family_of(sc_get_block(level, struck)) == SC_FAMILY_LIGHTNING_ROD)
        sc_power_lightning_rod(level, struck);
    deoxidise_copper(level, struck);
    sc_entity_game_event(bolt, SC_GAME_EVENT_LIGHTNING_STRIKE, bolt);
}

// A bolt sets alight only an entity whose fire ticks it brings to exactly 0, which is a player in
// its last tick of immunity. It is the bolt's fire on the ground that burns the others.
static void hit(sc_level *level, sc_entity *entity) {
    if (++entity->fire_ticks == 0)
        sc_ignite(entity, BURN_TICKS);
    if (entity->live_chunk)
        sc_mark_chunk_dirty(level, entity->live_chunk);
    sc_entity_hurt(level, entity, DAMAGE, sc_damage_of("lightning_bolt"));
}

static void hit_entities(sc_level *level, sc_entity *bolt) {
    sc_box box = sc_box_sweep(sc_box_inflate(bolt->box, REACH), sc_vec_of(0, 2 * REACH, 0));
    SC_EACH_ENTITY (other, level, box) {
        const sc_entity_rules *rules = sc_entity_rules_of(level, other);
        if (other != bolt && sc_is_alive(other) &&
            !(rules->thunder_hit && rules->thunder_hit(level, other, bolt)))
            hit(level, other);
    }
}

static void tick(sc_level *level, sc_entity *bolt) {
    sc_lightning_bolt_state *state = sc_as_lightning_bolt(bolt);
    sc_base_tick(level, bolt);
    if (state->life == FIRST_LIFE)
        strike(level, bolt);
    state->life--;
    // After a flash it ends, or flashes again after a random pause.
    if (state->life < 0 && state->flashes == 0) {
        sc_entity_discard(level, bolt);
    } else if (state->life < 0 && state->life < -sc_random_below(&bolt->random, 10)) {
        state->flashes--;
        state->life = 1;
        state->seed = sc_random_long(&bolt->random);
        start_fires(level, bolt, 0);
    }
    if (state->life >= 0 && !state->is_harmless)
        hit_entities(level, bolt);
}

static void start(sc_entity *bolt) {
    sc_lightning_bolt_state *state = sc_as_lightning_bolt(bolt);
    state->life = FIRST_LIFE;
    state->seed = sc_random_long(&bolt->random);
    state->flashes = 1 + sc_random_below(&bolt->random, 3);
}

static void fields(sc_level *level, const sc_codec *codec, sc_entity *bolt) {
    if (!codec->is_snapshot)
        return;
    sc_lightning_bolt_state *state = sc_as_lightning_bolt(bolt);
    sc_field_int(codec, "simctl:life", SC_NBT_BYTE, &state->life);
    sc_field_int(codec, "simctl:flashes", SC_NBT_BYTE, &state->flashes);
    sc_field_int(codec, "simctl:fires", SC_NBT_INT, &state->fires);
    sc_field_long(codec, "simctl:seed", &state->seed);
    sc_field_flag(codec, "simctl:harmless", &state->is_harmless);
}

const sc_entity_rules sc_lightning_entity_rules = {
    .state_bytes = sizeof(sc_lightning_bolt_state), .start = start, .fields = fields, .tick = tick};
