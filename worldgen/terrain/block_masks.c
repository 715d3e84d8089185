#include "worldgen/terrain/block_masks.h"

// The states that one mask stands for, with repeats if there are fewer than three. The noise step
// places only air, lava, the default block, the default fluid and ore veins, which are in no mask.
typedef struct {
    sc_state a, b, c;
} state_kind;

// `always`, and the default block and default fluid if they have `flags` but not `unless`.
static state_kind states_with(const sc_noise_settings *settings, unsigned flags, unsigned unless,
                              sc_state always) {
    sc_state block = settings->default_block, fluid = settings->default_fluid;
    return (state_kind){
        always, sc_state_has(block, flags) && !sc_state_has(block, unless) ? block : always,
        sc_state_has(fluid, flags) && !sc_state_has(fluid, unless) ? fluid : always};
}

static inline bool is_of(state_kind kind, sc_state state) {
    return (state == kind.a) | (state == kind.b) | (state == kind.c);
}

// Makes one mask of one section. Its highest block ends up in bit 0.
static void build_mask(const sc_section *section, state_kind kind, uint16_t *restrict plane) {
    const sc_state *blocks = section->blocks;
    if (!blocks) {
        memset(plane, is_of(kind, section->uniform) ? 0xFF : 0, SC_COLUMNS * sizeof *plane);
        return;
    }
    for (int column = 0; column < SC_COLUMNS; column++) {
        uint16_t bits = 0;
#pragma GCC unroll 16
        for (int y = 0; y < 16; y++)
            bits = (uint16_t)(bits * 2 + is_of(kind, blocks[y * SC_COLUMNS + column]));
        plane[column] = bits;
    }
}

static int32_t word_count(const sc_block_masks *masks) {
    return (masks->section_count + 3) / 4;
}

sc_block_masks sc_block_masks_of(const sc_chunk *chunk, const sc_noise_settings *settings) {
    sc_state default_block = settings->default_block;
    const state_kind kinds[] = {
        [SC_MASK_DEFAULT_BLOCK] = {default_block, default_block, default_block},
        [SC_MASK_AIR] = states_with(settings, SC_IS_AIR, 0, SC_AIR),
        [SC_MASK_FLUID] =
            states_with(settings, SC_HAS_FLUID, SC_IS_AIR, sc_default_state(SC_BLOCK_LAVA))};
    sc_block_masks masks = {chunk->section_count, NULL};
    masks.planes = g_malloc0_n((size_t)word_count(&masks) * 4, sizeof *masks.planes);
    for (int32_t i = 0; i < chunk->section_count; i++)
        for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
            build_mask(&chunk->sections[chunk->section_count - 1 - i], kinds[kind],
                       masks.planes[i][kind]);
    return masks;
}

void sc_block_masks_read(const sc_block_masks *masks, int32_t column,
                         sc_column_bits bits[SC_MASK_KINDS]) {
    for (int32_t word = 0; word < word_count(masks); word++) {
        for (sc_block_mask_kind kind = 0; kind < SC_MASK_DEFERRED; kind++) {
            uint64_t joined = 0;
            for (int part = 0; part < 4; part++)
                joined |= (uint64_t)masks->planes[word * 4 + part][kind][column] << 16 * part;
            bits[kind].words[word] = joined;
        }
        bits[SC_MASK_DEFERRED].words[word] = 0;
    }
}

void sc_block_masks_store_deferred(sc_block_masks *masks, int32_t column,
                                   const sc_column_bits *deferred) {
    for (int32_t word = 0; word < word_count(masks); word++)
        for (int part = 0; deferred->words[word] && part < 4; part++)
            masks->planes[word * 4 + part][SC_MASK_DEFERRED][column] =
                (uint16_t)(deferred->words[word] >> 16 * part);
}

static void set_masked(sc_state *restrict blocks, const uint16_t *restrict plane, sc_state state) {
    for (int y = 0; y < 16; y++, blocks += SC_COLUMNS) {
        uint16_t bit = (uint16_t)(0x8000 >> y);
        for (int column = 0; column < SC_COLUMNS; column++) {
            sc_state old = blocks[column];
            blocks[column] = plane[column] & bit ? state : old;
        }
    }
}

void sc_block_masks_place_deferred(const sc_block_masks *masks, sc_chunk *chunk, sc_state state) {
    for (int32_t i = 0; i < chunk->section_count; i++) {
        const uint16_t *plane = masks->planes[i][SC_MASK_DEFERRED];
        uint16_t any = 0;
        for (int column = 0; column < SC_COLUMNS; column++)
            any |= plane[column];
        if (any)
            set_masked(sc_section_expand(&chunk->sections[chunk->section_count - 1 - i]), plane,
                       state);
    }
}
