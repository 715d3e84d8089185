#include "sim/data/mixed_lists.h"

#include <glib.h>

void sc_nbt_wrap_if_mixed(sc_arena *arena, sc_nbt *list) {
    if (list->type != SC_NBT_LIST)
        return;
    bool is_mixed = false;
    SC_NBT_EACH (element, list)
        is_mixed |= element->type != list->first->type;
    for (sc_nbt *element = list->first; is_mixed && element; element = element->next) {
        if (element->type == SC_NBT_COMPOUND)
            continue;
        sc_nbt *value = sc_arena_copy(arena, element, sizeof *element);
        *element = (sc_nbt){SC_NBT_COMPOUND, 1, "", g_steal_pointer(&value->next), .first = value};
    }
}

const sc_nbt *sc_nbt_unwrapped(const sc_nbt *element) {
    bool wraps =
        element->type == SC_NBT_COMPOUND && element->count == 1 && !element->first->name[0];
    return wraps ? element->first : element;
}
