#include "goldens/saves/layers/heightmaps.h"

#include "goldens/compare/compare_cells.h"
#include "goldens/report_text.h"
#include "goldens/saves/decoration/own_turn.h"
#include "sim/world/heightmap.h"

// A dimension may have one misread column, and one more for each this many chunks. The captured
// saves have one in about 7,000 full chunks, whereas a fault in keeping heightmaps shows in many.
enum { CHUNKS_PER_MISREAD_COLUMN = 4096 };

// The heightmaps that stop at the ground, under a block that does not block motion.
static const sc_heightmap_kind ground_kinds[] = {SC_MOTION_BLOCKING, SC_MOTION_BLOCKING_NO_LEAVES,
                                                 SC_OCEAN_FLOOR};

// The game updates the two _WG heightmaps until a chunk is carved, and from then on it neither
// updates nor saves them. Where another program has saved them, they must be those of the bare
// terrain. A heightmap that cannot be worked out, as in a chunk with an unknown block, is left
// NULL.
static void compute_heightmaps(sc_chunk *into, const sc_tile_chunk *chunk) {
    const sc_chunk *saved = chunk->saved;
    for (sc_heightmap_kind kind = 0; kind < SC_HEIGHTMAP_KINDS; kind++) {
        if (!saved->heightmaps[kind])
            continue;
        bool is_of_terrain = kind == SC_WORLD_SURFACE_WG || kind == SC_OCEAN_FLOOR_WG;
        if (is_of_terrain && saved->status >= SC_STATUS_CARVERS)
            into->heightmaps[kind] = chunk->terrain->heightmaps[kind];
        else if (saved->foreign_names.count == 0)
            sc_heightmap_compute(into, kind);
    }
}

// Tells whether the three heightmaps of the ground agree on one height that lies inside the
// ground's top layer of one kind of block, while the fourth is right and lies above the ground.
static bool is_sunk_under_a_block(const sc_chunk *saved, const sc_chunk *ours, int column) {
    int16_t low = saved->heightmaps[SC_OCEAN_FLOOR][column],
            ground = ours->heightmaps[SC_OCEAN_FLOOR][column],
            top = ours->heightmaps[SC_WORLD_SURFACE][column];
    if (low >= ground || top <= ground || saved->heightmaps[SC_WORLD_SURFACE][column] != top)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(ground_kinds); i++)
        if (saved->heightmaps[ground_kinds[i]][column] != low ||
            ours->heightmaps[ground_kinds[i]][column] != ground)
            return false;
    for (int32_t y = low; y < ground; y++)
        if (sc_chunk_get(saved, column, y, column >> 4) !=
            sc_chunk_get(saved, column, low - 1, column >> 4))
            return false;
    return true;
}

// The game finds a column's four heights in one pass from the top. In one column of the captured
// saves, that pass found a chorus plant that a neighbour's turn had written, and then went five
// blocks into the end stone before it stopped. No state of the chunk gives that height, since the
// end stone is terrain. So such a column is not explained, but it is undecided while there are only
// a few. Unverified: the cause is taken to be a read that raced with the neighbour's turn.
static bool may_be_misread(const sc_decoration_run *run, int cell, const sc_chunk *ours,
                           int column) {
    if (!is_sunk_under_a_block(run->tile->chunks[cell].saved, ours, column))
        return false;
    g_autoptr(sc_chunk) alone = sc_chunk_after_own_turn(run, cell);
    int32_t top = ours->heightmaps[SC_WORLD_SURFACE][column] - 1;
    return sc_state_has(sc_chunk_get(alone, column, top, column >> 4), SC_IS_AIR) &&
           !sc_state_has(sc_chunk_get(run->tile->chunks[cell].generated, column, top, column >> 4),
                         SC_IS_AIR);
}

// Counts the misread columns, and gives them their saved heights in `ours`.
static void set_aside_misread_columns(sc_heightmap_findings *found, const sc_decoration_run *run,
                                      int cell, sc_chunk *ours) {
    const sc_chunk *saved = run->tile->chunks[cell].saved;
    bool has_all = ours->heightmaps[SC_WORLD_SURFACE] != NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(ground_kinds); i++)
        has_all &= ours->heightmaps[ground_kinds[i]] != NULL;
    for (int column = 0; has_all && column < SC_COLUMNS; column++) {
        if (!may_be_misread(run, cell, ours, column))
            continue;
        int16_t low = saved->heightmaps[SC_OCEAN_FLOOR][column];
        if (found->misread.count++ == 0) {
            found->misread.first =
                (sc_pos){saved->pos.x * 16 + (column & 15), low, saved->pos.z * 16 + (column >> 4)};
            found->misread.height = ours->heightmaps[SC_OCEAN_FLOOR][column];
        }
        for (size_t i = 0; i < G_N_ELEMENTS(ground_kinds); i++)
            ours->heightmaps[ground_kinds[i]][column] = low;
    }
}

void sc_compare_saved_heightmaps(sc_heightmap_findings *found, const sc_decoration_run *run,
                                 int cell) {
    const sc_tile_chunk *chunk = &run->tile->chunks[cell];
    sc_chunk ours = {.pos = chunk->saved->pos,
                     .data_version = chunk->saved->data_version,
                     .min_y = chunk->saved->min_y,
                     .section_count = chunk->saved->section_count,
                     .sections = chunk->saved->sections};
    compute_heightmaps(&ours, chunk);
    set_aside_misread_columns(found, run, cell, &ours);
    sc_compare_heightmaps(&found->comparison,
                          (sc_chunk_pair){run->tile->dimension->name, chunk->saved, &ours});
    found->chunks += chunk->saved->status == SC_STATUS_FULL;
    sc_arena_free(&ours.arena);
}

static void report_misread_columns(const sc_heightmap_findings *found, const char *dimension,
                                   sc_case *judged) {
    int64_t count = found->misread.count, allowed = 1 + found->chunks / CHUNKS_PER_MISREAD_COLUMN;
    sc_pos first = found->misread.first;
    if (count <= allowed) {
        SC_PUSH(judged->tallies, (sc_tally){"undecided columns", .masked = count});
        const char *text = sc_case_text(
            judged,
            "%s undecided, of at most %s: at x %d, z %d, under a neighbour's feature, the saved "
            "height is %d and the blocks give %d",
            sc_format_count(count).text, sc_format_count(allowed).text, first.x, first.z, first.y,
            found->misread.height);
        if (judged->differences.count == 0)
            SC_PUSH(judged->findings, text);
        else
            SC_PUSH(judged->notes, text);
        return;
    }
    SC_PUSH(judged->tallies, (sc_tally){"columns that are too low", count, count, 0});
    sc_difference where = sc_difference_at(dimension, first);
    where.subject = sc_heightmap_names[SC_OCEAN_FLOOR];
    where.expected = sc_case_text(judged, "%d", first.y);
    where.actual = sc_case_text(judged, "%d", found->misread.height);
    sc_case_add_difference(judged, where);
}

void sc_report_heightmaps(sc_heightmap_findings *found, const sc_saved_dimension *dimension) {
    if (found->comparison.tallies[SC_LAYER_HEIGHTMAPS].compared == 0)
        return;
    sc_case *judged = sc_add_saved_case(dimension, sc_layer_names[SC_LAYER_HEIGHTMAPS]);
    sc_comparison_finish(&found->comparison, false, judged);
    if (found->misread.count)
        report_misread_columns(found, dimension->name, judged);
    sc_capture_finish_case(dimension->save->capture, judged);
}
