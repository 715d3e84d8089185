#include "replay/recording/probes.h"

#include "corpus/files.h"
#include "sim/level/signals.h"

// Working out a signal reads blocks near `pos`, so the corners of a square around it are checked.
static bool is_area_loaded(sc_level *level, sc_pos pos) {
    enum { REACH = 3 };
    for (int dz = -REACH; dz <= REACH; dz += 2 * REACH)
        for (int dx = -REACH; dx <= REACH; dx += 2 * REACH)
            if (!sc_loaded_chunk(level, sc_chunk_of(sc_pos_add(pos, (sc_pos){dx, 0, dz}))))
                return false;
    return true;
}

int sc_power_at(sc_level *level, sc_pos pos) {
    if (!is_area_loaded(level, pos))
        return -1;
    sc_state state = sc_get_block(level, pos);
    int power = 0;
    SC_EACH_SIDE (side) {
        int signal =
            sc_state_has(state, SC_IS_SIGNAL_SOURCE | SC_SIGNAL_VARIES)
                ? sc_signal_through(level, pos, state, side, sc_state_traits[state].weak_sides)
                : sc_signal_from(level, sc_step(pos, side), side);
        power = MAX(power, signal);
    }
    return power;
}

void sc_write_probe_header(FILE *out, sc_probes probes) {
    g_autoptr(GString) row = g_string_new("tick");
    for (const sc_pos *pos = probes.positions; pos < probes.positions + probes.count; pos++)
        g_string_append_printf(row, ",state %d %d %d,power %d %d %d", pos->x, pos->y, pos->z,
                               pos->x, pos->y, pos->z);
    sc_write_buffer(out, g_string_append_c(row, '\n'));
}

void sc_write_probe_row(FILE *out, sc_probes probes, sc_simulation *simulation) {
    g_autoptr(GString) row = g_string_new("");
    g_string_printf(row, "%" G_GINT64_FORMAT, sc_ticks_run(simulation->level));
    for (size_t i = 0; i < probes.count; i++) {
        int power = sc_power_at(simulation->level, probes.positions[i]);
        sc_peek_block(simulation->level, probes.positions[i], g_string_append(row, ",\""));
        g_string_append(row, "\",");
        if (power >= 0)
            g_string_append_printf(row, "%d", power);
    }
    sc_write_buffer(out, g_string_append_c(row, '\n'));
}
