#include "sim/item/loot_context.h"

#include "sim/data/identifier.h"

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
