#include "corpus/builds/unknown_names.h"

#include "sim/data/foreign_names.h"
#include "sim/data/game/presence.h"

// How long a list of names may grow. An error needs room for the file's path before them.
enum { MAX_ERROR_BYTES = SC_ERROR_MESSAGE_BYTES - 256, MAX_CAVEAT_BYTES = 1 << 16 };

void sc_unknown_names_clear(sc_unknown_names *unknown) {
    for (int kind = 0; kind < SC_UNKNOWN_KINDS; kind++)
        g_clear_pointer(&unknown->names[kind], g_tree_unref);
}

static int by_bytes(const void *a, const void *b, void *unused) {
    return strcmp(a, b);
}

static void add(sc_unknown_names *unknown, sc_unknown_kind kind, const char *name) {
    if (!unknown->names[kind])
        unknown->names[kind] = g_tree_new_full(by_bytes, NULL, g_free, NULL);
    g_tree_insert(unknown->names[kind], g_strdup(name), NULL);
}

static sc_build_block foreign_block(sc_unknown_names *unknown, sc_build *build,
                                    sc_stored_state parts) {
    g_autofree char *name = sc_foreign_state_name(parts, &unknown->first);
    add(unknown, SC_UNKNOWN_BLOCK, parts.name);
    if (build->foreign_names.count > UINT16_MAX) {
        sc_fail(&unknown->first, "it has more than the limit of %d states of mods", UINT16_MAX + 1);
        return (sc_build_block){.state = SC_AIR};
    }
    SC_PUSH_IN(&build->arena, build->foreign_names, sc_arena_text(&build->arena, name));
    return (sc_build_block){.state = SC_STAND_IN,
                            .foreign = (uint16_t)(build->foreign_names.count - 1)};
}

sc_build_block sc_look_up_block(sc_unknown_names *unknown, sc_build *build, const sc_nbt *tag,
                                bool is_strict) {
    sc_stored_state parts = sc_stored_state_of(tag);
    if (sc_is_of_a_mod(parts.name))
        return foreign_block(unknown, build, parts);
    sc_state_pattern pattern;
    if (!sc_pattern_start(&pattern, parts.name, &unknown->first)) {
        add(unknown, SC_UNKNOWN_BLOCK, parts.name);
        return (sc_build_block){.state = SC_AIR};
    }
    SC_NBT_EACH (each, parts.properties) {
        const char *value = each->type == SC_NBT_STRING ? each->text : "a value that is not text";
        if (sc_pattern_set(&pattern, each->name, value,
                           is_strict ? &unknown->first : &(sc_error){0}))
            continue;
        g_autofree char *name = g_strdup_printf("%s[%s=%s]", parts.name, each->name, value);
        add(unknown, SC_UNKNOWN_BLOCK, name);
    }
    return (sc_build_block){.state = pattern.state};
}

// A mod's item is listed only with what no version has.
static void check_item(sc_unknown_names *unknown, const char *id) {
    int item = sc_item_find(id);
    if (item < 0 && !sc_is_of_a_mod(id) && !sc_failed(&unknown->first))
        sc_fail_unsupported(&unknown->first, "unknown item \"%s\"%s", id, sc_guess_item(id).hint);
    if (unknown->game ? item >= 0 && !sc_require_item(unknown->game, (sc_item)item, &unknown->first)
                      : item < 0)
        add(unknown, SC_UNKNOWN_ITEM, id);
}

// A stack is told from other compounds with an id by its count or its slot.
static void check_items(sc_unknown_names *unknown, const sc_nbt *tag) {
    SC_NBT_EACH (child, tag) {
        const char *id = child->type == SC_NBT_COMPOUND ? sc_nbt_text(child, "id", "") : "";
        if (*id && (sc_nbt_child(child, "count") || sc_nbt_child(child, "Slot")))
            check_item(unknown, id);
        if (!g_str_has_suffix(child->name, "custom_data") && strcmp(child->name, "data") != 0)
            check_items(unknown, child);
    }
}

static void check_entity(sc_unknown_names *unknown, const sc_nbt *tag) {
    const char *id = sc_nbt_text(tag, "id", "");
    int type = sc_entity_type_find(id);
    if (type < 0 && !sc_is_of_a_mod(id))
        sc_fail_unsupported(&unknown->first, "unknown entity \"%s\"", id);
    if (unknown->game ? type >= 0 && !sc_require_entity_type(unknown->game, (sc_entity_type)type,
                                                             &unknown->first)
                      : type < 0)
        add(unknown, SC_UNKNOWN_ENTITY, id);
    SC_NBT_EACH (passenger, sc_nbt_get(tag, "Passengers", SC_NBT_LIST)) {
        check_entity(unknown, passenger);
    }
}

void sc_find_unknown_data(sc_unknown_names *unknown, const sc_build *build) {
    for (size_t i = 0; i < build->blocks.count; i++)
        check_items(unknown, build->blocks.items[i].data);
    for (size_t i = 0; i < build->entities.count; i++) {
        check_entity(unknown, build->entities.items[i].data);
        check_items(unknown, build->entities.items[i].data);
    }
}

// Appends the names of one kind while there is room, and returns how many that was.
static int append_kind(GString *list, const char *heading, GTree *names, size_t max_bytes) {
    int count = 0;
    for (GTreeNode *node = g_tree_node_first(names); node && list->len < max_bytes;
         node = g_tree_node_next(node)) {
        if (count++ == 0)
            g_string_append_printf(list, "%s%s", list->len ? "; " : "", heading);
        g_string_append_printf(list, "%s \"%s\"", count > 1 ? "," : "",
                               (const char *)g_tree_node_key(node));
    }
    return count;
}

// Appends the names of all kinds, and returns how many there are.
static int append_names(GString *list, const sc_unknown_names *unknown, size_t max_bytes) {
    static const char *const headings[SC_UNKNOWN_KINDS] = {"blocks", "items", "entities"};
    int total = 0, listed = 0;
    for (int kind = 0; kind < SC_UNKNOWN_KINDS; kind++) {
        if (!unknown->names[kind])
            continue;
        total += g_tree_nnodes(unknown->names[kind]);
        listed += append_kind(list, headings[kind], unknown->names[kind], max_bytes);
    }
    if (listed < total)
        g_string_append_printf(list, "; and %d more", total - listed);
    return total;
}

bool sc_refuse_unknown(const sc_unknown_names *unknown, sc_error *error) {
    if (sc_failed(error) || !sc_failed(&unknown->first))
        return !sc_failed(error);
    g_autoptr(GString) list = g_string_new("");
    int total = append_names(list, unknown, MAX_ERROR_BYTES);
    if (total == 1)
        *error = unknown->first;
    else if (unknown->game)
        sc_fail(error, "Minecraft %s lacks %d things: %s", unknown->game->name, total, list->str);
    else
        sc_fail(error, "%d things are unknown: %s", total, list->str);
    return false;
}

const char *sc_describe_unknown(const sc_unknown_names *unknown, sc_arena *arena) {
    g_autoptr(GString) list = g_string_new("");
    if (append_names(list, unknown, MAX_CAVEAT_BYTES) == 0)
        return NULL;
    g_string_prepend(
        list, "what is a mod's is kept but does nothing, and unknown properties are left out: ");
    return sc_arena_text(arena, list->str);
}

bool sc_build_require(const sc_build *build, const sc_game *game, sc_error *error) {
    g_auto(sc_unknown_names) unknown = {.game = game};
    for (size_t i = 0; i < build->blocks.count; i++) {
        sc_state state = build->blocks.items[i].state;
        if (state != SC_STAND_IN && !sc_require_state(game, state, &unknown.first))
            add(&unknown, SC_UNKNOWN_BLOCK, sc_state_info(state)->name);
    }
    sc_find_unknown_data(&unknown, build);
    return sc_refuse_unknown(&unknown, error);
}
