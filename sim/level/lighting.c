#include "sim/level/lighting.h"

static sc_chunk *find(void *level, sc_chunk_pos pos) {
    const sc_live_chunk *live = sc_loaded_chunk(level, pos);
    return live ? live->chunk : NULL;
}

void sc_level_light_create(sc_level *level) {
    level->light = SC_ARENA_NEW(&level->arena, sc_level_light, 1);
    level->light->engine.find = find;
    level->light->engine.context = level;
    level->light->engine.has_sky = level->view.dimension.has_sky_light;
    SC_OWN(&level->arena, level->light->unlit);
    SC_OWN(&level->arena, level->light->changes);
}

void sc_level_light_free(sc_level *level) {
    sc_light_engine_clear(&level->light->engine);
}

void sc_settle_light(sc_level *level) {
    sc_light_update(&level->light->engine, level->light->changes.items,
                    level->light->changes.count);
    for (size_t i = 0; i < level->light->unlit.count; i++)
        sc_light_chunk(&level->light->engine, level->light->unlit.items[i]);
    level->light->changes.count = level->light->unlit.count = 0;
}

int sc_light_at(sc_level *level, sc_light_kind kind, sc_pos pos) {
    const sc_live_chunk *live = sc_level_chunk(level, sc_chunk_of(pos));
    if (level->light->changes.count || level->light->unlit.count)
        sc_settle_light(level);
    return live ? sc_light_in(live->chunk, kind, pos) : 0;
}

int sc_brightness_at(sc_level *level, sc_pos pos, int darkening) {
    int sky = sc_light_at(level, SC_LIGHT_OF_SKY, pos) - darkening,
        blocks = sc_light_at(level, SC_LIGHT_OF_BLOCKS, pos);
    return MAX(sky, blocks);
}

void sc_forget_relighting(sc_level *level) {
    for (size_t i = 0; i < level->light->engine.changed.count; i++)
        level->light->engine.changed.items[i]->relit.end = 0;
    level->light->engine.changed.count = 0;
}
