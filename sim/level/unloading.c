#include "sim/level/unloading.h"

#include "sim/level/block_entities.h"
#include "sim/level/chunks.h"
#include "sim/level/entities.h"
#include "sim/level/lighting.h"
#include "sim/level/queues.h"
#include "sim/level/tickets.h"

// A chunk that is not loaded gives no light. This lists, for relighting, the blocks of the next
// chunk on that side that may have had their light from this one. Light is kept for one section
// more than the blocks, both above and below.
static void queue_border_relighting(sc_level *level, const sc_chunk *chunk, sc_direction side) {
    sc_pos corner = {chunk->pos.x * 16, chunk->min_y - 16, chunk->pos.z * 16};
    sc_live_chunk *other = sc_loaded_chunk(level, sc_chunk_of(sc_step_by(corner, side, 16)));
    if (!other || other->is_unloading)
        return;
    sc_mark_chunk_dirty(level, other);
    corner = sc_step_by(corner, side, sc_sign_of(side) > 0 ? 15 : 0);
    sc_direction along = side >= SC_WEST ? SC_SOUTH : SC_EAST;
    for (int32_t i = 0; i < (chunk->section_count + 2) * SC_COLUMNS; i++) {
        sc_pos inside = sc_step_by(sc_step_by(corner, SC_UP, i >> 4), along, i & 15);
        sc_pos outside = sc_step(inside, side);
        bool is_brighter = false;
        for (sc_light_kind kind = 0; kind < SC_LIGHT_KINDS; kind++)
            is_brighter |=
                sc_light_in(chunk, kind, inside) > MAX(sc_light_in(other->chunk, kind, outside), 1);
        if (is_brighter)
            SC_PUSH(level->light->changes, outside);
    }
}

// Saves a chunk with the host, and removes its entities and block entities from the level.
static void save_and_empty(sc_level *level, sc_live_chunk *live) {
    sc_level_pack(level, live, level->game_time, false);
    level->host.store_chunk(level->host.context, live->chunk, &level->error);
    // Discarding reorders the list, so start again after each vehicle.
    for (size_t i = 0; i < live->entities.count;) {
        if (sc_vehicle_of(live->entities.items[i])) {
            i++;
        } else {
            sc_entity_discard_with_passengers(live->entities.items[i]);
            i = 0;
        }
    }
    for (size_t i = 0; i < live->block_entities.count; i++)
        live->block_entities.items[i]->is_removed = true;
    level->listener_count -= (int32_t)live->listeners.count;
    live->listeners.count = 0;
    SC_EACH_HORIZONTAL (side) {
        queue_border_relighting(level, live->chunk, side);
    }
}

// Keeps, in order, the items of a list for which the condition holds. It can refer to each as
// `item`.
#define KEEP_IF(list, item, condition)                                                             \
    do {                                                                                           \
        size_t kept_ = 0;                                                                          \
        for (size_t i_ = 0; i_ < (list).count; i_++) {                                             \
            __typeof__(*(list).items) item = (list).items[i_];                                     \
            if (condition)                                                                         \
                (list).items[kept_++] = item;                                                      \
        }                                                                                          \
        (list).count = kept_;                                                                      \
    } while (0)

// Drops every pointer that the level has into the chunks that are being unloaded.
static void drop_references(sc_level *level) {
    sc_level_free_removed(level);
    KEEP_IF(level->block_entities->tickers, ticker, !ticker->is_removed);
    KEEP_IF(level->changes.dirty_chunks, live, !live->is_unloading);
    KEEP_IF(level->changes.writes, write,
            !sc_loaded_chunk(level, sc_chunk_of(write.pos))->is_unloading);
    KEEP_IF(level->light->engine.changed, chunk, !sc_loaded_chunk(level, chunk->pos)->is_unloading);
    for (int kind = 0; kind < SC_TICK_KINDS; kind++)
        KEEP_IF(level->queues->schedules[kind].waiting, queue,
                !((const sc_live_chunk *)queue->owner)->is_unloading);
    sc_level_clear_caches(level);
    level->chunks.are_active_stale = true;
}

// A passenger is saved with its vehicle, so its chunk must stay as long as the vehicle's chunk
// does.
static bool is_needed_by_a_vehicle(sc_level *level, const sc_live_chunk *live) {
    for (size_t i = 0; i < live->entities.count; i++) {
        const sc_entity *root = live->entities.items[i];
        while (sc_vehicle_of(root))
            root = sc_vehicle_of(root);
        if (root->live_chunk && sc_ticket_level(level, root->live_chunk->pos) < SC_UNLOADED_LEVEL)
            return true;
    }
    return false;
}

void sc_unload_chunks(sc_level *level) {
    if (!level->tickets->may_need_unloading || level->tickets->are_overruled)
        return;
    level->tickets->may_need_unloading = false;
    SC_AUTO sc_live_chunks unloading = sc_level_list_chunks(level);
    for (size_t i = 0; i < unloading.count; i++) {
        sc_live_chunk *live = unloading.items[i];
        live->is_unloading = sc_ticket_level(level, live->pos) >= SC_UNLOADED_LEVEL &&
                             !is_needed_by_a_vehicle(level, live);
    }
    KEEP_IF(unloading, live, live->is_unloading);
    if (unloading.count == 0)
        return;
    sc_update_light(level);
    for (size_t i = 0; i < unloading.count; i++)
        save_and_empty(level, unloading.items[i]);
    drop_references(level);
    for (size_t i = 0; i < unloading.count; i++)
        g_hash_table_remove(level->chunks.by_position, &unloading.items[i]->pos);
}
