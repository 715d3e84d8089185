// The culprits are tried from the surest to the least sure:
//
// 1. A run that would place the block if its count or its chance were higher (generous_runs.h).
// 2. A run nearby that is wrong already, and places such blocks.
// 3. A stage of the terrain, if it makes such blocks (terrain_stages.h).
// 4. A run that placed such a block right beside it.
// 5. Any run nearby that places such blocks.
#include "goldens/saves/judging/stray_blocks.h"

#include "goldens/saves/judging/generous_runs.h"
#include "goldens/saves/judging/terrain_stages.h"

static bool is_stray(const sc_blame *blame) {
    return !blame->has_run && !blame->stage;
}

typedef struct {
    const sc_blames *blames;
    bool *has_strays; // by cell
} search;

static bool find_strays(const search *self) {
    const sc_tile *tile = self->blames->run->tile;
    bool has_any = false;
    for (int cell = 0; cell < tile->count; cell++) {
        self->has_strays[cell] = false;
        SC_EACH_UNANSWERED (difference, &tile->chunks[cell])
            if (tile->chunks[cell].is_wanted &&
                is_stray(sc_blame_for(self->blames, cell, difference)))
                has_any = self->has_strays[cell] = true;
    }
    return has_any;
}

static void blame_generous_runs(const search *self) {
    SC_AUTO sc_generous_hits hits = sc_run_generously(self->blames->run, self->has_strays);
    for (size_t i = 0; i < hits.count; i++) {
        sc_blame *blame = sc_open_blame_at(self->blames, hits.items[i].pos);
        if (blame && is_stray(blame))
            *blame = (sc_blame){true, .placement = hits.items[i].placement};
    }
}

// Returns the names of the features and structures that are to blame for a wrong block.
static GHashTable *wrong_features(const sc_blames *blames) {
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int cell = 0; cell < blames->run->tile->count; cell++) {
        SC_EACH_UNANSWERED (difference, &blames->run->tile->chunks[cell]) {
            const sc_blame *blame = sc_blame_for(blames, cell, difference);
            if (blame->has_run && !g_hash_table_contains(names, sc_blamed_run(blames, blame)->name))
                g_hash_table_add(names, g_strdup(sc_blamed_run(blames, blame)->name));
        }
    }
    return names;
}

// Blames a run for the strays of a cell that it could have written.
static void blame_run(const sc_blames *blames, int cell, sc_placement run) {
    const sc_tile *tile = blames->run->tile;
    const sc_footprint *footprint = sc_footprint_of_placement(blames, run);
    sc_block_box box = sc_footprint_box(footprint, sc_cell_pos(tile, run.cell));
    SC_EACH_UNANSWERED (difference, &tile->chunks[cell]) {
        sc_blame *blame = sc_blame_for(blames, cell, difference);
        if (is_stray(blame) && sc_footprint_has(footprint, difference->saved) &&
            sc_block_box_contains(box, sc_pos_at_index(tile->chunks[cell].saved, difference->at)))
            *blame = (sc_blame){true, .placement = run};
    }
}

// Tries the runs around each cell, its own turn's first. A feature counts if it is among `names`,
// or, if that is NULL, if its run has written to the cell.
static void blame_nearby_runs(const search *self, GHashTable *names) {
    const sc_decoration_run *run = self->blames->run;
    for (int i = 0; i < run->tile->count * SC_NEAR; i++) {
        int cell = i / SC_NEAR, near = (i + SC_NEAR_SELF) % SC_NEAR;
        if (!self->has_strays[cell])
            continue;
        const sc_decoration *turn = sc_decoration_near(run, cell, near);
        for (size_t index = 0; turn && index < turn->features.count; index++)
            if (names ? g_hash_table_contains(names, turn->features.items[index].name)
                      : sc_writes_of_run(turn, index, sc_opposite_near(near)).count > 0)
                blame_run(
                    self->blames, cell,
                    (sc_placement){.cell = sc_cell_near(run->tile, cell, near), .run = (int)index});
    }
}

static void blame_for_neighbours(const sc_blames *blames, sc_pos written, sc_state state,
                                 sc_placement run) {
    SC_EACH_POS (pos, sc_blocks_around(written, 1)) {
        sc_blame *blame = sc_open_blame_at(blames, pos);
        if (blame && is_stray(blame) &&
            sc_state_is(sc_saved_block(blames->run->tile, pos), sc_state_block[state]))
            *blame = (sc_blame){true, .placement = run};
    }
}

static void blame_adjacent_runs(const search *self) {
    const sc_decoration_run *run = self->blames->run;
    for (int i = 0; i < run->tile->count * SC_NEAR; i++) {
        int cell = i / SC_NEAR, near = i % SC_NEAR;
        const sc_decoration *turn =
            self->has_strays[cell] ? sc_decoration_near(run, cell, near) : NULL;
        for (size_t index = 0; turn && index < turn->features.count; index++) {
            sc_logged_writes writes = sc_writes_of_run(turn, index, sc_opposite_near(near));
            sc_placement placement = {sc_cell_near(run->tile, cell, near), .run = (int)index};
            for (size_t next = 0; next < writes.count; next++)
                blame_for_neighbours(
                    self->blames, sc_pos_of_write(writes.items[next], sc_cell_pos(run->tile, cell)),
                    writes.items[next].state, placement);
        }
    }
}

void sc_blame_stray_blocks(const sc_blames *blames, sc_error *error) {
    size_t cells = (size_t)blames->run->tile->count;
    g_autofree bool *has_strays = g_new0(bool, cells);
    search self = {blames, has_strays};
    if (!find_strays(&self))
        return;
    blame_generous_runs(&self);
    g_autoptr(GHashTable) wrong = wrong_features(blames);
    blame_nearby_runs(&self, wrong);
    if (find_strays(&self))
        sc_blame_terrain_stages(blames, has_strays, error);
    if (find_strays(&self))
        blame_adjacent_runs(&self);
    blame_nearby_runs(&self, NULL);
}
