#include "sim/data/item_components.h"

#include "sim/data/identifier.h"
#include "sim/data/snbt.h"

const sc_nbt *sc_read_default_components(sc_arena *arena, const sc_game *game, sc_item item) {
    g_autoptr(GString) text =
        g_string_new(sc_default_component_texts[sc_default_component_numbers[game->id][item]]);
    g_string_replace(text, "@", sc_items[item].name, 0);
    const char *cursor = text->str;
    return sc_snbt_read(arena, &cursor, &(sc_error){0});
}

bool sc_reads_as(const sc_nbt *own, const sc_nbt *usual) {
    if (!own || !usual)
        return false;
    if (sc_nbt_is_number(own) && usual->type == SC_NBT_FLOAT)
        return (float)sc_nbt_number(own) == (float)sc_nbt_number(usual);
    if (sc_nbt_is_number(own) && sc_nbt_is_number(usual))
        return sc_nbt_number(own) == sc_nbt_number(usual);
    if (own->type != usual->type)
        return false;
    if (own->type == SC_NBT_STRING)
        return strcmp(sc_short_name(own->text), sc_short_name(usual->text)) == 0;
    const sc_nbt *next = sc_nbt_children(own);
    if (own->count != usual->count)
        return false;
    SC_NBT_EACH (child, usual) {
        if (!sc_reads_as(own->type == SC_NBT_LIST ? next : sc_nbt_child(own, child->name), child))
            return false;
        next = next->next;
    }
    return true;
}
