// Light propagation is two breadth-first searches, as in the game.
//
// First come the decreases. Each is a cell that has lost its light, with the level that it had. A
// dimmer neighbour may have had its light from there, so it is cleared and queued too. A neighbour
// that is at least as bright has another source, so it is queued as an increase.
//
// Then come the increases. Each gives its neighbours its own level, less their dampening or at
// least 1, wherever that is more than they have. This also refills what the first search cleared
// too much.
#include "sim/light/propagation.h"

void sc_make_light_array(sc_chunk *chunk, sc_light_kind kind, int32_t index) {
    for (int32_t i = kind == SC_LIGHT_LAYER_SKY ? 0 : index; i <= index; i++)
        if (!chunk->light[kind][i])
            chunk->light[kind][i] = memset(sc_arena_alloc(&chunk->arena, SC_LIGHT_BYTES),
                                           kind == SC_LIGHT_LAYER_SKY ? 0xFF : 0, SC_LIGHT_BYTES);
}

static inline void set_level(sc_light_engine *light_engine, sc_chunk *chunk, sc_light_kind kind,
                             int32_t cell, int level) {
    int32_t index = cell >> 12;
    if (!chunk->light[kind][index])
        sc_make_light_array(chunk, kind, index);
    uint8_t *pair = &chunk->light[kind][index][(cell & 4095) >> 1];
    *pair = (uint8_t)(cell & 1 ? (*pair & 0x0F) | level << 4 : (*pair & 0xF0) | level);
    if (!chunk->relit.end) {
        SC_PUSH(light_engine->changed, chunk);
        chunk->relit.first = index;
    }
    chunk->relit.first = MIN(chunk->relit.first, index);
    chunk->relit.end = MAX(chunk->relit.end, index + 1);
}

void sc_set_cell_light(sc_light_engine *light_engine, sc_chunk *chunk, sc_light_kind kind,
                       int32_t cell, int level) {
    set_level(light_engine, chunk, kind, cell, level);
}

// Returns the adjacent cell, which may be in the next chunk. Its chunk is NULL where light cannot
// go: past the top or the bottom, or into a chunk that is not lit.
static inline sc_light_node neighbour_of(const sc_light_engine *light_engine, sc_light_node node,
                                         sc_direction side) {
    // For each direction: how the cell changes, and the x or z bits of a cell at the chunk's edge.
    static const int16_t offsets[] = {-256, 256, -16, 16, -1, 1}, edges[] = {0, 0, 0, 240, 0, 15};
    int32_t cell = node.cell + offsets[side];
    if (!sc_is_horizontal(side))
        return (sc_light_node){
            cell >= 0 && cell >> 12 < node.chunk->section_count + 2 ? node.chunk : NULL, cell, 0};
    if (G_LIKELY((node.cell & (side >= SC_WEST ? 15 : 240)) != edges[side]))
        return (sc_light_node){node.chunk, cell, 0};
    sc_pos step = sc_step((sc_pos){node.chunk->pos.x, 0, node.chunk->pos.z}, side);
    sc_chunk *next = light_engine->find(light_engine->context, (sc_chunk_pos){step.x, step.z});
    return (sc_light_node){sc_is_lit(next) ? next : NULL, cell - 16 * offsets[side], 0};
}

// Full sky light goes straight down through clear blocks without loss.
static inline bool is_direct_sky_light(sc_light_kind kind, sc_direction side, int level) {
    return kind == SC_LIGHT_LAYER_SKY && side == SC_DOWN && level == SC_FULL_LIGHT;
}

// Clears each neighbour that may have had its light from this cell, down to its own emission. Any
// neighbour that still has light to give is queued to spread it.
static void propagate_decrease(sc_light_engine *light_engine, sc_light_kind kind,
                               sc_light_node node) {
    SC_EACH_SIDE (side) {
        sc_light_node next = neighbour_of(light_engine, node, side);
        next.level = next.chunk ? (uint8_t)sc_cell_light(next.chunk, kind, next.cell) : 0;
        if (next.level == 0)
            continue;
        if (next.level < node.level || is_direct_sky_light(kind, side, node.level)) {
            SC_PUSH(light_engine->decreases, next);
            next.level = kind == SC_LIGHT_LAYER_BLOCK
                             ? sc_state_light[sc_cell_state(next.chunk, next.cell)].emission
                             : 0;
            set_level(light_engine, next.chunk, kind, next.cell, next.level);
        }
        if (next.level > 1)
            SC_PUSH(light_engine->increases, next);
    }
}

static inline void propagate_increase(sc_light_engine *light_engine, sc_light_kind kind,
                                      sc_light_node node) {
    sc_state from = sc_cell_state(node.chunk, node.cell);
#pragma GCC unroll 6
    SC_EACH_SIDE (side) {
        sc_light_node next = neighbour_of(light_engine, node, side);
        int least_loss = !is_direct_sky_light(kind, side, node.level),
            old = next.chunk ? sc_cell_light(next.chunk, kind, next.cell) : SC_FULL_LIGHT;
        if (old >= node.level - least_loss)
            continue;
        sc_state to = sc_cell_state(next.chunk, next.cell);
        int level = node.level - MAX(least_loss, sc_state_light[to].dampening);
        // The two blocks' shapes may close the face between them, which stops direct sky light too.
        if (level <= old || sc_light_is_occluded(from, side, to))
            continue;
        next.level = (uint8_t)level;
        set_level(light_engine, next.chunk, kind, next.cell, level);
        if (level > 1)
            SC_PUSH(light_engine->increases, next);
    }
}

static void list_stand_ins_beside(sc_light_engine *light_engine, const sc_light_queue *queue) {
    for (size_t i = 0; i < queue->count; i++) {
        SC_EACH_SIDE (side) {
            sc_light_node next = neighbour_of(light_engine, queue->items[i], side);
            if (next.chunk && queue->items[i].level > 0 &&
                sc_cell_state(next.chunk, next.cell) == SC_STAND_IN)
                SC_PUSH(*light_engine->touched_stand_ins,
                        (sc_pos){next.chunk->pos.x * 16 + (next.cell & 15),
                                 next.chunk->min_y - 16 + (next.cell >> 8),
                                 next.chunk->pos.z * 16 + (next.cell >> 4 & 15)});
        }
    }
}

void sc_propagate_light(sc_light_engine *light_engine, sc_light_kind kind) {
    for (size_t i = 0; i < light_engine->decreases.count; i++)
        propagate_decrease(light_engine, kind, light_engine->decreases.items[i]);
    for (size_t i = 0; i < light_engine->increases.count; i++) {
        sc_light_node node = light_engine->increases.items[i];
        // An entry is out of date if its cell has been cleared or raised since it was queued.
        if (sc_cell_light(node.chunk, kind, node.cell) == node.level)
            propagate_increase(light_engine, kind, node);
    }
    if (G_UNLIKELY(light_engine->touched_stand_ins)) {
        list_stand_ins_beside(light_engine, &light_engine->decreases);
        list_stand_ins_beside(light_engine, &light_engine->increases);
    }
    light_engine->decreases.count = light_engine->increases.count = 0;
}
