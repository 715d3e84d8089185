#include "sim/item/default_components.h"

#include "sim/data/identifier.h"
#include "sim/data/item_components.h"

const sc_nbt *sc_default_components(sc_component_pool *pool, sc_item item) {
    if (!pool->defaults)
        pool->defaults = SC_ARENA_NEW(&pool->arena, const sc_nbt *, SC_ITEM_COUNT);
    if (!pool->defaults[item])
        pool->defaults[item] = sc_read_default_components(&pool->arena, pool->game, item);
    return pool->defaults[item];
}

static const char *full_name(sc_arena *arena, const char *name) {
    const char *full = sc_keep_identifier(arena, name);
    return sc_modified_utf8_length(full) < SC_MAX_NBT_TEXT_BYTES ? full : name;
}

static sc_nbt *enchantments_as_saved(sc_arena *arena, const sc_nbt *levels) {
    sc_nbt *saved = sc_nbt_new(arena, SC_NBT_COMPOUND);
    SC_NBT_EACH (each, levels) {
        if (sc_nbt_is_number(each))
            sc_nbt_set(saved, full_name(arena, each->name),
                       sc_nbt_new_number(arena, SC_NBT_INT, sc_nbt_number(each)));
    }
    return saved;
}

// A potion's id may stand for the whole component.
static sc_nbt *potion_as_saved(sc_arena *arena, const sc_nbt *value) {
    bool is_id = value->type == SC_NBT_STRING;
    sc_nbt *saved = is_id ? sc_nbt_new(arena, SC_NBT_COMPOUND) : sc_nbt_copy(arena, value);
    const char *potion = is_id ? value->text : sc_nbt_text(value, "potion", NULL);
    if (potion)
        sc_nbt_set(saved, "potion", sc_nbt_new_text(arena, full_name(arena, potion)));
    return saved;
}

static sc_nbt *under_raw(sc_arena *arena, const sc_nbt *text) {
    if (sc_nbt_child(text, "raw"))
        return sc_nbt_copy(arena, text);
    sc_nbt *filterable = sc_nbt_new(arena, SC_NBT_COMPOUND);
    sc_nbt_set(filterable, "raw", sc_nbt_copy(arena, text));
    return filterable;
}

// A text may stand for a book's title or page.
static sc_nbt *book_as_saved(sc_arena *arena, const sc_nbt *value) {
    sc_nbt *saved = sc_nbt_copy(arena, value);
    const sc_nbt *pages = sc_nbt_get(value, "pages", SC_NBT_LIST);
    if (sc_nbt_child(value, "title"))
        sc_nbt_set(saved, "title", under_raw(arena, sc_nbt_child(value, "title")));
    if (!pages)
        return saved;
    SC_AUTO SC_LIST(const sc_nbt *) given = {0};
    SC_NBT_EACH (page, pages) {
        SC_PUSH(given, page);
    }
    sc_nbt *list = sc_nbt_set(saved, "pages", sc_nbt_new(arena, SC_NBT_LIST));
    for (size_t i = given.count; i-- > 0;)
        sc_nbt_prepend(list, under_raw(arena, given.items[i]));
    return saved;
}

// Respells the components that people commonly write in a shorter way than the game does.
static sc_nbt *as_saved(sc_arena *arena, const char *name, const sc_nbt *value) {
    static const char *const ints[] = {"damage",      "max_damage", "max_stack_size",
                                       "repair_cost", "map_id",     "dyed_color"};
    static const char *const levels[] = {"enchantments", "stored_enchantments"};
    if (sc_nbt_is_number(value) && sc_find_name(name, ints, G_N_ELEMENTS(ints)) >= 0)
        return sc_nbt_new_number(arena, SC_NBT_INT, sc_nbt_number(value));
    if (value->type == SC_NBT_COMPOUND && !sc_nbt_get(value, "levels", SC_NBT_COMPOUND) &&
        sc_find_name(name, levels, G_N_ELEMENTS(levels)) >= 0)
        return enchantments_as_saved(arena, value);
    if (sc_names_vanilla(name, "potion_contents"))
        return potion_as_saved(arena, value);
    if (value->type == SC_NBT_COMPOUND && (sc_names_vanilla(name, "written_book_content") ||
                                           sc_names_vanilla(name, "writable_book_content")))
        return book_as_saved(arena, value);
    return sc_nbt_copy(arena, value);
}

sc_nbt *sc_canonical_components(sc_component_pool *pool, sc_item item, const sc_nbt *components,
                                sc_arena *arena) {
    if (!sc_nbt_children(components))
        return NULL;
    sc_nbt *canonical = sc_nbt_new(arena, SC_NBT_COMPOUND);
    SC_NBT_EACH (component, components) {
        bool is_removed = *component->name == '!';
        const char *name = full_name(arena, component->name + is_removed);
        const sc_nbt *usual = sc_nbt_child(sc_default_components(pool, item), sc_short_name(name));
        if (is_removed && usual) {
            g_autofree char *mark = g_strconcat("!", name, NULL);
            sc_nbt_set(canonical, sc_arena_text(arena, mark), sc_nbt_new(arena, SC_NBT_COMPOUND));
        } else if (!is_removed && !sc_reads_as(component, usual)) {
            sc_nbt_set(canonical, name, as_saved(arena, name, component));
        }
    }
    return canonical;
}
