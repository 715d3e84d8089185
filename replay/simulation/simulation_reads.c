// The functions of simctl/simulation.h that read a simulation. None of them may load a chunk or
// open a level, since either would change what happens later.
#include "replay/recording/probes.h"
#include "sim/data/identifier.h"
#include "sim/data/nbt_json.h"
#include "sim/level/block_entities.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/lighting.h"
#include "sim/movement/mover.h"
#include "sim/world/stand_ins.h"
#include "worldgen/biome/zoom.h"

// A dimension that is being read.
typedef struct {
    sc_chunk_provider *provider; // NULL on failure
    sc_level *level;             // NULL if nothing has happened there yet
} dimension_view;

static dimension_view find_dimension(sc_simulation *simulation, const char *dimension,
                                     sc_error *error) {
    g_autofree char *name = sc_identifier(dimension ? dimension : simulation->level->dimension);
    if (!sc_simulation_is_sound(simulation, error))
        return (dimension_view){0};
    return (dimension_view){sc_simulation_provider(simulation, name, error),
                            sc_simulation_find_level(simulation, name)};
}

static sc_pos pos_of(sc_location at) {
    return (sc_pos){at.x, at.y, at.z};
}

static dimension_view locate(sc_simulation *simulation, sc_location at, sc_error *error) {
    sc_check_location(at, error);
    return find_dimension(simulation, at.dimension, error);
}

// NULL, with the error set, if the chunk is not loaded.
static sc_live_chunk *require_loaded(dimension_view view, sc_chunk_pos pos, sc_error *error) {
    sc_live_chunk *live = view.level ? sc_loaded_chunk(view.level, pos) : NULL;
    if (!live)
        sc_fail(error, "chunk (%d, %d) is not loaded; load it with forceload", pos.x, pos.z);
    return live;
}

// A chunk that is not loaded is kept until the next change, since a program that reads one of its
// blocks usually reads many.
static const sc_chunk *peek_chunk(sc_simulation *simulation, dimension_view view, sc_chunk_pos pos,
                                  sc_error *error) {
    if (!view.provider)
        return NULL;
    const sc_live_chunk *live = view.level ? sc_loaded_chunk(view.level, pos) : NULL;
    if (live)
        return live->chunk;
    bool is_kept = simulation->peeked && simulation->peeked_from == view.provider &&
                   sc_chunk_pos_equal(simulation->peeked->pos, pos);
    if (!is_kept) {
        sc_chunk_free(simulation->peeked);
        simulation->peeked = sc_provider_peek(view.provider, pos, error);
        simulation->peeked_from = view.provider;
    }
    return simulation->peeked;
}

bool sc_simulation_spawn(sc_simulation *simulation, sc_block_position *spawn, sc_error *error) {
    sc_pos found = sc_world_spawn(simulation->server);
    *spawn = (sc_block_position){found.x, found.y, found.z};
    return sc_simulation_is_sound(simulation, error);
}

char *sc_simulation_block(sc_simulation *simulation, sc_location at, sc_error *error) {
    const sc_chunk *chunk =
        peek_chunk(simulation, locate(simulation, at, error), sc_chunk_of(pos_of(at)), error);
    if (!chunk)
        return NULL;
    if (!sc_chunk_contains_y(chunk, at.y))
        return sc_chunk_state_name(chunk, sc_default_state(SC_BLOCK_VOID_AIR));
    return sc_chunk_state_name(chunk, sc_chunk_true_state(chunk, pos_of(at)));
}

char *sc_simulation_biome(sc_simulation *simulation, sc_location at, sc_error *error) {
    dimension_view view = locate(simulation, at, error);
    if (!view.provider)
        return NULL;
    sc_pos quart = sc_zoomed_quart(view.provider->zoom_seed, pos_of(at));
    const sc_chunk *chunk =
        peek_chunk(simulation, view, (sc_chunk_pos){quart.x >> 2, quart.z >> 2}, error);
    if (!chunk || !chunk->biome_names) {
        sc_fail(error, "the chunk at (%d, %d, %d) has no biomes", at.x, at.y, at.z);
        return NULL;
    }
    return g_strdup(chunk->biome_names[sc_chunk_biome(chunk, quart)]);
}

bool sc_simulation_light(sc_simulation *simulation, sc_location at, sc_light_levels *light,
                         sc_error *error) {
    dimension_view view = locate(simulation, at, error);
    if (!require_loaded(view, sc_chunk_of(pos_of(at)), error))
        return false;
    light->block = sc_light_at(view.level, SC_LIGHT_LAYER_BLOCK, pos_of(at));
    light->sky = sc_light_at(view.level, SC_LIGHT_LAYER_SKY, pos_of(at));
    return true;
}

bool sc_simulation_power(sc_simulation *simulation, sc_location at, int32_t *power,
                         sc_error *error) {
    dimension_view view = locate(simulation, at, error);
    if (!require_loaded(view, sc_chunk_of(pos_of(at)), error))
        return false;
    *power = sc_power_at(view.level, pos_of(at));
    return *power >= 0 || sc_fail(error, "the chunks around that block are not loaded");
}

bool sc_simulation_height(sc_simulation *simulation, sc_location column, const char *heightmap,
                          int32_t *height, sc_error *error) {
    column.y = 0;
    const sc_live_chunk *live =
        require_loaded(locate(simulation, column, error), sc_chunk_of(pos_of(column)), error);
    int16_t heights[SC_COLUMNS];
    if (!live || !sc_chunk_heights(live->chunk, heightmap, heights, error))
        return false;
    *height = heights[sc_column_index(column.x, column.z)];
    return true;
}

char *sc_simulation_block_entity(sc_simulation *simulation, sc_location at, sc_error *error) {
    dimension_view view = locate(simulation, at, error);
    if (!require_loaded(view, sc_chunk_of(pos_of(at)), error))
        return NULL;
    sc_block_entity *entity = sc_find_block_entity(view.level, pos_of(at));
    if (!entity)
        return NULL;
    sc_arena arena = {0};
    char *json = sc_nbt_to_json(sc_block_entity_save(view.level, entity, &arena, false));
    sc_arena_free(&arena);
    return json;
}

sc_chunk *sc_simulation_chunk(sc_simulation *simulation, sc_place place, sc_error *error) {
    dimension_view view = find_dimension(simulation, place.dimension, error);
    sc_live_chunk *live = require_loaded(view, place.pos, error);
    if (!live)
        return NULL;
    sc_update_light(view.level);
    sc_level_pack(view.level, live, view.level->game_time, false);
    return sc_chunk_clone(live->chunk);
}

bool sc_simulation_entities(sc_simulation *simulation, const char *dimension,
                            sc_entity_handle **handles, size_t *count, sc_error *error) {
    dimension_view view = find_dimension(simulation, dimension, error);
    const sc_entities *all = view.level ? &view.level->entities->all : &(sc_entities){0};
    *handles = g_new(sc_entity_handle, all->count);
    *count = 0;
    for (size_t i = 0; i < all->count; i++)
        if (!all->items[i]->is_removed)
            (*handles)[(*count)++] = all->items[i]->handle;
    return view.provider != NULL;
}

bool sc_simulation_entity(const sc_simulation *simulation, sc_entity_handle handle,
                          sc_entity_view *view) {
    const sc_entity *entity = sc_entity_of_handle(&simulation->server->entity_handles, handle);
    if (!entity)
        return false;
    *view = (sc_entity_view){.type = sc_entity_type_name(entity),
                             .dimension = entity->level->dimension,
                             .position = sc_xyz_from(entity->pos),
                             .velocity = sc_xyz_from(entity->velocity),
                             .yaw = entity->yaw,
                             .pitch = entity->pitch,
                             .is_on_ground = entity->is_on_ground,
                             .vehicle = entity->vehicle};
    return true;
}

char *sc_simulation_entity_data(sc_simulation *simulation, sc_entity_handle handle) {
    sc_entity *entity = sc_entity_of_handle(&simulation->server->entity_handles, handle);
    if (!entity)
        return NULL;
    sc_arena arena = {0};
    char *json = sc_nbt_to_json(sc_entity_save(entity->level, entity, &arena, false));
    sc_arena_free(&arena);
    return json;
}
