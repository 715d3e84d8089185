// A brush makes a stroke on the block in view every half second, for as long as it is held there.
//
// Unverified: a recording checks what a stroke does, but none checks when a held brush makes one.
#include "sim/blocks/terrain/brushable.h"
#include "sim/entity/player/item_uses.h"
#include "sim/level/living/attributes.h"

enum { USE_TICKS = 200, STROKE_TICKS = 10, FIRST_STROKE_TICK = 5 };

// Unlike a click, a brush passes through what has no collision shape.
static sc_sight aim(sc_entity *entity, const sc_click *click) {
    sc_vec eye = sc_eye_of(entity);
    sc_vec way = sc_vec_scale(sc_view_vector(entity->yaw, entity->pitch),
                              sc_attribute_value(entity, SC_ATTRIBUTE_BLOCK_INTERACTION_RANGE));
    sc_block_hit hit =
        sc_clip(entity->level, (sc_ray){eye, sc_vec_add(eye, way), .entity = entity});
    sc_sight sight = {.is_on_block = hit.is_hit, .click = *click};
    sight.click.pos = hit.pos;
    sight.click.face = hit.face;
    sc_aim_at_entities(entity, sc_vec_subtract(hit.point, eye), &sight);
    return sight;
}

void sc_start_brushing(const sc_click *click) {
    if (aim(click->player, click).is_on_block)
        sc_start_using(click->player, click, USE_TICKS);
}

// The server draws the speed of each speck of dust, though only a client shows it.
static void raise_dust(sc_random *random, sc_state state) {
    if (sc_state_is(state, SC_BLOCK_BARRIER) || sc_state_is(state, SC_BLOCK_MOVING_PISTON))
        return;
    for (int32_t draws = 2 * sc_random_inclusive(random, 7, 11); draws > 0; draws--)
        sc_random_double(random);
}

static const char *sound_on(sc_state state) {
    if (sc_state_is(state, SC_BLOCK_SUSPICIOUS_SAND))
        return "item.brush.brushing.sand";
    return sc_is_brushable(state) ? "item.brush.brushing.gravel" : "item.brush.brushing.generic";
}

static void make_stroke(sc_entity *entity, const sc_click *click) {
    sc_level *level = entity->level;
    sc_state state = sc_get_block(level, click->pos);
    raise_dust(&level->random, state);
    sc_plain_sound(level, sc_centre_of(click->pos), entity, sound_on(state), "block");
    if (sc_brush_block(level, click->pos, click->face, entity, *sc_held_stack(click)))
        sc_wear_held(level, click, 1);
}

static void tick(sc_entity *entity, const sc_click *click) {
    sc_sight sight = aim(entity, click);
    if (!sight.is_on_block)
        sc_release_item(entity);
    else if (sc_ticks_of_use(entity) % STROKE_TICKS == FIRST_STROKE_TICK - 1)
        make_stroke(entity, &sight.click);
}

// On nothing, it has the use that every item has.
static bool start(sc_entity *entity, const sc_click *click) {
    return sc_component_use.start(entity, click);
}

const sc_use_rules sc_brush_use = {.start = start, .tick = tick};
