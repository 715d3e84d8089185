// Finding where light propagation has to start, for a new chunk or for changed blocks.
//
// Spreading light cell by cell is slow, so most of this file keeps cells out of the queues: sky
// light is first brought straight down a whole layer at a time, and only the cells that can
// brighten a neighbour are queued. Queueing more cells would give the same light, only later.
#include "sim/base/bytes.h"
#include "sim/light/propagation.h"

void sc_light_engine_clear(sc_light_engine *light_engine) {
    sc_arena_free(&light_engine->arena);
}

// Gives the lists to the engine's arena, so that the inner loops need only SC_PUSH.
static void own_lists(sc_light_engine *light_engine) {
    SC_OWN(&light_engine->arena, light_engine->increases);
    SC_OWN(&light_engine->arena, light_engine->decreases);
    SC_OWN(&light_engine->arena, light_engine->changed);
}

int sc_light_in(const sc_chunk *chunk, sc_light_kind kind, sc_pos pos) {
    if (!chunk->light[kind] || (kind == SC_LIGHT_LAYER_BLOCK &&
                                (pos.y < chunk->min_y - 16 || pos.y >= sc_chunk_end_y(chunk) + 16)))
        return 0;
    pos.y = CLAMP(pos.y, chunk->min_y - 16, sc_chunk_end_y(chunk) + 15);
    return sc_cell_light(chunk, kind, sc_cell_of(chunk, pos));
}

// Few blocks emit light, so they are looked for this many at a time.
enum { BATCH = 32 };

static bool any_emits_light(const sc_state *states) {
    unsigned emissions = 0;
#pragma GCC unroll 32
    for (int i = 0; i < BATCH; i++)
        emissions |= sc_state_light[states[i]].emission;
    return emissions != 0;
}

// An emitter whose six neighbours are the same state, as deep in a sea of lava, cannot brighten any
// of them. Blocks on the section's faces are not examined.
static bool is_surrounded_by_same_state(const sc_section *section, int32_t index) {
    int32_t x = index & 15, z = index >> 4 & 15, y = index >> 8;
    if (!section->blocks || x % 15 == 0 || z % 15 == 0 || y % 15 == 0)
        return false;
    const sc_state *at = section->blocks + index;
    return at[-1] == *at && at[1] == *at && at[-16] == *at && at[16] == *at && at[-256] == *at &&
           at[256] == *at;
}

// Gives each emitting block its own level, and queues it.
static void seed_block_light(sc_light_engine *light_engine, sc_chunk *chunk) {
    for (int32_t i = 0; i < chunk->section_count; i++) {
        const sc_section *section = &chunk->sections[i];
        for (int32_t index = 0; index < SC_SECTION_BLOCKS &&
                                (section->blocks || sc_state_light[section->uniform].emission);
             index++) {
            while (index % BATCH == 0 && index < SC_SECTION_BLOCKS - BATCH && section->blocks &&
                   !any_emits_light(section->blocks + index))
                index += BATCH;
            uint8_t emission = sc_state_light[sc_section_get(section, index)].emission;
            if (G_LIKELY(!emission))
                continue;
            sc_set_cell_light(light_engine, chunk, SC_LIGHT_LAYER_BLOCK, (i + 1) << 12 | index,
                              emission);
            if (!is_surrounded_by_same_state(section, index))
                SC_PUSH(light_engine->increases,
                        (sc_light_node){chunk, (i + 1) << 12 | index, emission});
        }
    }
}

// One horizontal layer of a chunk, with the sky light that reaches it from straight above.
typedef struct {
    sc_state states[SC_COLUMNS];
    uint8_t levels[SC_COLUMNS], dampenings[SC_COLUMNS];
} sky_layer;

// Moves `sky` down into the next layer. Layers are counted from the bottom of the section under the
// world.
static void descend(sky_layer *sky, const sc_chunk *chunk, int32_t layer) {
    int32_t index = (layer >> 4) - 1;
    const sc_state *blocks = index >= 0 ? chunk->sections[index].blocks : NULL;
    sc_state states[SC_COLUMNS], uniform = index >= 0 ? chunk->sections[index].uniform : SC_AIR;
    for (int column = 0; column < SC_COLUMNS; column++)
        states[column] = blocks ? blocks[(layer & 15) * SC_COLUMNS + column] : uniform;
    for (int column = 0; column < SC_COLUMNS; column++) {
        sky->dampenings[column] = sc_state_light[states[column]].dampening;
        if (G_UNLIKELY(sc_light_is_occluded(sky->states[column], SC_DOWN, states[column])))
            sky->levels[column] = 0;
    }
    memcpy(sky->states, states, sizeof states);
    for (int column = 0; column < SC_COLUMNS; column++) {
        uint8_t level = sky->levels[column], least_loss = level != SC_FULL_LIGHT,
                loss = MAX(sky->dampenings[column], least_loss);
        sky->levels[column] = (uint8_t)(MAX(level, loss) - loss);
    }
}

static bool is_all(const uint8_t *levels, uint8_t level) {
    return levels[0] == level && memcmp(levels, levels + 1, SC_COLUMNS - 1) == 0;
}

// Queues the cells whose sky light may spread sideways: those that are brighter than a neighbour's
// level plus its loss. To keep the loop simple enough to vectorise, a cell at the end of a row is
// also compared with one across the chunk, which at worst queues it for nothing.
static void seed_layer(sc_light_engine *light_engine, sc_chunk *chunk, const sky_layer *sky,
                       int32_t layer) {
    uint8_t padded[16 + SC_COLUMNS + 16], *threshold = padded + 16, can_spread[SC_COLUMNS];
    memset(padded, SC_FULL_LIGHT, sizeof padded);
    for (int column = 0; column < SC_COLUMNS; column++)
        threshold[column] = (uint8_t)(sky->levels[column] + MAX(sky->dampenings[column], 1));
    for (int column = 0; column < SC_COLUMNS; column++) {
        uint8_t level = sky->levels[column];
        can_spread[column] = (level > threshold[column - 1]) | (level > threshold[column + 1]) |
                             (level > threshold[column - 16]) | (level > threshold[column + 16]);
    }
    // Eight flags are read as one big-endian number, whose lowest byte is the last of them.
    for (int first = 0; first < SC_COLUMNS; first += 8) {
        SC_EACH_BIT (bit, sc_load_big_endian(can_spread + first, 8)) {
            int column = first + 7 - (int)bit / 8;
            SC_PUSH(light_engine->increases,
                    (sc_light_node){chunk, layer << 8 | column, sky->levels[column]});
        }
    }
}

// Returns the part of a sky light array that holds one layer.
static uint8_t *sky_row(const sc_chunk *chunk, int32_t layer) {
    return chunk->light[SC_LIGHT_LAYER_SKY][layer >> 4] + (layer & 15) * (SC_COLUMNS / 2);
}

// Lights each column from above, so that only light that goes sideways is left to propagate. It
// starts under the empty sections at the top, and once a layer is wholly dark, so are all below.
static void seed_sky_light(sc_light_engine *light_engine, sc_chunk *chunk) {
    int32_t used = chunk->section_count;
    while (used > 0 && !chunk->sections[used - 1].blocks &&
           chunk->sections[used - 1].uniform == SC_AIR)
        used--;
    sky_layer sky = {0};
    memset(sky.levels, SC_FULL_LIGHT, sizeof sky.levels);
    int32_t layer = used ? (used + 1) * 16 - 1 : -1;
    for (; layer >= 0 && !is_all(sky.levels, 0); layer--) {
        descend(&sky, chunk, layer);
        if (is_all(sky.levels, SC_FULL_LIGHT))
            continue;
        sc_make_light_array(chunk, SC_LIGHT_LAYER_SKY, layer >> 4);
        uint8_t *row = sky_row(chunk, layer);
        for (size_t i = 0; i < SC_COLUMNS / 2; i++)
            row[i] = (uint8_t)(sky.levels[2 * i] | sky.levels[2 * i + 1] << 4);
        seed_layer(light_engine, chunk, &sky, layer);
    }
    for (; layer >= 0; layer--)
        memset(sky_row(chunk, layer), 0, SC_COLUMNS / 2);
}

static bool are_same_and_uniform(const uint8_t *a, const uint8_t *b) {
    return a && b && a[0] == b[0] && memcmp(a, a + 1, SC_LIGHT_BYTES - 1) == 0 &&
           memcmp(a, b, SC_LIGHT_BYTES) == 0;
}

// Compares the cells on the two sides of a border with a lit chunk. Wherever they differ by more
// than one level, the brighter is queued.
static void seed_border(sc_light_engine *light_engine, sc_chunk *chunk, sc_light_kind kind,
                        sc_direction side) {
    sc_pos step = sc_step((sc_pos){chunk->pos.x, 0, chunk->pos.z}, side);
    sc_chunk *other = light_engine->find(light_engine->context, (sc_chunk_pos){step.x, step.z});
    // `across` is the mask of a cell's x or z bits, whichever crosses the border; flipping them
    // gives the facing cell in the other chunk. `along` is the step along the border.
    int32_t across = side >= SC_WEST ? 15 : 240, along = side >= SC_WEST ? 16 : 1,
            edge = sc_sign_of(side) > 0 ? across : 0;
    for (int32_t index = 0; sc_is_lit(other) && index < chunk->section_count + 2; index++) {
        const uint8_t *own = chunk->light[kind][index], *theirs = other->light[kind][index];
        if (own == theirs || are_same_and_uniform(own, theirs))
            continue;
        for (int32_t i = 0; i < SC_COLUMNS; i++) {
            int32_t cell = index << 12 | (i >> 4) << 8 | (i & 15) * along | edge;
            int here = sc_cell_light(chunk, kind, cell),
                there = sc_cell_light(other, kind, cell ^ across);
            if (ABS(here - there) > 1)
                SC_PUSH(light_engine->increases,
                        here > there ? (sc_light_node){chunk, cell, (uint8_t)here}
                                     : (sc_light_node){other, cell ^ across, (uint8_t)there});
        }
    }
}

static sc_light_kind last_kind(const sc_light_engine *light_engine) {
    return light_engine->has_sky ? SC_LIGHT_LAYER_SKY : SC_LIGHT_LAYER_BLOCK;
}

void sc_light_chunk(sc_light_engine *light_engine, sc_chunk *chunk) {
    own_lists(light_engine);
    for (sc_light_kind kind = 0; kind <= last_kind(light_engine); kind++) {
        chunk->light[kind] =
            SC_ARENA_NEW(&chunk->arena, uint8_t *, (size_t)chunk->section_count + 2);
        if (kind == SC_LIGHT_LAYER_SKY)
            seed_sky_light(light_engine, chunk);
        else
            seed_block_light(light_engine, chunk);
        SC_EACH_HORIZONTAL (side) {
            seed_border(light_engine, chunk, kind, side);
        }
        sc_propagate_light(light_engine, kind);
    }
}

// Each changed cell is set to its own emission and queued as a decrease. Propagation then gives it
// whatever light its neighbours have for it.
void sc_light_update(sc_light_engine *light_engine, const sc_pos *changed, size_t count) {
    own_lists(light_engine);
    for (sc_light_kind kind = 0; kind <= last_kind(light_engine); kind++) {
        for (size_t i = 0; i < count; i++) {
            sc_chunk *chunk = light_engine->find(light_engine->context, sc_chunk_of(changed[i]));
            if (!sc_is_lit(chunk))
                continue;
            int32_t cell = sc_cell_of(chunk, changed[i]);
            uint8_t emission = kind == SC_LIGHT_LAYER_BLOCK
                                   ? sc_state_light[sc_cell_state(chunk, cell)].emission
                                   : 0,
                    old = (uint8_t)sc_cell_light(chunk, kind, cell);
            SC_PUSH(light_engine->decreases, (sc_light_node){chunk, cell, old});
            if (emission != old)
                sc_set_cell_light(light_engine, chunk, kind, cell, emission);
            if (emission)
                SC_PUSH(light_engine->increases, (sc_light_node){chunk, cell, emission});
        }
        sc_propagate_light(light_engine, kind);
    }
}
