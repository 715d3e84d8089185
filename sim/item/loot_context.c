#include "sim/item/loot_context.h"

#include "sim/data/identifier.h"

enum { MAX_DEPTH = 16, MAX_STEPS = 1 << 20 };

sc_loot_context sc_loot_start(sc_loot *loot, const sc_loot_params *params, sc_doc doc) {
    loot->steps = 0;
    return (sc_loot_context){loot, params, doc, params->view->random, 0};
}

const cJSON *sc_loot_resolve(const sc_loot_context *context, const char *folder, const cJSON *field,
                             sc_loot_context *inner) {
    *inner = *context;
    if (!cJSON_IsString(field))
        return field;
    if (++inner->depth > MAX_DEPTH)
        sc_doc_fail(&context->doc, field, "references nested deeper than %d", MAX_DEPTH);
    else if (++context->loot->steps > MAX_STEPS)
        sc_doc_fail(&context->doc, field, "more than %d references in one roll", MAX_STEPS);
    return sc_failed(context->doc.error)
               ? NULL
               : sc_packs_resolve(context->loot->packs, folder, &context->doc, field, &inner->doc);
}

static bool each_in_tag(const sc_loot_context *context, const char *folder, const cJSON *field,
                        sc_loot_visitor *visit, void *data) {
    g_autoptr(GPtrArray) ids = sc_doc_id_set(context->loot->packs, folder, &context->doc, field);
    g_autoptr(cJSON) list = cJSON_CreateArray();
    for (guint i = 0; i < ids->len; i++)
        cJSON_AddItemToArray(list, cJSON_CreateString(ids->pdata[i]));
    return sc_loot_each(context, folder, list, visit, data);
}

bool sc_loot_each(const sc_loot_context *context, const char *folder, const cJSON *field,
                  sc_loot_visitor *visit, void *data) {
    if (!field || sc_failed(context->doc.error))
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

int32_t sc_loot_enchantment_level(const sc_loot_context *context, const cJSON *object,
                                  const char *key) {
    const char *wanted = sc_short_name(sc_doc_text(&context->doc, object, key));
    SC_NBT_EACH (each, sc_stack_component(context->loot->components, context->params->tool,
                                          "enchantments")) {
        if (sc_names_vanilla(each->name, wanted) && each->type <= SC_NBT_LONG)
            return (int32_t)CLAMP(each->integer, 0, UINT8_MAX);
    }
    return 0;
}
