// A room's blocks as data: read once from the texts in plans/, and built in each chunk it meets.
#pragma once

#include "worldgen/structures/built/piece_writer.h"

extern const char sc_desert_pyramid_plans[], sc_fortress_plans[], sc_jungle_temple_plans[],
    sc_monument_plans[], sc_stronghold_plans[], sc_swamp_hut_plans[];

enum { SC_MAX_MIX = 4 };

// One state, or a mix: a draw picks the first state whose bound it is under, if there is one.
typedef struct {
    int count;
    bool is_mix;
    sc_state states[SC_MAX_MIX];
    float bounds[SC_MAX_MIX];
} sc_paint;

// docs/structure-pieces.md says what each does.
typedef enum {
    SC_STROKE_FILL,
    SC_STROKE_OVER,
    SC_STROKE_SHELL,
    SC_STROKE_LINING,
    SC_STROKE_DAM,
    SC_STROKE_PILE,
    SC_STROKE_STOCK,
    SC_STROKE_FLOOD,
    SC_STROKE_CHEST,
    SC_STROKE_SPAWNER,
    SC_STROKE_MOB,
    SC_STROKE_KINDS
} sc_stroke_kind;

// Sets of flags have a bit for each name given to sc_read_plans.
typedef struct {
    sc_stroke_kind kind;
    uint32_t needs, shuns, flips;
    sc_block_box box;
    const sc_paint *paint;
    const char *subject; // a loot table or a mob
} sc_stroke;

typedef struct {
    const sc_stroke *strokes;
    size_t count;
} sc_plan;

// The plans of those names, in that order. Both lists end with NULL.
const sc_plan *sc_read_plans(sc_arena *arena, const char *text, const char *const *plan_names,
                             const char *const *flag_names, sc_error *error);

// Returns the flags, as the plan has changed them.
uint32_t sc_build(const sc_piece_writer *writer, const sc_plan *plan, uint32_t flags);

// Saves each flag of `which` as a byte of its own name.
void sc_record_flags(const sc_piece_record *record, const char *const *flag_names, uint32_t which,
                     uint32_t flags);
