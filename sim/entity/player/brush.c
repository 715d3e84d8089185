// A brush makes a stroke in every tenth tick, for as long as the player keeps looking at a block.
//
// Unverified: no capture of the game checks this. The evidence is this project's tests alone.
#include "sim/blocks/interaction/item_use.h"
#include "sim/blocks/terrain/brushable.h"
#include "sim/entity/player/item_uses.h"

enum { USE_TICKS = 200, STROKE_TICKS = 10, FEWEST_PARTICLES = 7, MOST_PARTICLES = 11 };

void sc_start_brushing(const sc_click *click) {
    if (sc_look_at_block(click->player->level, click, SC_CLIP_NO_FLUID).is_hit)
        sc_start_using(click->player, click, USE_TICKS);
}

static const char *sound_of(sc_state state) {
    if (sc_state_is(state, SC_BLOCK_SUSPICIOUS_SAND))
        return "item.brush.brushing.sand";
    return sc_state_is(state, SC_BLOCK_SUSPICIOUS_GRAVEL) ? "item.brush.brushing.gravel"
                                                          : "item.brush.brushing.generic";
}

static void tick(sc_entity *entity, const sc_click *click) {
    sc_level *level = entity->level;
    sc_block_hit hit = sc_look_at_block(level, click, SC_CLIP_NO_FLUID);
    if (!hit.is_hit) {
        sc_stop_using(entity);
        return;
    }
    if (sc_wrap_add32(sc_ticks_of_use(entity), 1) % STROKE_TICKS != STROKE_TICKS / 2)
        return;
    // Each particle of dust has a random speed along x and z.
    sc_state state = sc_get_block(level, hit.pos);
    if (!sc_state_is(state, SC_BLOCK_BARRIER) && !sc_state_is(state, SC_BLOCK_STRUCTURE_VOID))
        for (int32_t i = 2 * sc_random_inclusive(&level->random, FEWEST_PARTICLES, MOST_PARTICLES);
             i > 0; i--)
            sc_random_double(&level->random);
    sc_block_sound(level, hit.pos, entity, sound_of(state), 1, 1);
    if (sc_is_brushable(state) &&
        sc_brush_block(level, hit.pos, hit.face, entity, *sc_held_stack(click)))
        sc_wear_held(level, click, 1);
}

// It starts only from a click on a block.
static bool start(sc_entity *entity, const sc_click *click) {
    return sc_component_use.start(entity, click);
}

const sc_use_rules sc_brush_use = {.start = start, .tick = tick};
