// Unverified: no capture of the game has a table that reads an environment attribute.
#include "sim/loot/environment.h"

#include "sim/level/sky.h"

float sc_environment_value(const sc_loot_context *context, const cJSON *object) {
    enum { SKY_LIGHT, SUN, SLIMES, EYEBLOSSOM, EVAPORATES, LAVA, ANCHOR, PIGLINS, BURNOUT };
    static const char *const names[] = {"gameplay/sky_light_level",
                                        "visual/sun_angle",
                                        "gameplay/surface_slime_spawn_chance",
                                        "gameplay/eyeblossom_open",
                                        "gameplay/water_evaporates",
                                        "gameplay/fast_lava",
                                        "gameplay/respawn_anchor_works",
                                        "gameplay/nether_portal_spawns_piglin",
                                        "gameplay/increased_fire_burnout"};
    sc_level *level = context->level;
    const sc_dimension_type *type = &level->view.dimension;
    int64_t time = level->server->day_clock.ticks;
    switch (sc_loot_read_kind(context, object, "attribute", names, G_N_ELEMENTS(names))) {
    case SKY_LIGHT: return sc_sky_light_level(level);
    case SUN: return sc_timeline_track_at(&level->days->sun_angle, time, 0);
    case SLIMES: return sc_timeline_track_at(&level->days->slime_chance, time, 0);
    case EYEBLOSSOM: return sc_timeline_track_at(&level->days->eyeblossom_open, time, -1);
    case EVAPORATES: return type->water_evaporates;
    case LAVA: return type->fast_lava;
    case ANCHOR: return type->anchors_work;
    case PIGLINS: return type->portals_spawn_piglins;
    case BURNOUT: return sc_climate_at(level, sc_pos_at(context->at->origin)).is_humid;
    default: return 0;
    }
}
