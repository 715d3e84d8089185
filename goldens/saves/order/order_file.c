#include "goldens/saves/order/order_file.h"

#include "sim/data/identifier.h"

typedef struct {
    sc_chunk_pos pos;
    uint32_t earlier; // a bit for each far chunk that came before it
    bool is_written;
} ordered_chunk;

struct sc_joined_order {
    GHashTable *by_position;
    GPtrArray *in_turn;     // the same chunks, tile after tile, each in its order
    SC_LIST(sc_area) areas; // the decorated chunks of each tile
    sc_arena arena;
};

sc_joined_order *sc_joined_order_create(void) {
    sc_joined_order *joined = g_new0(sc_joined_order, 1);
    joined->by_position = sc_chunk_table_create(g_free);
    joined->in_turn = g_ptr_array_new();
    return joined;
}

void sc_joined_order_free(sc_joined_order *joined) {
    g_hash_table_unref(joined->by_position);
    g_ptr_array_unref(joined->in_turn);
    sc_arena_free(&joined->arena);
    g_free(joined);
}

// The margins of tiles overlap. The tile that judges a chunk knows best what came before it, so
// only that tile may replace an earlier entry.
static void add_chunk(sc_joined_order *joined, const sc_decoration_run *run, int cell) {
    sc_chunk_pos pos = sc_cell_pos(run->tile, cell);
    ordered_chunk *chunk = g_hash_table_lookup(joined->by_position, &pos);
    if (chunk && !run->tile->chunks[cell].is_wanted)
        return;
    if (!chunk) {
        chunk = g_memdup2(&(ordered_chunk){.pos = pos}, sizeof *chunk);
        g_hash_table_insert(joined->by_position, &chunk->pos, chunk);
        g_ptr_array_add(joined->in_turn, chunk);
    }
    chunk->earlier = 0;
    for (int far = 0; far < SC_FAR; far++) {
        int other = sc_cell_far(run->tile, cell, far);
        if (run->decorations[other] && run->turns[other] < run->turns[cell])
            chunk->earlier |= 1U << far;
    }
}

void sc_joined_order_add(sc_joined_order *joined, const sc_decoration_run *run) {
    g_autofree int *by_turn = g_new0(int, run->tile->count);
    sc_area area = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    int count = 0;
    for (int cell = 0; cell < run->tile->count; cell++) {
        if (!run->decorations[cell])
            continue;
        by_turn[run->turns[cell]] = cell;
        area = sc_area_with(area, sc_cell_pos(run->tile, cell));
        count++;
    }
    for (int turn = 0; turn < count; turn++)
        add_chunk(joined, run, by_turn[turn]);
    if (count)
        SC_PUSH_IN(&joined->arena, joined->areas, area);
}

// Writes all that came before a chunk, and then the chunk. Two tiles may disagree on the order of a
// pair, and then whichever is met first holds.
static void write_chunk(sc_joined_order *joined, ordered_chunk *chunk, GString *out) {
    if (chunk->is_written)
        return;
    chunk->is_written = true;
    SC_EACH_BIT (far, chunk->earlier) {
        sc_chunk_pos pos = {chunk->pos.x + (int32_t)far / 5 - 2,
                            chunk->pos.z + (int32_t)far % 5 - 2};
        write_chunk(joined, g_hash_table_lookup(joined->by_position, &pos), out);
    }
    g_string_append_printf(out, "%d %d\n", chunk->pos.x, chunk->pos.z);
}

bool sc_joined_order_write(sc_joined_order *joined, const sc_saved_dimension *dimension,
                           sc_output *output, sc_error *error) {
    g_autoptr(GString) out = g_string_new(
        "# The order of decoration that fits a save best: x and z of each chunk, first to last.\n");
    for (size_t i = 0; i < joined->areas.count; i++) {
        sc_area area = joined->areas.items[i];
        g_string_append_printf(
            out, "# gen --seed %" G_GINT64_FORMAT " --dimension %s --area %d,%d:%d,%d\n",
            dimension->generator->seed, sc_short_name(dimension->name), area.min.x, area.min.z,
            area.max.x, area.max.z);
    }
    for (guint i = 0; i < joined->in_turn->len; i++)
        write_chunk(joined, joined->in_turn->pdata[i], out);
    return sc_output_write(output, out->str, out->len, error);
}
