#include "sim/item/components.h"

#include "sim/base/java.h"
#include "sim/data/identifier.h"
#include "sim/data/item_classes.h"
#include "sim/item/default_components.h"

const sc_nbt *sc_component(sc_component_pool *pool, sc_stack stack, const char *name) {
    if (!stack.count)
        return NULL;
    name = sc_short_name(name);
    const sc_nbt *own = sc_stack_component(pool, stack, name);
    if (own || sc_stack_removes_component(pool, stack, name))
        return own;
    return sc_nbt_child(sc_default_components(pool, stack.item), name);
}

double sc_component_number(sc_component_pool *pool, sc_stack stack, const char *name,
                           const char *field, double absent) {
    const sc_nbt *component = sc_component(pool, stack, name),
                 *number = field ? sc_nbt_child(component, field) : component;
    return sc_nbt_is_number(number) ? sc_nbt_number(number) : absent;
}

sc_nbt *sc_all_components(sc_component_pool *pool, sc_stack stack, sc_arena *arena) {
    sc_nbt *all = sc_nbt_new(arena, SC_NBT_COMPOUND);
    SC_NBT_EACH (each, stack.count ? sc_default_components(pool, stack.item) : NULL) {
        if (!sc_stack_removes_component(pool, stack, each->name))
            sc_nbt_set(all, sc_keep_identifier(arena, each->name), sc_nbt_copy(arena, each));
    }
    SC_NBT_EACH (each, sc_stack_components(pool, stack)) {
        if (*each->name != '!')
            sc_nbt_set(all, each->name, sc_nbt_copy(arena, each));
    }
    return all;
}

// Returns the component that a key sets or removes.
static const char *subject_of(const char *key) {
    return sc_short_name(key + (*key == '!'));
}

// Returns a copy of a stack's own components, which may be NULL, that says nothing of one of them.
static sc_nbt *without(sc_arena *arena, const sc_nbt *components, const char *name) {
    sc_nbt *rest = sc_nbt_new(arena, SC_NBT_COMPOUND);
    SC_NBT_EACH (each, components) {
        if (g_ascii_strcasecmp(subject_of(each->name), subject_of(name)) != 0)
            sc_nbt_set(rest, each->name, sc_nbt_copy(arena, each));
    }
    return rest;
}

sc_stack sc_with_patch(sc_component_pool *pool, sc_stack stack, const sc_nbt *patch) {
    if (!sc_nbt_children(patch))
        return stack;
    sc_arena scratch = {0};
    sc_nbt *own = without(&scratch, sc_stack_components(pool, stack), "");
    SC_NBT_EACH (change, patch) {
        SC_NBT_EACH (each, own) {
            if (g_ascii_strcasecmp(subject_of(each->name), subject_of(change->name)) == 0) {
                sc_nbt_remove(own, each);
                break;
            }
        }
        sc_nbt_set(own, change->name, sc_nbt_copy(&scratch, change));
    }
    stack = sc_stack_with_components(pool, stack, own);
    sc_arena_free(&scratch);
    return stack;
}

sc_stack sc_with_component(sc_component_pool *pool, sc_stack stack, const char *name,
                           const sc_nbt *value) {
    sc_arena scratch = {0};
    g_autofree char *key = g_strconcat(value ? "" : "!", name, NULL);
    sc_nbt *own = without(&scratch, sc_stack_components(pool, stack), name);
    sc_nbt_set(own, key,
               value ? sc_nbt_copy(&scratch, value) : sc_nbt_new(&scratch, SC_NBT_COMPOUND));
    stack = sc_stack_with_components(pool, stack, own);
    sc_arena_free(&scratch);
    return stack;
}

sc_stack sc_with_int_component(sc_component_pool *pool, sc_stack stack, const char *name,
                               int32_t value) {
    return sc_with_component(pool, stack, name,
                             &(sc_nbt){.type = SC_NBT_INT, .name = "", .integer = value});
}

sc_stack sc_with_default(sc_component_pool *pool, sc_stack stack, const char *name) {
    sc_arena scratch = {0};
    stack = sc_stack_with_components(pool, stack,
                                     without(&scratch, sc_stack_components(pool, stack), name));
    sc_arena_free(&scratch);
    return stack;
}

sc_stack sc_transmute(sc_component_pool *pool, sc_stack stack, sc_item item, int count) {
    return sc_stack_with_components(pool, sc_stack_of(item, count),
                                    sc_stack_components(pool, stack));
}

bool sc_component_set_has(sc_packs *packs, const char *kind, const sc_nbt *set, const char *id,
                          sc_error *error) {
    if (set && set->type == SC_NBT_STRING)
        return *set->text == '#' ? sc_is_in_tag(packs, kind, id, set->text + 1, error)
                                 : sc_names_vanilla(set->text, sc_short_name(id));
    SC_NBT_EACH (each, set) {
        if (each->type == SC_NBT_STRING && sc_names_vanilla(each->text, sc_short_name(id)))
            return true;
    }
    return false;
}

sc_stack sc_use_remainder(sc_component_pool *pool, sc_stack stack, sc_error *error) {
    const sc_nbt *remainder = sc_component(pool, stack, "use_remainder");
    if (remainder && remainder->type == SC_NBT_STRING)
        return sc_stack_of((sc_item)MAX(sc_item_find(remainder->text), 0), 1);
    return remainder ? sc_stack_from_nbt(pool, remainder, error) : (sc_stack){0};
}

int sc_dye_named(const char *name) {
    for (int i = 0; i < SC_DYE_COLOURS; i++) {
        if (strcmp(name, sc_dye_colours[i].name) == 0)
            return i;
    }
    return -1;
}

// Before dyes had the component, their class held the colour.
int sc_dye_of(sc_component_pool *pool, sc_stack stack) {
    if (!sc_component(pool, sc_stack_of(SC_ITEM_RED_DYE, 1), "dye"))
        return sc_item_classes[stack.item] == SC_CLASS_DYE ? sc_item_colours[stack.item] : -1;
    const sc_nbt *name = sc_component(pool, stack, "dye");
    return name && name->type == SC_NBT_STRING ? sc_dye_named(name->text) : -1;
}

static int32_t whole_number(sc_component_pool *pool, sc_stack stack, const char *name) {
    return MAX(sc_to_int(sc_component_number(pool, stack, name, NULL, 0)), 0);
}

int32_t sc_max_damage(sc_component_pool *pool, sc_stack stack) {
    if (!sc_component(pool, stack, "damage") || sc_component(pool, stack, "unbreakable"))
        return 0;
    return whole_number(pool, stack, "max_damage");
}

int32_t sc_stack_damage(sc_component_pool *pool, sc_stack stack) {
    return MIN(whole_number(pool, stack, "damage"), whole_number(pool, stack, "max_damage"));
}

sc_stack sc_with_damage(sc_component_pool *pool, sc_stack stack, int32_t damage) {
    int32_t most = whole_number(pool, stack, "max_damage");
    return sc_with_int_component(pool, stack, "damage", CLAMP(damage, 0, most));
}
