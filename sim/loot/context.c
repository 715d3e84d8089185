#include "sim/loot/context.h"

#include "sim/data/game/presence.h"
#include "sim/data/identifier.h"

enum { MAX_DEPTH = 16, MAX_STEPS = 1 << 21 };

sc_loot_context sc_loot_start(sc_loot_run *run, const sc_loot_situation *situation) {
    sc_level *level = situation->level;
    *run = (sc_loot_run){.at = situation,
                         .seeded = sc_random_seeded(SC_RANDOM_LEGACY, situation->seed)};
    return (sc_loot_context){.run = run,
                             .at = situation,
                             .level = level,
                             .packs = level->server->packs,
                             .pool = &level->server->components,
                             .arena = &run->arena,
                             .random = situation->seed ? &run->seeded : &level->random,
                             .doc = SC_DOC("the packs", NULL, &run->error)};
}

void sc_loot_run_clear(sc_loot_run *run) {
    sc_level_record_error(run->at->level, sc_pos_at(run->at->origin), &run->error);
    sc_arena_free(&run->arena);
}

void sc_loot_pass_error(sc_loot_run *run, sc_error *error) {
    if (!sc_failed(error))
        *error = run->error;
    run->error = (sc_error){0};
}

bool sc_loot_spend(const sc_loot_context *context, const cJSON *node, size_t steps) {
    if (sc_failed(context->doc.error))
        return false;
    context->run->steps += (int32_t)MIN(steps, MAX_STEPS);
    return context->run->steps <= MAX_STEPS ||
           sc_doc_fail(&context->doc, node, "more than %d steps in one roll", MAX_STEPS);
}

bool sc_loot_descend(const sc_loot_context *context, const cJSON *node, sc_loot_context *inner) {
    enum { STEPS = 4 };
    *inner = *context;
    if (++inner->depth > MAX_DEPTH)
        return sc_doc_fail(&context->doc, node, "references nested deeper than %d", MAX_DEPTH);
    return sc_loot_spend(context, node, STEPS);
}

const cJSON *sc_loot_resolve(const sc_loot_context *context, const char *folder, const cJSON *field,
                             sc_loot_context *inner) {
    *inner = *context;
    if (!cJSON_IsString(field))
        return field;
    return sc_loot_descend(context, field, inner)
               ? sc_packs_resolve(context->packs, folder, &context->doc, field, &inner->doc)
               : NULL;
}

static bool each_in_tag(const sc_loot_context *context, const char *folder, const cJSON *field,
                        sc_loot_visitor *visit, void *data) {
    g_autoptr(GPtrArray) ids = sc_doc_id_set(context->packs, folder, &context->doc, field);
    g_autoptr(cJSON) list = cJSON_CreateArray();
    for (guint i = 0; i < ids->len; i++)
        cJSON_AddItemToArray(list, cJSON_CreateString(ids->pdata[i]));
    return sc_loot_each(context, folder, list, visit, data);
}

bool sc_loot_each(const sc_loot_context *context, const char *folder, const cJSON *field,
                  sc_loot_visitor *visit, void *data) {
    if (!field || !sc_loot_spend(context, field, 1))
        return !sc_failed(context->doc.error);
    if (cJSON_IsArray(field)) {
        for (const cJSON *each = field->child; each; each = each->next)
            if (!sc_loot_each(context, folder, each, visit, data))
                return false;
        return true;
    }
    if (!cJSON_IsString(field) || !sc_loot_is_by_reference(context))
        return visit(context, field, data);
    if (field->valuestring[0] == '#')
        return each_in_tag(context, folder, field, visit, data);
    sc_loot_context inner;
    const cJSON *named = sc_loot_resolve(context, folder, field, &inner);
    return sc_loot_each(&inner, folder, named, visit, data);
}

int sc_loot_read_kind(const sc_loot_context *context, const cJSON *object, const char *key,
                      const char *const *kinds, int count) {
    const char *name = sc_doc_text(&context->doc, object, key);
    int kind = sc_find_name(name, kinds, count);
    if (kind < 0)
        sc_doc_unsupported(&context->doc, object, "the loot %s %s is not supported", key, name);
    return kind;
}

int32_t sc_loot_int_or(const sc_loot_context *context, const cJSON *object, const char *key,
                       int32_t absent) {
    return sc_json_get(object, key)
               ? sc_doc_int(&context->doc, object, key, -SC_MAX_LOOT_NUMBER, SC_MAX_LOOT_NUMBER)
               : absent;
}

float sc_loot_float_or(const sc_loot_context *context, const cJSON *object, const char *key,
                       float absent) {
    return sc_json_get(object, key) ? sc_doc_float(&context->doc, object, key) : absent;
}

bool sc_loot_flag_or(const sc_loot_context *context, const cJSON *object, const char *key,
                     bool absent) {
    return sc_json_get(object, key) ? sc_doc_bool(&context->doc, object, key) : absent;
}

sc_item sc_loot_read_item(const sc_loot_context *context, const cJSON *object, const char *key) {
    int item = sc_item_find(sc_doc_text(&context->doc, object, key));
    if (item < 0)
        sc_doc_fail(&context->doc, object, "unknown item");
    else if (!sc_doc_has_change(&context->doc, sc_item_since[item]))
        sc_doc_fail(&context->doc, object, "this version of the game has no such item");
    return sc_failed(context->doc.error) ? SC_ITEM_AIR : (sc_item)item;
}

GPtrArray *sc_loot_options(const sc_loot_context *context, const char *kind, const cJSON *object,
                           const char *key) {
    const cJSON *set = sc_json_get(object, key);
    GPtrArray *ids = set ? sc_doc_id_set(context->packs, kind, &context->doc, set)
                         : sc_packs_list(context->packs, kind);
    sc_loot_spend(context, object, ids->len);
    return ids;
}

GPtrArray *sc_loot_tagged(const sc_loot_context *context, const char *kind, const char *tag) {
    g_autofree char *reference = g_strconcat("#", tag, NULL);
    g_autoptr(cJSON) field = cJSON_CreateString(reference);
    return sc_loot_options(context, kind, field, NULL);
}

const char *sc_loot_draw_id(const sc_loot_context *context, const GPtrArray *ids) {
    if (!ids->len)
        return NULL;
    return sc_arena_text(context->arena,
                         ids->pdata[sc_random_below(context->random, (int32_t)ids->len)]);
}

sc_entity *sc_loot_entity(const sc_loot_context *context, const cJSON *object, const char *key) {
    static const char *const names[] = {
        "this",          "attacker",          "direct_attacker", "attacking_player",
        "target_entity", "interacting_entity"};
    const sc_loot_situation *at = context->at;
    sc_entity *const entities[] = {at->entity,
                                   at->damage ? at->damage->attacker : NULL,
                                   at->damage ? at->damage->direct : NULL,
                                   at->last_player,
                                   at->target ? at->target : at->entity,
                                   at->interacting};
    return entities[sc_doc_choice(&context->doc, object, key, "entity", names,
                                  G_N_ELEMENTS(names))];
}

const sc_nbt *sc_loot_score(const sc_loot_context *context, const char *objective,
                            const sc_entity *entity, const char *name) {
    const sc_server *server = context->level->server;
    return server->find_score && (entity || name)
               ? server->find_score(server->context, objective, entity, name)
               : NULL;
}

sc_nbt *sc_loot_storage(const sc_loot_context *context, const cJSON *object, const char *key) {
    const sc_server *server = context->level->server;
    const char *id = sc_doc_text(&context->doc, object, key);
    const sc_nbt *stored = server->find_storage ? server->find_storage(server->context, id) : NULL;
    return stored && sc_loot_spend(context, object, sc_nbt_size(stored))
               ? sc_nbt_copy(context->arena, stored)
               : sc_nbt_new(context->arena, SC_NBT_COMPOUND);
}

size_t sc_nbt_size(const sc_nbt *tag) {
    enum { BYTES_PER_STEP = 16 };
    if (!tag)
        return 0;
    size_t bytes = sc_nbt_is_array(tag->type) ? tag->count * sc_nbt_width(tag->type) : 0;
    if (tag->type == SC_NBT_STRING)
        bytes = strlen(tag->text);
    size_t size = 1 + bytes / BYTES_PER_STEP;
    SC_NBT_EACH (child, tag) {
        size += sc_nbt_size(child);
    }
    return size;
}

sc_vec sc_doc_vector(const sc_doc *doc, const cJSON *object, const char *key) {
    const cJSON *list = sc_doc_array(doc, object, key);
    sc_vec vector = {0};
    if (cJSON_GetArraySize(list) != 3)
        sc_doc_fail(doc, list, "expected a list of 3 numbers");
    for (int axis = 0; axis < 3; axis++)
        vector.at[axis] = sc_doc_number(doc, cJSON_GetArrayItem(list, axis), NULL);
    return vector;
}
