#include "sim/level/lighting.h"

#include "sim/level/chunks.h"
#include "sim/level/foreign.h"

static sc_chunk *find_chunk(void *level, sc_chunk_pos pos) {
    const sc_live_chunk *live = sc_loaded_chunk(level, pos);
    return live ? live->chunk : NULL;
}

void sc_level_light_create(sc_level *level) {
    level->light = SC_ARENA_NEW(&level->arena, sc_level_light, 1);
    level->light->engine.find = find_chunk;
    level->light->engine.context = level;
    level->light->engine.has_sky = level->view.dimension.has_sky_light;
    SC_OWN(&level->arena, level->light->unlit);
    SC_OWN(&level->arena, level->light->changes);
}

void sc_level_light_free(sc_level *level) {
    sc_light_engine_clear(&level->light->engine);
}

void sc_update_light(sc_level *level) {
    sc_level_light *light = level->light;
    SC_AUTO sc_positions touched = {0};
    light->engine.touched_stand_ins =
        level->foreign.has_blocks && !light->has_new_stand_ins ? &touched : NULL;
    light->has_new_stand_ins = false;
    sc_light_update(&light->engine, light->changes.items, light->changes.count);
    light->engine.touched_stand_ins = NULL;
    for (size_t i = 0; i < touched.count; i++)
        sc_note_foreign_block(level, touched.items[i], touched.items[i]);
    for (size_t i = 0; i < light->unlit.count; i++)
        sc_light_chunk(&light->engine, light->unlit.items[i]);
    light->changes.count = light->unlit.count = 0;
}

int sc_light_at(sc_level *level, sc_light_kind kind, sc_pos pos) {
    const sc_live_chunk *live = sc_level_chunk(level, sc_chunk_of(pos));
    if ((level->light->changes.count && !level->light->lags) || level->light->unlit.count)
        sc_update_light(level);
    return live ? sc_light_in(live->chunk, kind, pos) : 0;
}

int sc_brightness_at(sc_level *level, sc_pos pos, int darkening) {
    int sky = sc_light_at(level, SC_LIGHT_LAYER_SKY, pos) - darkening,
        blocks = sc_light_at(level, SC_LIGHT_LAYER_BLOCK, pos);
    return MAX(sky, blocks);
}

void sc_forget_relighting(sc_level *level) {
    sc_level_light *light = level->light;
    for (size_t i = 0; i < light->engine.changed.count; i++)
        light->engine.changed.items[i]->relit.end = 0;
    light->engine.changed.count = 0;
}
