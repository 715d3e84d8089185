// The view is the first member of its level, so each hook gets the level by a cast.
#include "sim/level/level_view.h"

#include "sim/level/block_entities.h"
#include "sim/level/lighting.h"
#include "sim/level/queues.h"
#include "sim/level/reads.h"
#include "sim/level/signals.h"

static sc_state view_get(sc_view *view, sc_pos pos) {
    return sc_get_block((sc_level *)view, pos);
}

static void view_schedule(sc_view *view, sc_tick_kind kind, sc_pos pos, uint16_t type,
                          int32_t delay_ticks) {
    sc_schedule_tick((sc_level *)view, kind, pos, type, delay_ticks, 0);
}

static bool view_has_tick(sc_view *view, sc_pos pos, sc_state state) {
    return sc_has_tick((sc_level *)view, pos, state);
}

static int view_brightness(sc_view *view, sc_pos pos) {
    return sc_brightness_at((sc_level *)view, pos, 0);
}

static int view_signal(sc_view *view, sc_pos pos, sc_direction side) {
    return sc_strong_signal((sc_level *)view, pos, view_get(view, pos), side);
}

// Returns a state whose faces give the support that a moving block's collision shape gives.
static sc_state view_moving_support(sc_view *view, sc_pos pos) {
    const sc_block_entity *entity = sc_find_block_entity((sc_level *)view, pos);
    if (!entity || sc_family_of(entity->state) != SC_FAMILY_MOVING_PISTON)
        return SC_AIR;
    const sc_moving_block *moving = &entity->moving;
    // Leaves give no support at rest, but their collision shape is a full cube, as glass is.
    if (moving->progress >= 1)
        return sc_family_of(moving->block) == SC_FAMILY_LEAVES ? sc_default_state(SC_BLOCK_GLASS)
                                                               : moving->block;
    // The base of a retracting piston stays where it is.
    if (moving->is_piston_part)
        return moving->is_extending ? SC_AIR
                                    : sc_state_with_flag(moving->block, SC_PROPERTY_EXTENDED, true);
    if (!(moving->progress > 0 && sc_state_has(moving->block, SC_IS_FULL_CUBE)))
        return SC_AIR;
    // Half way, a full cube fills only the face that it enters by, as an extended piston's base
    // fills only its back.
    sc_state base =
        sc_state_with_flag(sc_default_state(SC_BLOCK_PISTON), SC_PROPERTY_EXTENDED, true);
    return sc_state_facing(base,
                           moving->is_extending ? moving->facing : sc_opposite(moving->facing));
}

static void view_unsupported(sc_view *view, sc_pos pos, const char *what) {
    sc_note_unsupported((sc_level *)view, pos, "%s", what);
}

void sc_level_view_init(sc_level *level, const sc_level_options *options) {
    level->view = (sc_view){.get = view_get,
                            .schedule = view_schedule,
                            .has_tick = view_has_tick,
                            .strong_signal = view_signal,
                            .moving_support = view_moving_support,
                            .brightness = view_brightness,
                            .unsupported = view_unsupported,
                            .random = &level->random,
                            .tags = options->tags,
                            .dimension = options->type};
}

sc_level *sc_level_of_view(sc_view *view) {
    return view->get == view_get ? (sc_level *)view : NULL;
}
