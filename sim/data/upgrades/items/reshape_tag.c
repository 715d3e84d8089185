// The parts of an item's `tag` whose components have another shape.
#include "sim/data/identifier.h"
#include "sim/data/upgrades/items/items.h"
#include "sim/data/upgrades/shared_forms.h"
#include "sim/data/upgrades/state_text.h"

// Adds a child in constant time, unless its key is among those that were added before.
static void put_once(GHashTable *keys, sc_nbt *compound, const char *key, sc_nbt *child) {
    if (g_hash_table_add(keys, g_strdup(key)))
        sc_nbt_prepend(compound, child)->name = key;
}

static GHashTable *new_keys(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

// Of two levels for one enchantment, the game keeps the last.
void sc_reshape_enchantments(sc_upgrade *upgrade, sc_nbt *list) {
    SC_AUTO SC_LIST(const sc_nbt *) entries = {0};
    SC_NBT_EACH (entry, list)
        SC_PUSH(entries, entry);
    g_autoptr(GHashTable) keys = new_keys();
    sc_nbt *levels = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
    for (size_t i = entries.count; i-- > 0;) {
        const char *id = sc_nbt_text(entries.items[i], "id", "");
        double level = sc_nbt_real(entries.items[i], "lvl", 0);
        if (*id && level >= 1)
            put_once(keys, levels, sc_keep_identifier(upgrade->arena, id),
                     sc_nbt_new_number(upgrade->arena, SC_NBT_INT, MIN(level, UINT8_MAX)));
    }
    sc_replace_value(list, levels);
    sc_wrap_value(upgrade, list, "levels");
}

void sc_reshape_block_predicate(sc_upgrade *upgrade, sc_nbt *text) {
    const char *nbt = strchr(text->text, '{');
    g_autofree char *state =
        nbt ? g_strndup(text->text, (size_t)(nbt - text->text)) : g_strdup(text->text);
    sc_nbt *predicate = sc_state_of_text(upgrade, g_strstrip(state));
    if (!predicate) {
        sc_upgrade_note_unknown(upgrade, "an old item's block predicate \"%s\"", text->text);
        sc_wrap_value(upgrade, text, "blocks");
        return;
    }
    sc_add_namespace(upgrade, sc_rename_key(predicate, "Name", "blocks"));
    sc_rename_key(predicate, "Properties", "state");
    sc_put_string(upgrade, predicate, "nbt", nbt);
    sc_replace_value(text, predicate);
}

// Returns whether some block has the property with the values true and false.
static bool is_flag(const char *name) {
    return sc_id_is_among(
        name,
        "attached berries bloom bottom can_summon conditional cracked crafting disarmed down drag "
        "east enabled extended eye falling hanging has_* in_wall inverted lit locked north "
        "*occupied open persistent "
        "powered short shrieking signal_fire snowy south triggered unstable up waterlogged west");
}

void sc_reshape_block_state(sc_upgrade *upgrade, sc_nbt *properties) {
    SC_NBT_EACH_TO_EDIT (value, properties) {
        if (!sc_nbt_is_number(value))
            continue;
        sc_retype_number(upgrade, value, SC_NBT_INT);
        const char *flag = value->integer ? "true" : "false";
        const char *text =
            is_flag(value->name) ? flag : sc_upgrade_format(upgrade, "%d", (int)value->integer);
        sc_replace_value(value, sc_nbt_new_text(upgrade->arena, text));
    }
}

void sc_reshape_modifier(sc_upgrade *upgrade, sc_nbt *modifier) {
    sc_rename_modifier_keys(upgrade, modifier);
    sc_rename_key(modifier, "AttributeName", "type");
    sc_rename_key(modifier, "Slot", "slot");
    sc_put_key(
        modifier, "amount",
        sc_nbt_new_number(upgrade->arena, SC_NBT_DOUBLE, sc_nbt_real(modifier, "amount", 0)));
}

void sc_reshape_slot(sc_upgrade *upgrade, sc_nbt *stack) {
    int64_t slot = sc_nbt_integer(stack, "Slot", 0) & UINT8_MAX;
    sc_take_key(stack, "Slot");
    sc_wrap_value(upgrade, stack, "item");
    sc_put_integer(upgrade, stack, "slot", SC_NBT_INT, slot);
}

static sc_nbt *decoration_of(sc_upgrade *upgrade, const sc_nbt *old) {
    static const char *const types[] = {"player",
                                        "frame",
                                        "red_marker",
                                        "blue_marker",
                                        "target_x",
                                        "target_point",
                                        "player_off_map",
                                        "player_off_limits",
                                        "mansion",
                                        "monument",
                                        "banner_white",
                                        "banner_orange",
                                        "banner_magenta",
                                        "banner_light_blue",
                                        "banner_yellow",
                                        "banner_lime",
                                        "banner_pink",
                                        "banner_gray",
                                        "banner_light_gray",
                                        "banner_cyan",
                                        "banner_purple",
                                        "banner_blue",
                                        "banner_brown",
                                        "banner_green",
                                        "banner_red",
                                        "banner_black",
                                        "red_x",
                                        "village_desert",
                                        "village_plains",
                                        "village_savanna",
                                        "village_snowy",
                                        "village_taiga",
                                        "jungle_temple",
                                        "swamp_hut"};
    sc_arena *arena = upgrade->arena;
    sc_nbt *decoration = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_nbt *type = sc_put_key(decoration, "type",
                              sc_nbt_new_number(arena, SC_NBT_INT, sc_nbt_real(old, "type", 0)));
    sc_name_number(upgrade, type, types, G_N_ELEMENTS(types));
    sc_add_namespace(upgrade, type);
    sc_put_key(decoration, "x", sc_nbt_new_number(arena, SC_NBT_DOUBLE, sc_nbt_real(old, "x", 0)));
    sc_put_key(decoration, "z", sc_nbt_new_number(arena, SC_NBT_DOUBLE, sc_nbt_real(old, "z", 0)));
    sc_put_key(decoration, "rotation",
               sc_nbt_new_number(arena, SC_NBT_FLOAT, sc_nbt_real(old, "rot", 0)));
    return decoration;
}

void sc_reshape_decorations(sc_upgrade *upgrade, sc_nbt *list) {
    g_autoptr(GHashTable) keys = new_keys();
    sc_nbt *by_id = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
    SC_NBT_EACH (old, list)
        put_once(keys, by_id, sc_nbt_text(old, "id", ""), decoration_of(upgrade, old));
    sc_replace_value(list, by_id);
}

void sc_reshape_explosion(sc_upgrade *upgrade, sc_nbt *explosion) {
    static const char *const shapes[] = {"small_ball", "large_ball", "star", "creeper", "burst"};
    sc_nbt *shape = sc_rename_key(explosion, "Type", "shape");
    if (sc_nbt_is_number(shape))
        sc_name_number(upgrade, shape, shapes, G_N_ELEMENTS(shapes));
    else
        sc_put_string(upgrade, explosion, "shape", shapes[0]);
    sc_rename_key(explosion, "Colors", "colors");
    sc_rename_key(explosion, "FadeColors", "fade_colors");
    sc_rename_key(explosion, "Trail", "has_trail");
    sc_rename_key(explosion, "Flicker", "has_twinkle");
}

static void make_filterable(sc_upgrade *upgrade, sc_nbt *text, const sc_nbt *filtered) {
    if (text && text->type != SC_NBT_STRING)
        sc_replace_value(text, sc_nbt_new_text(upgrade->arena, ""));
    sc_wrap_value(upgrade, text, "raw");
    if (filtered && filtered->type == SC_NBT_STRING)
        sc_put_string(upgrade, text, "filtered", filtered->text);
}

// The filtered pages were a compound whose keys were their numbers.
void sc_reshape_book(sc_upgrade *upgrade, sc_nbt *tag) {
    g_autoptr(GHashTable) filtered = new_keys();
    SC_NBT_EACH_TO_EDIT (page, sc_take_key(tag, "filtered_pages"))
        g_hash_table_insert(filtered, g_strdup(page->name), page);
    uint32_t number = 0;
    SC_NBT_EACH_TO_EDIT (page, sc_nbt_get_to_edit(tag, "pages", SC_NBT_LIST)) {
        g_autofree char *key = g_strdup_printf("%u", number++);
        make_filterable(upgrade, page, g_hash_table_lookup(filtered, key));
    }
}
