#include "worldgen/ladder/spawn_step.h"

#include "sim/light/light_engine.h"
#include "sim/spawning/chunk_spawns.h"

// What the spawn placement's callbacks read.
typedef struct {
    // A level with only the middle chunk. It comes first, so that its view leads to this struct.
    sc_worldgen_level alone;
    const sc_worldgen_level *around; // with the 3 by 3 chunks, for biomes
    const sc_chunk *chunk;
    const sc_spawn_settings *spawn_settings;
} spawn_context;

static int light(const sc_spawn_placement *placement, sc_light_kind kind, sc_pos pos) {
    return sc_light_in(((const spawn_context *)placement->context)->chunk, kind, pos);
}

static const sc_spawn_settings *spawn_settings(const sc_spawn_placement *placement, sc_pos pos) {
    const spawn_context *self = placement->context;
    return &self->spawn_settings[sc_worldgen_biome(self->around, pos)];
}

static int32_t height(const sc_spawn_placement *placement, sc_heightmap_kind kind, sc_pos pos) {
    return sc_worldgen_height(&((const spawn_context *)placement->context)->alone, kind, pos.x,
                              pos.z);
}

static int brightness(sc_view *view, sc_pos pos) {
    const sc_chunk *chunk = ((const spawn_context *)view)->chunk;
    int sky = sc_light_in(chunk, SC_LIGHT_LAYER_SKY, pos),
        block_light = sc_light_in(chunk, SC_LIGHT_LAYER_BLOCK, pos);
    return MAX(sky, block_light);
}

void sc_spawn_original_mobs(const sc_generator *generator, const sc_worldgen_region *region) {
    const sc_worldgen_level *level = &region->level;
    sc_chunk *chunk = level->chunks[SC_WORLDGEN_RADIUS][SC_WORLDGEN_RADIUS];
    sc_random random =
        sc_random_at(&generator->world.region_randoms, chunk->pos.x * 16, 0, chunk->pos.z * 16);
    spawn_context self = {*level, level, chunk, generator->spawn_settings};
    memset((void *)self.alone.chunks, 0, sizeof self.alone.chunks);
    self.alone.chunks[SC_WORLDGEN_RADIUS][SC_WORLDGEN_RADIUS] = chunk;
    self.alone.view.random = &random;
    self.alone.view.brightness = brightness;
    sc_spawn_mobs_for_chunk(&(sc_spawn_placement){.view = &self.alone.view,
                                                  .light = light,
                                                  .spawn_settings = spawn_settings,
                                                  .height = height,
                                                  .context = &self,
                                                  .reason = SC_SPAWN_REASON_CHUNK_GENERATION,
                                                  .seed = generator->seed,
                                                  .sea_level = generator->world.sea_level},
                            chunk);
}
