// A WorldGenLevel over a running level. Features read the level's chunks directly, and their writes
// and scheduled ticks are forwarded to the level.
//
// Unverified: no capture grows a feature in a running level. This rests on the project's own tests.
#include "worldgen/features/live.h"

#include "sim/level/block_entities.h"
#include "sim/level/entity_nbt.h"

// The WorldGenLevel comes first, so that a pointer to it or to its view can be cast to this.
typedef struct {
    sc_worldgen_level worldgen;
    sc_level *level;
} live_worldgen;

static sc_view *real_view(sc_view *view) {
    return &((live_worldgen *)view)->level->view;
}

static void set(sc_worldgen_level *worldgen, sc_pos pos, sc_state state, unsigned flags) {
    sc_set_block(((live_worldgen *)worldgen)->level, pos, state,
                 flags & ~(unsigned)SC_KEEP_HEIGHTS);
}

static void destroy(sc_worldgen_level *worldgen, sc_pos pos) {
    sc_destroy_block(((live_worldgen *)worldgen)->level, pos, true);
}

// The game ignores a post-processing mark in a chunk that is already fully generated.
static void mark(sc_worldgen_level *worldgen, sc_pos pos) {
}

static void begin(sc_worldgen_level *worldgen, const char *name, int64_t seed) {
}

static bool is_obstructed(sc_worldgen_level *worldgen, sc_pos pos) {
    SC_EACH_ENTITY (entity, ((live_worldgen *)worldgen)->level, sc_box_of_block(pos)) {
        if (sc_blocks_building(entity))
            return true;
    }
    return false;
}

static sc_state view_get(sc_view *view, sc_pos pos) {
    return sc_view_get(real_view(view), pos);
}

static void view_schedule(sc_view *view, sc_tick_kind kind, sc_pos pos, uint16_t type,
                          int32_t delay_ticks) {
    real_view(view)->schedule(real_view(view), kind, pos, type, delay_ticks);
}

static bool view_has_tick(sc_view *view, sc_pos pos, sc_state state) {
    return real_view(view)->has_tick(real_view(view), pos, state);
}

static int view_signal(sc_view *view, sc_pos pos, sc_direction side) {
    return real_view(view)->strong_signal(real_view(view), pos, side);
}

static sc_state view_moving_support(sc_view *view, sc_pos pos) {
    return real_view(view)->moving_support(real_view(view), pos);
}

static int view_brightness(sc_view *view, sc_pos pos) {
    return real_view(view)->brightness(real_view(view), pos);
}

static void view_unsupported(sc_view *view, sc_pos pos, const char *what) {
    real_view(view)->unsupported(real_view(view), pos, what);
}

// Gives the feature the 3 by 3 chunks around its origin. One that is not loaded reads as air.
static void open_worldgen_level(live_worldgen *live, const sc_worldgen_dimension *world,
                                sc_pos origin) {
    static const sc_worldgen_writer writer = {set, destroy, mark, begin, NULL, is_obstructed};
    sc_worldgen_level *worldgen = &live->worldgen;
    *worldgen = (sc_worldgen_level){.view = live->level->view,
                                    .world = world,
                                    .writer = &writer,
                                    .is_live = true,
                                    .centre = sc_chunk_of(origin),
                                    .min_y = world->dimension.min_y,
                                    .end_y = world->dimension.min_y + world->dimension.height};
    worldgen->view.get = view_get;
    worldgen->view.schedule = view_schedule;
    worldgen->view.has_tick = view_has_tick;
    worldgen->view.strong_signal = view_signal;
    worldgen->view.moving_support = view_moving_support;
    worldgen->view.brightness = view_brightness;
    worldgen->view.unsupported = view_unsupported;
    for (int32_t dx = -1; dx <= 1; dx++) {
        for (int32_t dz = -1; dz <= 1; dz++) {
            sc_live_chunk *near = sc_level_chunk(
                live->level, (sc_chunk_pos){worldgen->centre.x + dx, worldgen->centre.z + dz});
            worldgen->chunks[SC_WORLDGEN_RADIUS + dx][SC_WORLDGEN_RADIUS + dz] =
                near ? near->chunk : NULL;
        }
    }
}

// Loads the block entity data and the entities that the feature made into the running level.
static void close_worldgen_level(live_worldgen *live) {
    sc_worldgen_level *worldgen = &live->worldgen;
    for (size_t i = 0; i < worldgen->block_entities.count; i++) {
        sc_worldgen_tag made = worldgen->block_entities.items[i];
        sc_block_entity *entity = sc_block_entity_at(live->level, made.pos);
        if (!entity)
            continue;
        sc_block_entity_load(live->level, entity, made.tag, false);
        sc_block_entity_changed(live->level, entity);
    }
    for (size_t i = 0; i < worldgen->entities.count; i++)
        sc_entity_load(live->level, worldgen->entities.items[i].tag, &(sc_entity_load_options){0});
    sc_arena_free(&worldgen->arena);
}

bool sc_place_in_level(sc_feature_loader *loader, sc_level *level, const char *id, sc_pos origin,
                       sc_random *random, sc_error *error) {
    g_autoptr(cJSON) name = cJSON_CreateString(id);
    const sc_configured_feature *feature =
        sc_doc_configured_feature(loader, &SC_DOC("the packs", name, error), name, NULL);
    if (!feature)
        return false;
    live_worldgen live = {.level = level};
    open_worldgen_level(&live, loader->world, origin);
    // Bone meal grows one flower of a patch, and not the whole patch.
    bool placed =
        strcmp(feature->type->name, "flower") == 0
            ? sc_place_placed_feature(&live.worldgen, sc_scattered_feature(feature), random, origin)
            : sc_place_configured_feature(&live.worldgen, feature, random, origin);
    close_worldgen_level(&live);
    return placed;
}

bool sc_draw_state_in_level(const sc_worldgen_dimension *world, sc_level *level,
                            const sc_state_provider *provider, sc_random *random, sc_pos pos,
                            sc_state *state) {
    live_worldgen live = {.level = level};
    open_worldgen_level(&live, world, pos);
    bool has_state = sc_try_draw_state(&live.worldgen, provider, random, pos, state);
    close_worldgen_level(&live);
    return has_state;
}

bool sc_test_block_in_level(const sc_worldgen_dimension *world, sc_level *level,
                            const sc_block_predicate *predicate, sc_pos pos) {
    live_worldgen live = {.level = level};
    open_worldgen_level(&live, world, pos);
    bool holds = sc_block_predicate_holds(&live.worldgen, predicate, pos);
    close_worldgen_level(&live);
    return holds;
}
