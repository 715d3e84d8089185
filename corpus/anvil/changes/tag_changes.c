// The children of the three forms are paired by name in a compound, and by identity in a list.
// Whatever cannot be paired is one value, which has either changed or not.
#include "corpus/anvil/changes/tag_changes.h"

#include "sim/base/list.h"

enum { STORED, LOADED, NOW, FORMS };

// One child, in each of the forms.
typedef struct {
    const sc_nbt *forms[FORMS];
    bool is_placed;
} member;

// The children of a compound or of a list, in the order of each form.
typedef struct {
    SC_LIST(member *) order[FORMS];
    sc_arena arena;
} members;

static void append_value(GString *out, const sc_nbt *tag) {
    if (tag && tag->type == SC_NBT_STRING)
        g_string_append(out, tag->text);
    else if (sc_nbt_is_number(tag))
        sc_put_decimal(out, (int32_t)tag->integer);
    for (size_t i = 0; tag && tag->type == SC_NBT_INT_ARRAY && i < tag->count; i++)
        sc_put_decimal(g_string_append_c(out, ','), (int32_t)sc_nbt_element(tag, i));
    g_string_append_c(out, ' ');
}

const char *sc_identity_of(sc_arena *arena, const sc_nbt *element) {
    // These are the keys of an entity, of a stack, of a block entity or a scheduled tick, of a
    // section, and of an attribute or an effect. The first that an element has decides.
    static const char *const keys[][5] = {{"UUID"}, {"Slot"}, {"slot"}, {"x", "y", "z", "i"},
                                          {"Y"},    {"id"}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (!sc_nbt_child(element, keys[i][0]))
            continue;
        g_autoptr(GString) identity = g_string_new(keys[i][0]);
        for (const char *const *key = keys[i]; *key; key++)
            append_value(identity, sc_nbt_child(element, *key));
        return sc_arena_text(arena, identity->str);
    }
    return "";
}

// Returns false if the children cannot be told apart.
static bool pair_children(members *all, const sc_nbt *const parents[FORMS]) {
    g_autoptr(GTree) by_key = g_tree_new((GCompareFunc)strcmp);
    for (int form = 0; form < FORMS; form++) {
        bool is_list = parents[form]->type == SC_NBT_LIST;
        SC_NBT_EACH (child, parents[form]) {
            const char *key = is_list ? sc_identity_of(&all->arena, child) : child->name;
            member *found = g_tree_lookup(by_key, key);
            if ((is_list && child->type != SC_NBT_COMPOUND) || (found && found->forms[form]))
                return false;
            if (!found) {
                found = SC_ARENA_NEW(&all->arena, member, 1);
                g_tree_insert(by_key, sc_arena_text(&all->arena, key), found);
            }
            found->forms[form] = child;
            SC_PUSH_IN(&all->arena, all->order[form], found);
        }
    }
    return true;
}

static bool has_kept_order(const members *all) {
    if (all->order[LOADED].count != all->order[NOW].count)
        return false;
    for (size_t i = 0; i < all->order[NOW].count; i++)
        if (all->order[LOADED].items[i] != all->order[NOW].items[i])
            return false;
    return true;
}

// The order is the save's unless the run has changed it.
static sc_nbt *join_children(sc_arena *arena, sc_tag_forms forms, const members *all) {
    sc_nbt *joined = sc_nbt_new(arena, forms.stored->type), **link = &joined->first;
    joined->name = sc_arena_text(arena, forms.stored->name);
    int first = has_kept_order(all) ? STORED : NOW;
    const int orders[] = {first, first == NOW ? STORED : NOW};
    for (size_t k = 0; k < G_N_ELEMENTS(orders); k++) {
        for (size_t i = 0; i < all->order[orders[k]].count; i++) {
            member *each = all->order[orders[k]].items[i];
            if (each->is_placed)
                continue;
            each->is_placed = true;
            sc_tag_forms child = {.stored = each->forms[STORED], .now = each->forms[NOW]};
            child.loaded = child.stored || !forms.fills_gaps ? each->forms[LOADED] : NULL;
            *link = sc_with_changes(arena, child);
            if (*link) {
                link = &(*link)->next;
                joined->count++;
            }
        }
    }
    return joined;
}

// A palette and its data make sense only together. A tag with another id is another thing, such as
// a different item in the same slot.
static bool can_be_taken_apart(sc_tag_forms forms) {
    if (!forms.stored || !forms.loaded || !forms.now || forms.stored->type != forms.now->type ||
        forms.loaded->type != forms.now->type)
        return false;
    if (forms.now->type != SC_NBT_COMPOUND)
        return forms.now->type == SC_NBT_LIST;
    const char *id = sc_nbt_text(forms.now, "id", "");
    return !sc_nbt_child(forms.now, "palette") &&
           strcmp(sc_nbt_text(forms.loaded, "id", ""), id) == 0 &&
           strcmp(sc_nbt_text(forms.stored, "id", ""), id) == 0;
}

sc_nbt *sc_with_changes(sc_arena *arena, sc_tag_forms forms) {
    members all = {0};
    sc_nbt *result;
    if (can_be_taken_apart(forms) &&
        pair_children(&all, (const sc_nbt *[]){forms.stored, forms.loaded, forms.now}))
        result = join_children(arena, forms, &all);
    else
        result =
            sc_nbt_copy(arena, sc_nbt_equal(forms.loaded, forms.now) ? forms.stored : forms.now);
    sc_arena_free(&all.arena);
    return result;
}
