// The few public functions that belong to no subject.
#include "sim/base/random.h"

#include <glib.h>
#include <simctl/generate.h>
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

int64_t sc_parse_seed(const char *text) {
    return sc_seed_from_text(text);
}
