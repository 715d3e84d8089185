// Prints two times, in CPU seconds: that of lighting the chunks that a session loads before its
// first tick, and that of running its ticks.
//
// Usage: SESSION [PACK]... The session must have only inputs, and no expectations.
#include "replay/simulation/simulation.h"
#include "sim/level/lighting.h"

#include <stdio.h>
#include <time.h>

static double seconds_since(clock_t start) {
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

// Applies the lines from `*next` on that are due, and moves `*next` past them.
static void apply_lines(sc_simulation *simulation, const sc_session *session, size_t *next,
                        sc_error *error) {
    for (; *next < session->lines.count &&
           session->lines.items[*next].tick <= sc_ticks_run(simulation->level);
         ++*next)
        sc_apply_input(simulation, &session->lines.items[*next].input, error);
    sc_level_forget_changes(simulation->level);
}

int main(int count, char **arguments) {
    sc_error error = {0};
    g_autoptr(sc_session) session = count > 1 ? sc_session_read(arguments[1], &error) : NULL;
    g_autoptr(sc_simulation) simulation =
        session ? sc_simulation_open(session, (const char *const *)arguments + 2, NULL, 0, &error)
                : NULL;
    if (simulation) {
        size_t next = 0;
        apply_lines(simulation, session, &next, &error);
        // Some chunks are lit already, if a rule read their light during the loading. The time for
        // the others is scaled up to stand for them all.
        double chunks_per_unlit = (double)g_hash_table_size(simulation->level->chunks.by_position) /
                                  MAX(simulation->level->light->unlit.count, 1);
        clock_t start = clock();
        sc_update_light(simulation->level);
        printf("%f\n", seconds_since(start) * chunks_per_unlit);
        start = clock();
        while (sc_ticks_run(simulation->level) < session->ticks &&
               sc_simulation_tick(simulation, &error))
            apply_lines(simulation, session, &next, &error);
        printf("%f\n", seconds_since(start));
    }
    (void)fputs(error.message, stderr);
    return !simulation || sc_failed(&error);
}
