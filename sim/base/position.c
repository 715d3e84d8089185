#include "sim/base/position.h"

// The multipliers are large odd numbers, which spread nearby chunks over the table.
static guint hash_position(gconstpointer key) {
    const sc_chunk_pos *pos = key;
    return (guint)pos->x * 0x9E3779B1U + (guint)pos->z * 0x85EBCA77U;
}

static gboolean same_position(gconstpointer a, gconstpointer b) {
    return sc_chunk_pos_equal(*(const sc_chunk_pos *)a, *(const sc_chunk_pos *)b);
}

GHashTable *sc_chunk_table_create(GDestroyNotify free_value) {
    return g_hash_table_new_full(hash_position, same_position, NULL, free_value);
}

const char *const sc_direction_names[SC_DIRECTIONS] = {"down",  "up",   "north",
                                                       "south", "west", "east"};
