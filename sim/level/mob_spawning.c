#include "sim/level/mob_spawning.h"

#include "sim/data/nbt_edit.h"
#include "sim/level/entities.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/lighting.h"
#include "sim/level/sky.h"

// A baby grows up in 20 minutes.
enum { NEWBORN_AGE = -24000 };

static int light(const sc_spawn_placement *placement, sc_light_kind kind, sc_pos pos) {
    return sc_light_at(placement->context, kind, pos);
}

static const sc_spawn_settings *spawn_settings(const sc_spawn_placement *placement, sc_pos pos) {
    return sc_climate_at(placement->context, pos).spawn_settings;
}

static int32_t height(const sc_spawn_placement *placement, sc_heightmap_kind kind, sc_pos pos) {
    return sc_height_at(placement->context, kind, pos);
}

sc_spawn_placement sc_level_spawn_placement(sc_level *level, sc_spawn_reason reason) {
    const sc_server *server = level->server;
    return (sc_spawn_placement){
        .view = &level->view,
        .light = light,
        .spawn_settings = spawn_settings,
        .height = height,
        .context = level,
        .reason = reason,
        .seed = server->seed,
        .sea_level = level->sea_level,
        .sky_darkening = sc_sky_darkening(level),
        .is_peaceful = server->difficulty == SC_PEACEFUL,
        .is_thundering = sc_is_thundering(level),
        .slime_chance = sc_timeline_track_at(&level->days->slime_chance, server->day_time, 0)};
}

bool sc_has_room_for_a_mob(sc_level *level, sc_box box) {
    SC_EACH_ENTITY (other, level, box) {
        if (sc_blocks_building(other))
            return false;
    }
    return sc_is_free_of_blocks(&level->view, box);
}

sc_entity *sc_spawn_mob(sc_level *level, sc_entity_type type, sc_vec at) {
    sc_entity *mob = sc_entity_spawn(level, type, at);
    mob->yaw = mob->old_yaw = sc_random_float(&level->random) * 360;
    return mob;
}

void sc_spawn_baby(sc_level *level, sc_entity_type type, sc_vec at) {
    sc_arena arena = {0};
    sc_nbt *data = sc_nbt_new(&arena, SC_NBT_COMPOUND);
    sc_nbt_set(data, "id", sc_nbt_new_id(&arena, sc_entity_types[type].name));
    sc_nbt_set(data, "Age", sc_nbt_new_integer(&arena, SC_NBT_INT, NEWBORN_AGE));
    sc_entity_load(level, data, &(sc_entity_load_options){.pos = &at});
    sc_arena_free(&arena);
}
