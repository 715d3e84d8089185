#include "goldens/saves/order_file.h"

#include "sim/data/identifier.h"

typedef struct {
    sc_chunk_pos pos;
    uint32_t earlier; // a bit for each far chunk
    bool is_written;
} entry;

struct sc_order_book {
    GHashTable *by_position;
    GPtrArray *in_turn; // tract after tract
    SC_LIST(sc_area) areas;
};

sc_order_book *sc_order_book_create(void) {
    sc_order_book *book = g_new0(sc_order_book, 1);
    book->by_position = sc_chunk_table_create(g_free);
    book->in_turn = g_ptr_array_new();
    return book;
}

void sc_order_book_free(sc_order_book *book) {
    g_hash_table_unref(book->by_position);
    g_ptr_array_unref(book->in_turn);
    g_free(book->areas.items);
    g_free(book);
}

// Where tracts overlap, a chunk's own knows best what came before it.
static void add_chunk(sc_order_book *book, const sc_regrown *run, int cell) {
    sc_chunk_pos pos = sc_cell_pos(run->tract, cell);
    entry *own = g_hash_table_lookup(book->by_position, &pos);
    if (own && !run->tract->lots[cell].is_wanted)
        return;
    if (!own) {
        own = g_memdup2(&(entry){.pos = pos}, sizeof *own);
        g_hash_table_insert(book->by_position, &own->pos, own);
        g_ptr_array_add(book->in_turn, own);
    }
    own->earlier = 0;
    for (int far = 0; far < SC_FAR; far++) {
        int other = sc_cell_far(run->tract, cell, far);
        if (run->made[other] && run->turns[other] < run->turns[cell])
            own->earlier |= 1U << far;
    }
}

void sc_order_book_add(sc_order_book *book, const sc_regrown *run) {
    g_autofree int *by_turn = g_new0(int, run->tract->count);
    sc_area area = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    int count = 0;
    for (int cell = 0; cell < run->tract->count; cell++) {
        if (!run->made[cell])
            continue;
        by_turn[run->turns[cell]] = cell;
        area = sc_area_with(area, sc_cell_pos(run->tract, cell));
        count++;
    }
    for (int turn = 0; turn < count; turn++)
        add_chunk(book, run, by_turn[turn]);
    if (count)
        SC_PUSH(book->areas, area);
}

// After all that came before it. Two tracts may disagree, and then the first claim met stands.
static void write_chunk(sc_order_book *book, entry *own, GString *out) {
    if (own->is_written)
        return;
    own->is_written = true;
    SC_EACH_BIT (far, own->earlier) {
        sc_chunk_pos pos = {own->pos.x + (int32_t)far / 5 - 2, own->pos.z + (int32_t)far % 5 - 2};
        write_chunk(book, g_hash_table_lookup(book->by_position, &pos), out);
    }
    g_string_append_printf(out, "%d %d\n", own->pos.x, own->pos.z);
}

bool sc_order_book_write(sc_order_book *book, const sc_saved_dimension *dimension,
                         sc_output *output, sc_error *error) {
    g_autoptr(GString) out = g_string_new(
        "# The order of decoration that fits a save best: x and z of each chunk, first to last.\n");
    for (size_t i = 0; i < book->areas.count; i++) {
        sc_area area = book->areas.items[i];
        g_string_append_printf(
            out, "# gen --seed %" G_GINT64_FORMAT " --dimension %s --area %d,%d:%d,%d\n",
            dimension->generator->seed, sc_short_name(dimension->name), area.min.x, area.min.z,
            area.max.x, area.max.z);
    }
    for (guint i = 0; i < book->in_turn->len; i++)
        write_chunk(book, book->in_turn->pdata[i], out);
    return sc_output_write(output, out->str, out->len, error);
}
