// The names by which a scenario knows its entities.
#include "replay/scenario/subjects.h"
#include "sim/base/uuid.h"

// Entities that have been removed stay in memory, so a scenario may name only this many.
enum { MAX_NAMES = 1 << 16 };

static sc_named_entity *find_name(sc_scenario *self, const char *name) {
    for (size_t i = 0; i < self->named.count; i++)
        if (strcmp(self->named.items[i].name, name) == 0)
            return &self->named.items[i];
    return NULL;
}

static void add_name(sc_scenario *self, const char *name, sc_entity *entity) {
    if (self->named.count == MAX_NAMES)
        sc_fail(self->error, "more than the limit of %d entities", MAX_NAMES);
    SC_PUSH_IN(&self->arena, self->named,
               (sc_named_entity){.name = sc_arena_text(&self->arena, name), .entity = entity});
}

void sc_name_entity(sc_scenario *self, const char *name, sc_entity *entity) {
    sc_named_entity *known = find_name(self, name);
    g_hash_table_add(self->seen, entity);
    if (known)
        known->entity = entity;
    else
        add_name(self, name, entity);
}

// A command that is repeated gives its entities the same seeds, and so the same UUIDs. The game
// refuses to add an entity whose UUID is in use.
static bool has_uuid_in_use(const sc_scenario *self, const sc_entity *entity) {
    for (size_t i = 0; i < self->named.count; i++) {
        const sc_entity *other = self->named.items[i].entity;
        if (!other->is_removed && other->level == entity->level &&
            memcmp(other->uuid, entity->uuid, sizeof other->uuid) == 0)
            return true;
    }
    return false;
}

void sc_name_new_entities(sc_scenario *self) {
    const sc_entities *all = &self->level->entities->all;
    SC_AUTO sc_entities fresh = {0};
    for (size_t i = 0; i < all->count; i++)
        if (!all->items[i]->is_removed && g_hash_table_add(self->seen, all->items[i]))
            SC_PUSH(fresh, all->items[i]);
    SC_SORT(fresh, sc_entity_compare);
    for (size_t i = 0; i < fresh.count && sc_scenario_is_ok(self); i++) {
        if (has_uuid_in_use(self, fresh.items[i])) {
            sc_entity_discard_with_passengers(fresh.items[i]);
            continue;
        }
        sc_entity_type type = fresh.items[i]->type;
        int32_t number = ++self->unnamed_counts[type];
        add_name(self, sc_scenario_text(self, "%s#%d", sc_entity_types[type].name, number),
                 fresh.items[i]);
    }
}

// An entity that the game made and simctl did not is a sign of a rule that differs, and not of a
// mistake in the scenario.
sc_entity *sc_entity_named(sc_scenario *self, const char *name) {
    const sc_named_entity *known = find_name(self, name);
    if (!known && strchr(name, '#'))
        sc_fail_unsupported(self->error, "simctl has made no entity %s", name);
    else if (!known)
        sc_fail(self->error, "no entity is called %s", name);
    return known && sc_scenario_is_ok(self) ? known->entity : NULL;
}

sc_named_entity *sc_named_entity_of(sc_scenario *self, const sc_entity *entity) {
    for (size_t i = self->named.count; i-- > 0;)
        if (self->named.items[i].entity == entity)
            return &self->named.items[i];
    return NULL;
}

const char *sc_name_of_uuid(sc_scenario *self, const int32_t *uuid) {
    if (!uuid)
        return "-";
    for (size_t i = 0; i < self->named.count; i++)
        if (memcmp(self->named.items[i].entity->uuid, uuid, SC_UUID_PARTS * sizeof *uuid) == 0)
            return self->named.items[i].name;
    return sc_scenario_text(self, "%s", sc_spell_uuid(uuid).text);
}

const char *sc_name_of(sc_scenario *self, const sc_entity *entity) {
    const sc_named_entity *known = sc_named_entity_of(self, entity);
    if (known)
        return known->name;
    return sc_name_of_uuid(self, entity ? entity->uuid : NULL);
}

const char *sc_name_in_tag(sc_scenario *self, const sc_nbt *uuid) {
    int32_t parts[SC_UUID_PARTS];
    return sc_name_of_uuid(self, sc_read_uuid(uuid, parts) ? parts : NULL);
}
