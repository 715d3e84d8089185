#include "goldens/saves/light/stale_judge.h"

#include "goldens/report_text.h"
#include "goldens/saves/decoration/own_turn.h"
#include "goldens/saves/differences.h"
#include "goldens/saves/light/stale_light.h"
#include "goldens/saves/tile_blocks.h"

// Tells whether a neighbour's turn wrote an obstacle at a position, or may have in the game's
// order.
static bool may_be_from_neighbour(const sc_tile *tile, int cell, sc_pos pos) {
    const sc_tile_chunk *chunk = &tile->chunks[cell];
    const sc_block_difference *difference = sc_find_difference_at(tile, pos);
    if (!difference || sc_stops_sky(chunk->generated, pos) || difference->answer == SC_BY_ORDER ||
        difference->answer == SC_UNDECIDED)
        return true;
    for (int near = 0; near < SC_NEAR; near++)
        if (near != SC_NEAR_SELF && tile->chunks[sc_cell_near(tile, cell, near)].has_doubtful_turn)
            return true;
    return false;
}

// A tree writes the distances of the leaves around it again, whichever turn placed them. So leaves
// that a neighbour's turn writes too need not have been there after the chunk's own turn.
static bool are_shared_leaves(const sc_decoration_run *run, int cell, sc_pos pos) {
    const sc_tile_chunk *chunk = &run->tile->chunks[cell];
    if (sc_family_of(sc_saved_block(run->tile, pos)) != SC_FAMILY_LEAVES)
        return false;
    for (int near = 0; near < SC_NEAR; near++) {
        if (near == SC_NEAR_SELF || !sc_decoration_near(run, cell, near))
            continue;
        const sc_block_edits *writes = &sc_part_written_by(run, cell, near)->edits.blocks;
        for (size_t i = 0; i < writes->count; i++)
            if (sc_pos_equal(sc_pos_of_write(writes->items[i], chunk->saved->pos), pos))
                return true;
    }
    return false;
}

// Looks above a stale column's position for a block that stops the sky, and that the game cannot
// have missed. Sets `found` to the highest. `alone` is the chunk after its own turn; if that turn
// is in doubt, only the terrain is known to have been there.
static bool find_known_obstacle(const sc_decoration_run *run, int cell, const sc_chunk *alone,
                                sc_pos lowest, sc_pos *found) {
    const sc_tile *tile = run->tile;
    const sc_tile_chunk *chunk = &tile->chunks[cell];
    const sc_chunk *known = chunk->has_doubtful_turn ? chunk->terrain : alone;
    for (int32_t y = sc_chunk_end_y(chunk->saved) - 1; y >= lowest.y; y--) {
        *found = (sc_pos){lowest.x, y, lowest.z};
        if (!sc_stops_sky(chunk->saved, *found))
            continue;
        bool is_own = sc_stops_sky(known, *found) && !are_shared_leaves(run, cell, *found);
        if (is_own || !may_be_from_neighbour(tile, cell, *found))
            return true;
    }
    return false;
}

static void add_wrong_column(sc_stale_findings *found, const char *dimension, const sc_chunk *saved,
                             sc_pos obstacle) {
    if (found->wrong++ >= SC_MAX_DIFFERENCES)
        return;
    g_autoptr(GString) name = g_string_new("shade under ");
    sc_chunk_append_state_name(name, saved,
                               sc_chunk_get(saved, obstacle.x, obstacle.y, obstacle.z));
    sc_difference where = sc_difference_at(dimension, obstacle);
    where.subject = "sky light";
    where.expected = "light as under open sky";
    where.actual = sc_arena_text(&found->arena, name->str);
    SC_PUSH_IN(&found->arena, found->differences, where);
}

void sc_judge_stale_columns(sc_stale_findings *found, const sc_decoration_run *run, int cell) {
    const sc_saved_dimension *dimension = run->tile->dimension;
    const sc_chunk *saved = run->tile->chunks[cell].saved;
    const sc_source_entry *entry =
        sc_source_find(dimension->save->source, (sc_place){dimension->name, saved->pos});
    const sc_stale_columns *columns = &dimension->stale_columns[entry - dimension->entries];
    if (columns->count == 0)
        return;
    g_autoptr(sc_chunk) alone = sc_chunk_after_own_turn(run, cell);
    found->chunks++;
    found->columns += (int64_t)columns->count;
    for (size_t i = 0; i < columns->count; i++) {
        sc_pos obstacle;
        if (find_known_obstacle(run, cell, alone, columns->items[i], &obstacle))
            add_wrong_column(found, dimension->name, saved, obstacle);
    }
}

void sc_report_stale_columns(const sc_stale_findings *found, const sc_saved_dimension *dimension) {
    if (found->columns == 0)
        return;
    sc_case *judged = sc_add_saved_case(dimension, "stale sky light");
    SC_PUSH(judged->tallies, (sc_tally){"stale columns", found->columns, found->wrong, 0});
    for (size_t i = 0; i < found->differences.count; i++)
        sc_case_add_difference(judged, found->differences.items[i]);
    if (found->wrong)
        judged->summary =
            sc_case_text(judged, "%s of %s columns miss a block that no neighbour's features wrote",
                         sc_format_count(found->wrong).text, sc_format_count(found->columns).text);
    else
        judged->summary = sc_case_text(
            judged, "%s columns in %s chunks miss only what a neighbour's features wrote",
            sc_format_count(found->columns).text, sc_format_count(found->chunks).text);
    sc_capture_finish_case(dimension->save->capture, judged);
}

void sc_stale_findings_clear(sc_stale_findings *found) {
    sc_arena_free(&found->arena);
}
