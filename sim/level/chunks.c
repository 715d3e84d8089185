#include "sim/level/chunks.h"

#include "sim/data/identifier.h"
#include "sim/level/block_entities.h"
#include "sim/level/entities.h"
#include "sim/level/entity_nbt.h"
#include "sim/level/foreign.h"
#include "sim/level/lighting.h"
#include "sim/level/pending_index.h"
#include "sim/level/queues.h"
#include "sim/level/reads.h"
#include "sim/level/scheduled_ticks.h"
#include "sim/world/heightmap.h"
#include "sim/world/stand_ins.h"

// The names under which fluid ticks are saved, by sc_fluid_type.
const char *const sc_fluid_type_names[SC_FLUID_TYPES] = {"flowing_water", "water", "flowing_lava",
                                                         "lava"};

int sc_saved_tick_type(sc_tick_kind kind, const char *name) {
    return kind == SC_BLOCK_TICKS ? sc_block_find(name)
                                  : sc_find_name(name, sc_fluid_type_names, SC_FLUID_TYPES);
}

static void unpack_ticks(sc_level *level, sc_live_chunk *live, sc_tick_kind kind) {
    size_t count = live->chunk->ticks[kind].count;
    for (size_t i = 0; i < count; i++) {
        sc_saved_tick saved = live->chunk->ticks[kind].items[i];
        int type = sc_saved_tick_type(kind, saved.type);
        // A negative order puts saved ticks before any that are scheduled later. The game drops
        // ticks that lie in another chunk, and its tick priorities run from -3 to 3.
        sc_tick tick = {.trigger = level->game_time + saved.delay_ticks,
                        .order = (int64_t)i - (int64_t)count,
                        .pos = saved.pos,
                        .priority = CLAMP(saved.priority, -3, 3),
                        .type = (uint16_t)type};
        if (!sc_chunk_pos_equal(sc_chunk_of(saved.pos), live->pos))
            continue;
        if (type < 0 ||
            sc_chunk_get(live->chunk, saved.pos.x, saved.pos.y, saved.pos.z) == SC_STAND_IN)
            sc_keep_foreign_tick(level, kind, saved, tick.order);
        else
            sc_schedule_add(&level->queues->schedules[kind], &live->ticks[kind], tick);
    }
}

// A tag that lies in another chunk, or at a block that has no block entity, is dropped.
static void unpack_block_entity(sc_level *level, const sc_live_chunk *live, const sc_nbt *tag,
                                bool from_snapshot) {
    sc_pos pos = {(int32_t)sc_nbt_integer(tag, "x", 0), (int32_t)sc_nbt_integer(tag, "y", 0),
                  (int32_t)sc_nbt_integer(tag, "z", 0)};
    sc_state state = sc_chunk_get(live->chunk, pos.x, pos.y, pos.z);
    if (tag->type == SC_NBT_COMPOUND && sc_chunk_pos_equal(sc_chunk_of(pos), live->pos) &&
        sc_has_block_entity(&level->view, state))
        sc_block_entity_load(level, sc_block_entity_create(level, pos, state), tag, from_snapshot);
}

static void count_random_ticking(sc_live_chunk *live) {
    live->random_ticking = g_new0(sc_random_ticking_blocks, live->chunk->section_count);
    for (int32_t i = 0; i < live->chunk->section_count; i++) {
        const sc_section *section = &live->chunk->sections[i];
        sc_random_ticking_blocks *random_ticking = &live->random_ticking[i];
        if (!section->blocks && sc_state_has(section->uniform, SC_TICKS_RANDOMLY))
            *random_ticking = (sc_random_ticking_blocks){SC_SECTION_BLOCKS, UINT16_MAX};
        for (int index = 0; section->blocks && index < SC_SECTION_BLOCKS; index++) {
            if (sc_state_has(section->blocks[index], SC_TICKS_RANDOMLY)) {
                random_ticking->count++;
                random_ticking->layers |= 1U << index / SC_COLUMNS;
            }
        }
        live->random_ticking_total += random_ticking->count;
    }
}

// Block events stay in the level's queue while their chunk is unloaded, so a chunk that comes back
// must count them again.
static void index_waiting_events(const sc_level *level, sc_live_chunk *live) {
    const sc_level_queues *queues = level->queues;
    for (size_t i = queues->events_done; i < queues->events.count; i++) {
        sc_block_event event = queues->events.items[i];
        if (sc_chunk_pos_equal(sc_chunk_of(event.pos), live->pos))
            sc_pending_index_count(&live->events, event.pos, event.block, 1);
    }
}

sc_live_chunk *sc_level_add_chunk(sc_level *level, sc_chunk *chunk, bool from_snapshot) {
    sc_live_chunk *live = g_new0(sc_live_chunk, 1);
    live->pos = chunk->pos;
    live->chunk = chunk;
    live->levels = SC_NO_LEVELS;
    live->is_fresh = true;
    SC_OWN(&live->arena, live->entities);
    SC_OWN(&live->arena, live->block_entities);
    SC_OWN(&live->arena, live->listeners);
    sc_chunk_add_stand_ins(chunk);
    level->foreign.has_blocks |= sc_chunk_has_stand_ins(chunk);
    // Stored light may be stale, so it is worked out again.
    SC_PUSH(level->light->unlit, chunk);
    count_random_ticking(live);
    chunk->light[SC_LIGHT_LAYER_BLOCK] = chunk->light[SC_LIGHT_LAYER_SKY] = NULL;
    chunk->state_heightmaps = level->view.tags->heightmaps;
    // The two _WG heightmaps are only for generation, and are not kept up to date in a level.
    for (sc_heightmap_kind kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++) {
        if (kind == SC_OCEAN_FLOOR_WG || kind == SC_WORLD_SURFACE_WG)
            chunk->heightmaps[kind] = NULL;
        else if (!chunk->heightmaps[kind])
            sc_heightmap_compute(chunk, kind);
    }
    g_hash_table_insert(level->chunks.by_position, &live->pos, live);
    sc_mark_chunk_dirty(level, live);
    for (sc_tick_kind kind = 0; kind < SC_TICK_KINDS; kind++) {
        live->ticks[kind].owner = live;
        if (!from_snapshot)
            unpack_ticks(level, live, kind);
    }
    index_waiting_events(level, live);
    SC_NBT_EACH (tag, chunk->block_entities) {
        unpack_block_entity(level, live, tag, from_snapshot);
    }
    SC_NBT_EACH (tag, chunk->entities) {
        // The chunks of a recorded run hold its players. They are left out when a run serves as a
        // save.
        if (!sc_names_vanilla(sc_nbt_text(tag, "id", ""), "player"))
            sc_entity_load(level, tag,
                           &(sc_entity_load_options){
                               .chunk = live, .from_snapshot = from_snapshot, .is_stored = true});
    }
    chunk->knows_entities = true;
    // Light can be seen to change at a foreign block only if it was there before.
    if (level->foreign.has_blocks)
        sc_update_light(level);
    return live;
}

void sc_level_load(sc_level *level, const sc_chunk_pos *positions, size_t count) {
    SC_AUTO SC_LIST(sc_chunk_pos) missing = {0};
    for (size_t i = 0; i < count; i++)
        if (!g_hash_table_contains(level->chunks.by_position, &positions[i]))
            SC_PUSH(missing, positions[i]);
    if (g_hash_table_size(level->chunks.by_position) + missing.count > SC_MAX_LIVE_CHUNKS)
        sc_fail(&level->error, "more than the limit of %d chunks would be loaded",
                SC_MAX_LIVE_CHUNKS);
    g_autofree sc_chunk **chunks = g_malloc0_n(missing.count + 1, sizeof(void *));
    if (missing.count > 0 && !sc_failed(&level->error))
        level->host.load_chunks(level->host.context, missing.items, missing.count, chunks,
                                &level->error);
    for (size_t i = 0; i < missing.count; i++) {
        // Adopting an earlier chunk may have loaded this one already, for a passenger that is in
        // it.
        if (sc_failed(&level->error) ||
            g_hash_table_contains(level->chunks.by_position, &missing.items[i]))
            sc_chunk_free(chunks[i]);
        else
            sc_level_add_chunk(level, chunks[i], false);
    }
}

void sc_level_cache_section(sc_level *level, sc_pos section, sc_cached_section *cached) {
    sc_live_chunk *live = NULL;
    if (sc_level_contains_y(level, section.y * 16))
        live = sc_level_chunk(level, (sc_chunk_pos){section.x, section.z});
    sc_state *blocks = level->chunks.all_void;
    if (live) {
        sc_section *stored = &live->chunk->sections[section.y - live->chunk->min_y / 16];
        // An empty section gets an array of its own only when it is written to.
        bool is_empty = !stored->blocks && stored->uniform == SC_AIR;
        blocks = is_empty ? level->chunks.all_air : sc_section_expand(stored);
    }
    *cached = (sc_cached_section){section, blocks, live};
}

void sc_level_clear_caches(sc_level *level) {
    memset((void *)level->chunks.chunk_cache, 0, sizeof level->chunks.chunk_cache);
    // No section has this x, so the next read of each entry misses.
    for (int i = 0; i < SC_SECTION_CACHE_SIZE; i++)
        level->chunks.section_cache[i].section.x = INT32_MAX;
}

static int by_position(const void *a, const void *b, void *context) {
    return sc_chunk_pos_compare((*(sc_live_chunk *const *)a)->pos,
                                (*(sc_live_chunk *const *)b)->pos);
}

sc_live_chunks sc_level_list_chunks(const sc_level *level) {
    sc_live_chunks all = {0};
    GHashTableIter chunks;
    g_hash_table_iter_init(&chunks, level->chunks.by_position);
    for (void *live; g_hash_table_iter_next(&chunks, NULL, &live);)
        SC_PUSH(all, live);
    SC_SORT(all, by_position);
    return all;
}

// Appends the foreign ticks from `next` on that were scheduled before `order`, and returns the
// index of the first that was not.
static size_t pack_foreign_ticks(sc_live_chunk *live, sc_tick_kind kind, size_t next, int64_t order,
                                 int64_t from_time) {
    for (; next < live->foreign_ticks.count; next++) {
        sc_foreign_tick tick = live->foreign_ticks.items[next];
        if (tick.kind != kind)
            continue;
        if (tick.order > order)
            break;
        SC_PUSH(live->chunk->ticks[kind],
                (sc_saved_tick){tick.pos, tick.type, (int32_t)(tick.trigger - from_time),
                                tick.priority});
    }
    return next;
}

static void pack_ticks(sc_live_chunk *live, sc_tick_kind kind, int64_t from_time) {
    SC_AUTO sc_ticks all = sc_tick_queue_list(&live->ticks[kind]);
    live->chunk->ticks[kind].count = 0;
    size_t next_foreign = 0;
    for (size_t i = 0; i < all.count; i++) {
        sc_tick tick = all.items[i];
        next_foreign = pack_foreign_ticks(live, kind, next_foreign, tick.order, from_time);
        const char *name =
            kind == SC_BLOCK_TICKS ? sc_blocks[tick.type].name : sc_fluid_type_names[tick.type];
        SC_PUSH(
            live->chunk->ticks[kind],
            (sc_saved_tick){tick.pos, name, (int32_t)(tick.trigger - from_time), tick.priority});
    }
    pack_foreign_ticks(live, kind, next_foreign, INT64_MAX, from_time);
}

void sc_pack_ticks(sc_live_chunk *live, int64_t from_time) {
    for (sc_tick_kind kind = 0; kind < SC_TICK_KINDS; kind++)
        pack_ticks(live, kind, from_time);
}

// Entities are saved in ticking order, so that they are loaded in it. A passenger is saved inside
// its vehicle, and a lightning bolt or a fishing bobber only in a snapshot.
sc_nbt *sc_pack_entities(sc_level *level, sc_live_chunk *live, sc_arena *arena, bool for_snapshot) {
    sc_nbt *entities = sc_nbt_new(arena, SC_NBT_LIST);
    SC_SORT(live->entities, sc_entity_compare);
    for (size_t i = live->entities.count; i-- > 0;) {
        sc_entity *entity = live->entities.items[i];
        entity->index = i; // the sort has moved it
        bool is_saved = for_snapshot || (entity->kind != SC_KIND_LIGHTNING &&
                                         entity->kind != SC_KIND_FISHING_BOBBER);
        if (is_saved && !sc_vehicle_of(entity))
            sc_nbt_prepend(entities, sc_entity_save(level, entity, arena, for_snapshot));
    }
    return entities;
}

void sc_level_pack(sc_level *level, sc_live_chunk *live, int64_t from_time, bool for_snapshot) {
    sc_pack_ticks(live, from_time);
    live->chunk->last_update = level->game_time;
    sc_arena_free(&live->packed);
    sc_nbt *blocks = sc_nbt_new(&live->packed, SC_NBT_LIST);
    SC_SORT(live->block_entities, sc_block_entity_compare);
    for (size_t i = live->block_entities.count; i-- > 0;) {
        sc_block_entity *entity = live->block_entities.items[i];
        entity->index = i;
        sc_nbt *tag = sc_block_entity_save(level, entity, &live->packed, for_snapshot);
        // In a chunk, the game marks each block entity as one that is to be loaded at once.
        sc_nbt_set(sc_nbt_prepend(blocks, tag), "keepPacked",
                   sc_nbt_new(&live->packed, SC_NBT_BYTE));
    }
    live->chunk->block_entities = blocks;
    live->chunk->entities = sc_pack_entities(level, live, &live->packed, for_snapshot);
}
