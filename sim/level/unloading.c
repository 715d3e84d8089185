#include "sim/level/unloading.h"

#include "sim/level/block_entities.h"
#include "sim/level/entities.h"
#include "sim/level/lighting.h"
#include "sim/level/tickets.h"

// Lists the blocks beside the chunk that may have had their light from it.
static void note_light_given(sc_level *level, const sc_chunk *chunk, sc_direction side) {
    sc_pos corner = {chunk->pos.x * 16, chunk->min_y - 16, chunk->pos.z * 16};
    sc_live_chunk *other = sc_loaded_chunk(level, sc_chunk_of(sc_step_by(corner, side, 16)));
    if (!other || other->is_leaving)
        return;
    sc_level_touch(level, other);
    corner = sc_step_by(corner, side, sc_sign_of(side) > 0 ? 15 : 0);
    for (int32_t i = 0; i < (chunk->section_count + 2) * SC_COLUMNS; i++) {
        sc_pos inside = sc_step_by(sc_step_by(corner, SC_UP, i >> 4),
                                   side >= SC_WEST ? SC_SOUTH : SC_EAST, i & 15),
               outside = sc_step(inside, side);
        bool is_brighter = false;
        for (sc_light_kind kind = 0; kind < SC_LIGHT_KINDS; kind++)
            is_brighter |=
                sc_light_in(chunk, kind, inside) > MAX(sc_light_in(other->chunk, kind, outside), 1);
        if (is_brighter)
            SC_PUSH(level->light->changes, outside);
    }
}

static void hand_over(sc_level *level, sc_live_chunk *live) {
    sc_level_pack(level, live, level->game_time, false);
    level->host.store_chunk(level->host.context, live->chunk, &level->error);
    for (size_t i = 0; i < live->entities.count;) {
        if (sc_vehicle_of(live->entities.items[i])) {
            i++;
        } else {
            sc_entity_discard_with_riders(live->entities.items[i]);
            i = 0;
        }
    }
    for (size_t i = 0; i < live->block_entities.count; i++)
        live->block_entities.items[i]->is_removed = true;
    SC_EACH_HORIZONTAL (side) {
        note_light_given(level, live->chunk, side);
    }
}

#define KEEP_IF(list, item, condition)                                                             \
    do {                                                                                           \
        size_t kept_ = 0;                                                                          \
        for (size_t i_ = 0; i_ < (list).count; i_++) {                                             \
            __typeof__(*(list).items) item = (list).items[i_];                                     \
            (list).items[kept_] = item;                                                            \
            kept_ += (condition);                                                                  \
        }                                                                                          \
        (list).count = kept_;                                                                      \
    } while (0)

// Lets go of every pointer into the chunks that are leaving.
static void forget_leavers(sc_level *level) {
    sc_level_sweep(level);
    KEEP_IF(level->block_entities->tickers, ticker, !ticker->is_removed);
    KEEP_IF(level->changes.touched, live, !live->is_leaving);
    KEEP_IF(level->changes.writes, write,
            !sc_loaded_chunk(level, sc_chunk_of(write.pos))->is_leaving);
    KEEP_IF(level->light->engine.changed, chunk, !sc_loaded_chunk(level, chunk->pos)->is_leaving);
    for (int kind = 0; kind < SC_TICK_KINDS; kind++)
        KEEP_IF(level->queues->schedules[kind].waiting, queue,
                !((const sc_live_chunk *)queue->owner)->is_leaving);
    sc_level_forget_near(level);
    level->chunks.are_active_stale = true;
}

// A rider is saved with its vehicle, so it must not go before that does.
static bool holds_a_stranded_rider(sc_level *level, const sc_live_chunk *live) {
    for (size_t i = 0; i < live->entities.count; i++) {
        const sc_entity *root = live->entities.items[i];
        while (sc_vehicle_of(root))
            root = sc_vehicle_of(root);
        if (root->home && sc_ticket_level(level, root->home->pos) < SC_UNLOADED_LEVEL)
            return true;
    }
    return false;
}

void sc_unload_strays(sc_level *level) {
    if (!level->tickets->may_have_strays || level->tickets->are_overruled)
        return;
    level->tickets->may_have_strays = false;
    sc_live_chunks strays = sc_level_list_chunks(level);
    KEEP_IF(strays, live,
            live->is_leaving = sc_ticket_level(level, live->pos) >= SC_UNLOADED_LEVEL &&
                               !holds_a_stranded_rider(level, live));
    if (strays.count > 0) {
        sc_settle_light(level);
        for (size_t i = 0; i < strays.count; i++)
            hand_over(level, strays.items[i]);
        forget_leavers(level);
    }
    for (size_t i = 0; i < strays.count; i++)
        g_hash_table_remove(level->chunks.by_position, &strays.items[i]->pos);
    g_free(strays.items);
}
