// The few public functions that belong to no subject.
#include <glib.h>
#include <simctl/version.h>

void sc_free(void *memory) {
    g_free(memory);
}

const char *sc_version(void) {
    return SC_VERSION;
}

const char *sc_game_version(void) {
    return SC_GAME_VERSION;
}
