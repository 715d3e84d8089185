#include "corpus/anvil/changes/entity_forms.h"

#include "corpus/anvil/changes/tag_changes.h"

// One entity, without its passengers. The arena also holds its key in the table.
typedef struct {
    const sc_nbt *stored, *loaded;
    sc_arena arena;
} entry;

static void free_entry(void *data) {
    sc_arena_free(&((entry *)data)->arena);
    g_free(data);
}

GHashTable *sc_entity_forms_create(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_entry);
}

// Returns the list of its passengers, or NULL if it has none.
static const sc_nbt *passengers_of(const sc_nbt *entity) {
    const sc_nbt *list = sc_nbt_get(entity, "Passengers", SC_NBT_LIST);
    return sc_nbt_children(list) ? list : NULL;
}

static sc_nbt *without_passengers(sc_arena *arena, const sc_nbt *entity) {
    const sc_nbt *passengers = passengers_of(entity);
    sc_nbt *copy = sc_nbt_new(arena, SC_NBT_COMPOUND);
    SC_NBT_EACH (field, entity) {
        if (field != passengers)
            sc_nbt_prepend(copy, sc_nbt_copy(arena, field));
    }
    return copy;
}

static void add_entity(GHashTable *forms, const sc_nbt *stored, const sc_nbt *loaded) {
    entry *added = g_new0(entry, 1);
    added->stored = without_passengers(&added->arena, stored);
    added->loaded = without_passengers(&added->arena, loaded);
    char *key = sc_arena_text(&added->arena, sc_identity_of(&added->arena, stored));
    if (sc_nbt_equal(added->stored, added->loaded) || g_hash_table_contains(forms, key))
        free_entry(added);
    else
        g_hash_table_insert(forms, key, added);
}

// A level keeps the order of the entities that it loads, though it may leave some out.
void sc_entity_forms_add(GHashTable *forms, const sc_nbt *stored, const sc_nbt *loaded) {
    const sc_nbt *next = sc_nbt_children(loaded);
    SC_NBT_EACH (entity, stored) {
        const sc_nbt *uuid = sc_nbt_child(entity, "UUID");
        if (!next || (uuid && !sc_nbt_equal(uuid, sc_nbt_child(next, "UUID"))))
            continue;
        if (uuid)
            add_entity(forms, entity, next);
        sc_entity_forms_add(forms, passengers_of(entity), passengers_of(next));
        next = next->next;
    }
}

// An entity that has changed gets the fields that it lacked. Their defaults may depend on the
// change, as the default health does on the attributes.
static sc_nbt *entity_with_changes(sc_arena *arena, GHashTable *forms, const sc_nbt *entity) {
    const entry *found = g_hash_table_lookup(forms, sc_identity_of(arena, entity));
    sc_nbt *now = without_passengers(arena, entity);
    if (!found)
        return now;
    return sc_with_changes(arena, (sc_tag_forms){found->stored, found->loaded, now,
                                                 .fills_gaps = !sc_nbt_equal(found->loaded, now)});
}

sc_nbt *sc_entities_with_changes(sc_arena *arena, GHashTable *forms, const sc_nbt *list) {
    sc_nbt *result = sc_nbt_new(arena, SC_NBT_LIST), **link = &result->first;
    SC_NBT_EACH (entity, list) {
        *link = entity_with_changes(arena, forms, entity);
        if (passengers_of(entity))
            sc_nbt_set(*link, "Passengers",
                       sc_entities_with_changes(arena, forms, passengers_of(entity)));
        link = &(*link)->next;
        result->count++;
    }
    return result;
}
