#include "goldens/saves/ticks/ticked_tile.h"

#include "goldens/saves/block_index.h"
#include "sim/level/chunks.h"
#include "sim/light/light_engine.h"

#include <stdlib.h>

int sc_pending_compare(const void *a, const void *b, void *context) {
    const sc_pending *first = a, *second = b;
    if (first->at != second->at)
        return SC_COMPARE(first->at, second->at);
    if (first->kind != second->kind)
        return SC_COMPARE(first->kind, second->kind);
    return SC_COMPARE(first->type, second->type);
}

// The game drops a tick that lies in another chunk, and one outside the world does nothing.
static bool is_inside(const sc_chunk *chunk, sc_pos pos) {
    return sc_chunk_pos_equal(sc_chunk_of(pos), chunk->pos) && sc_chunk_contains_y(chunk, pos.y);
}

static void add_ticks(sc_pending_list *list, const sc_chunk *chunk, sc_tick_kind kind) {
    sc_pending entry = {.kind = (sc_action_kind)kind};
    for (size_t i = 0; i < chunk->ticks[kind].count; i++) {
        sc_saved_tick tick = chunk->ticks[kind].items[i];
        if (!is_inside(chunk, tick.pos))
            continue;
        if (!entry.name || strcmp(entry.name, tick.type) != 0)
            entry.type = sc_saved_tick_type(kind, tick.type);
        entry.at = sc_index_of_pos(chunk, tick.pos);
        entry.name = tick.type;
        entry.delay_ticks = tick.delay_ticks;
        entry.priority = tick.priority;
        SC_PUSH(*list, entry);
    }
}

sc_pending_list sc_list_pending(const sc_chunk *chunk) {
    sc_pending_list list = {0};
    add_ticks(&list, chunk, SC_BLOCK_TICKS);
    add_ticks(&list, chunk, SC_FLUID_TICKS);
    for (size_t i = 0; i < chunk->post_processing.count; i++) {
        sc_pos pos = chunk->post_processing.items[i];
        if (is_inside(chunk, pos))
            SC_PUSH(list, (sc_pending){.at = sc_index_of_pos(chunk, pos), .kind = SC_ACTION_MARK});
    }
    SC_SORT_UNIQUE(list, sc_pending_compare);
    return list;
}

int sc_cell_at_pos(const sc_tile *tile, sc_pos pos) {
    const sc_tile_chunk *chunk = sc_tile_chunk_at(tile, sc_chunk_of(pos));
    sc_dimension_type type = tile->generator->type;
    bool is_in_world = pos.y >= type.min_y && pos.y < type.min_y + type.height;
    return chunk && is_in_world ? (int)(chunk - tile->chunks) : -1;
}

sc_tick_stage sc_stage_at(const sc_ticked_tile *ticked, sc_pos pos) {
    const sc_tile_chunk *chunk = sc_tile_chunk_at(ticked->tile, sc_chunk_of(pos));
    return chunk ? ticked->chunks[chunk - ticked->tile->chunks].stage : SC_UNSEEN;
}

static int by_key(const void *key, const void *entry) {
    return sc_pending_compare(key, entry, NULL);
}

sc_pending *sc_find_pending(const sc_ticked_tile *ticked, sc_pos pos, sc_action_kind kind,
                            int32_t type) {
    int cell = sc_cell_at_pos(ticked->tile, pos);
    if (cell < 0 || ticked->chunks[cell].pending.count == 0)
        return NULL;
    const sc_pending_list *list = &ticked->chunks[cell].pending;
    sc_pending key = {
        .at = sc_index_of_pos(ticked->tile->chunks[cell].saved, pos), .kind = kind, .type = type};
    return bsearch(&key, list->items, list->count, sizeof key, by_key);
}

const sc_block_change *sc_last_change_at(const sc_ticked_tile *ticked, sc_pos pos) {
    int cell = sc_cell_at_pos(ticked->tile, pos);
    if (cell < 0 || ticked->chunks[cell].changes.count == 0)
        return NULL;
    const sc_chunk *chunk = ticked->tile->chunks[cell].generated;
    const sc_block_change *changes = ticked->chunks[cell].changes.items;
    uint32_t at = sc_index_of_pos(chunk, pos);
    size_t low = 0, high = ticked->chunks[cell].changes.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (sc_index_of_pos(chunk, changes[middle].pos) <= at)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && sc_pos_equal(changes[low - 1].pos, pos) ? &changes[low - 1] : NULL;
}

// When kelp or a vine loses its head, the block that becomes the new one draws its age.
bool sc_is_same_outcome(sc_state old, sc_state state, sc_state saved) {
    bool is_new_head =
        sc_family_of(state) == SC_FAMILY_GROWING_PLANT && !sc_state_is(old, sc_state_block[state]);
    if (is_new_head && sc_state_is(sc_known_state(saved), sc_state_block[state]))
        state = sc_state_with(state, SC_PROPERTY_AGE, sc_state_get(saved, SC_PROPERTY_AGE));
    return state == saved;
}

bool sc_lags_behind(const sc_ticked_tile *ticked, sc_pos pos) {
    const sc_block_change *last = sc_last_change_at(ticked, pos);
    int cell = sc_cell_at_pos(ticked->tile, pos);
    return last && ticked->tile->chunks[cell].is_comparable &&
           !sc_is_same_outcome(last->old, last->state, sc_saved_block(ticked->tile, pos));
}

bool sc_is_waiting(const sc_ticked_tile *ticked, sc_pos pos, sc_tick_kind kind) {
    int cell = sc_cell_at_pos(ticked->tile, pos);
    if (cell < 0 || ticked->chunks[cell].pending.count == 0)
        return false;
    sc_state state = sc_saved_block(ticked->tile, pos);
    if (kind == SC_BLOCK_TICKS)
        return sc_find_pending(ticked, pos, SC_ACTION_BLOCK_TICK, sc_state_block[state]) != NULL;
    return sc_state_has(state, SC_HAS_FLUID) &&
           sc_find_pending(ticked, pos, SC_ACTION_FLUID_TICK,
                           (int32_t)sc_fluid_type_of(sc_state_fluid[state]));
}

// A feature leaves ticks beside the blocks that it places, and marks up to two above them. Which
// ones depends on what it finds there, and so on any other turn that writes as near. In a chunk
// that the save does not show, any turn may have.
bool sc_ticks_depend_on_order(const sc_ticked_tile *ticked, sc_pos pos) {
    const sc_tile *tile = ticked->tile;
    sc_block_box box = {sc_pos_add(pos, (sc_pos){-1, -3, -1}), sc_pos_add(pos, (sc_pos){1, 1, 1})};
    int writer = -1;
    SC_EACH_POS (near, box) {
        int cell = sc_cell_at_pos(tile, near);
        if (cell < 0 || !tile->chunks[cell].terrain)
            continue;
        if (!tile->chunks[cell].is_comparable)
            return true;
        uint32_t at = sc_index_of_pos(tile->chunks[cell].terrain, near);
        SC_EACH_BIT (index, sc_writers_of(ticked->evidence, cell, at)) {
            int turn = sc_cell_near(tile, cell, (int)index);
            if ((writer >= 0 && turn != writer) || tile->chunks[turn].has_doubtful_turn)
                return true;
            writer = turn;
        }
    }
    return false;
}

bool sc_is_mark_of_terrain(const sc_tile *tile, sc_pos pos) {
    const sc_chunk *terrain = sc_tile_chunk_at(tile, sc_chunk_of(pos))->terrain;
    for (size_t i = 0; i < terrain->post_processing.count; i++)
        if (sc_pos_equal(terrain->post_processing.items[i], pos))
            return true;
    return false;
}

// Region files are often copied one by one, at different times. So of two chunks in different
// regions, one may show the ticks of a time that the other has not reached.
static bool may_be_of_another_time(const sc_chunk *own, const sc_chunk *other) {
    bool is_same_region =
        own->pos.x >> 5 == other->pos.x >> 5 && own->pos.z >> 5 == other->pos.z >> 5;
    return !is_same_region && own->last_update != other->last_update;
}

bool sc_borders_on_unknown(const sc_ticked_tile *ticked, sc_pos pos) {
    const sc_tile_chunk *own = sc_tile_chunk_at(ticked->tile, sc_chunk_of(pos));
    SC_EACH_HORIZONTAL (side) {
        const sc_tile_chunk *other =
            sc_tile_chunk_at(ticked->tile, sc_chunk_of(sc_step(pos, side)));
        if (!own || !other || !own->is_comparable || !other->is_comparable ||
            may_be_of_another_time(own->saved, other->saved))
            return true;
    }
    return false;
}

bool sc_has_difference_near(const sc_tile *tile, sc_pos pos, int32_t reach,
                            bool (*test)(const sc_block_difference *difference)) {
    sc_block_box box = sc_blocks_around(pos, reach);
    SC_EACH_POS (near, box) {
        const sc_block_difference *difference = sc_find_difference_at(tile, near);
        if (difference && (!test || test(difference)))
            return true;
    }
    return false;
}

int sc_saved_brightness(const sc_tile *tile, sc_pos pos) {
    const sc_tile_chunk *chunk = sc_tile_chunk_at(tile, sc_chunk_of(pos));
    if (!chunk || !sc_is_lit(chunk->saved))
        return SC_HARMLESS_LIGHT;
    int sky = sc_light_in(chunk->saved, SC_LIGHT_LAYER_SKY, pos),
        blocks = sc_light_in(chunk->saved, SC_LIGHT_LAYER_BLOCK, pos);
    return tile->generator->type.has_sky_light ? MAX(sky, blocks) : blocks;
}

sc_scratch_options sc_scratch_options_for(const sc_tile *tile, void *context) {
    return (sc_scratch_options){.generator = tile->generator,
                                .provenance = tile->dimension->save->source->provenance,
                                .context = context};
}

// A tick of generation is due at once, so it is gone after the chunk's first game tick. That game
// tick never came if the save still has half of them, with one that nothing can have scheduled
// again. This is usual where players saw further than their simulation distance.
static bool has_ticks_of_generation(const sc_ticked_tile *ticked, int cell) {
    const sc_chunk *generated = ticked->tile->chunks[cell].generated;
    if (ticked->chunks[cell].pending.count == 0)
        return false;
    SC_AUTO sc_pending_list own = sc_list_pending(generated);
    size_t kept = 0, gone = 0;
    bool has_first = false;
    for (const sc_pending *tick = own.items; tick && tick < own.items + own.count; tick++) {
        if (tick->kind == SC_ACTION_MARK)
            continue;
        sc_pos pos = sc_pos_at_index(generated, tick->at);
        const sc_pending *saved = sc_find_pending(ticked, pos, tick->kind, tick->type);
        if (!saved || saved->delay_ticks > 0) {
            gone++;
            continue;
        }
        kept++;
        bool is_at_border = ((pos.x + 1) & 15) < 2 || ((pos.z + 1) & 15) < 2;
        has_first =
            has_first || (!is_at_border && !sc_has_difference_near(ticked->tile, pos, 1, NULL));
    }
    return has_first && kept >= gone;
}

static sc_tick_stage stage_of(const sc_ticked_tile *ticked, int cell) {
    const sc_tile *tile = ticked->tile;
    const sc_tile_chunk *chunk = &tile->chunks[cell];
    int status = sc_saved_status(tile->dimension, sc_cell_pos(tile, cell));
    if (status != SC_NOT_SAVED && status < SC_STATUS_FULL)
        return SC_UNPROCESSED;
    if (!chunk->saved || !chunk->generated)
        return SC_UNSEEN;
    if (chunk->saved->post_processing.count)
        return SC_UNPROCESSED;
    if (ticked->age_ticks > 0 && !has_ticks_of_generation(ticked, cell))
        return SC_TICKED;
    // With no marks to process and no tick run, a chunk is as it was generated.
    return chunk->generated->post_processing.count ? SC_PROCESSED : SC_UNPROCESSED;
}

sc_ticked_tile *sc_ticked_tile_create(sc_tile *tile, const sc_order_evidence *evidence) {
    sc_ticked_tile *ticked = g_new(sc_ticked_tile, 1);
    *ticked = (sc_ticked_tile){.tile = tile,
                               .evidence = evidence,
                               .chunks = g_new0(sc_ticked_chunk, tile->count),
                               .count = tile->count,
                               .age_ticks = sc_save_age(tile->dimension->save),
                               .is_untouched = true};
    for (int cell = 0; cell < tile->count; cell++) {
        const sc_chunk *saved = tile->chunks[cell].saved;
        if (!saved)
            continue;
        ticked->age_ticks = MAX(ticked->age_ticks, saved->last_update);
        ticked->chunks[cell].pending = sc_list_pending(saved);
    }
    for (int cell = 0; cell < tile->count; cell++) {
        sc_tick_stage stage = ticked->chunks[cell].stage = stage_of(ticked, cell);
        ticked->is_untouched &= stage == SC_UNPROCESSED || stage == SC_UNSEEN;
    }
    return ticked;
}

void sc_ticked_tile_free(sc_ticked_tile *ticked) {
    if (!ticked)
        return;
    for (int cell = 0; cell < ticked->count; cell++) {
        SC_LIST_FREE(ticked->chunks[cell].pending);
        SC_LIST_FREE(ticked->chunks[cell].changes);
    }
    g_free(ticked->chunks);
    g_free(ticked);
}
