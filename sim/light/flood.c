#include "sim/light/flood.h"

void sc_make_light_array(sc_chunk *chunk, sc_light_kind kind, int32_t index) {
    for (int32_t i = kind == SC_LIGHT_OF_SKY ? 0 : index; i <= index; i++)
        if (!chunk->light[kind][i])
            chunk->light[kind][i] = memset(sc_arena_alloc(&chunk->arena, SC_LIGHT_BYTES),
                                           kind == SC_LIGHT_OF_SKY ? 0xFF : 0, SC_LIGHT_BYTES);
}

static inline void set(sc_light_engine *light_engine, sc_chunk *chunk, sc_light_kind kind,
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
    set(light_engine, chunk, kind, cell, level);
}

// Its chunk is NULL where light cannot go.
static inline sc_light_node beside(const sc_light_engine *light_engine, sc_light_node node,
                                   sc_direction side) {
    static const int16_t strides[] = {-256, 256, -16, 16, -1, 1}, edges[] = {0, 0, 0, 240, 0, 15};
    int32_t cell = node.cell + strides[side];
    if (!sc_is_horizontal(side))
        return (sc_light_node){
            cell >= 0 && cell >> 12 < node.chunk->section_count + 2 ? node.chunk : NULL, cell, 0};
    if (G_LIKELY((node.cell & (side >= SC_WEST ? 15 : 240)) != edges[side]))
        return (sc_light_node){node.chunk, cell, 0};
    sc_pos step = sc_step((sc_pos){node.chunk->pos.x, 0, node.chunk->pos.z}, side);
    sc_chunk *next = light_engine->find(light_engine->context, (sc_chunk_pos){step.x, step.z});
    return (sc_light_node){sc_is_lit(next) ? next : NULL, cell - 16 * strides[side], 0};
}

// Full sky light goes straight down through clear blocks without loss.
static inline bool is_a_shaft(sc_light_kind kind, sc_direction side, int level) {
    return kind == SC_LIGHT_OF_SKY && side == SC_DOWN && level == SC_FULL_LIGHT;
}

// A neighbour that may have had its light from here loses it. The others will give theirs back.
static void darken_around(sc_light_engine *light_engine, sc_light_kind kind, sc_light_node node) {
    SC_EACH_SIDE (side) {
        sc_light_node next = beside(light_engine, node, side);
        next.level = next.chunk ? (uint8_t)sc_cell_light(next.chunk, kind, next.cell) : 0;
        if (next.level == 0)
            continue;
        if (next.level < node.level || is_a_shaft(kind, side, node.level)) {
            SC_PUSH(light_engine->falling, next);
            next.level = kind == SC_LIGHT_OF_BLOCKS
                             ? sc_state_light[sc_cell_state(next.chunk, next.cell)].emission
                             : 0;
            set(light_engine, next.chunk, kind, next.cell, next.level);
        }
        if (next.level > 1)
            SC_PUSH(light_engine->rising, next);
    }
}

static inline void brighten_around(sc_light_engine *light_engine, sc_light_kind kind,
                                   sc_light_node node) {
    sc_state from = sc_cell_state(node.chunk, node.cell);
#pragma GCC unroll 6
    SC_EACH_SIDE (side) {
        sc_light_node next = beside(light_engine, node, side);
        int least_loss = !is_a_shaft(kind, side, node.level),
            old = next.chunk ? sc_cell_light(next.chunk, kind, next.cell) : SC_FULL_LIGHT;
        if (old >= node.level - least_loss)
            continue;
        sc_state to = sc_cell_state(next.chunk, next.cell);
        int level = node.level - MAX(least_loss, sc_state_light[to].dampening);
        // A block's own shape may seal the way, and a shaft that is sealed carries nothing.
        if (level <= old || sc_light_is_sealed(from, side, to))
            continue;
        next.level = (uint8_t)level;
        set(light_engine, next.chunk, kind, next.cell, level);
        if (level > 1)
            SC_PUSH(light_engine->rising, next);
    }
}

void sc_flood(sc_light_engine *light_engine, sc_light_kind kind) {
    for (size_t i = 0; i < light_engine->falling.count; i++)
        darken_around(light_engine, kind, light_engine->falling.items[i]);
    for (size_t i = 0; i < light_engine->rising.count; i++) {
        sc_light_node node = light_engine->rising.items[i];
        if (sc_cell_light(node.chunk, kind, node.cell) == node.level)
            brighten_around(light_engine, kind, node);
    }
    light_engine->falling.count = light_engine->rising.count = 0;
}
