// The loot functions, which the packs also keep on their own as item modifiers. Each file here has
// a table of those of one subject.
#pragma once

#include "sim/item/components.h"
#include "sim/loot/context.h"

// One kind of function.
typedef struct {
    const char *name; // NULL at the end of a table
    void (*apply)(const sc_loot_context *context, const cJSON *function, sc_loot_item *item);
} sc_loot_function;

// The tables, by subject.
extern const sc_loot_function sc_count_functions[], sc_component_functions[], sc_list_functions[],
    sc_copy_functions[], sc_enchanting_functions[], sc_map_functions[];

// Returns the item's component of that name, or NULL.
static inline const sc_nbt *sc_loot_component(const sc_loot_context *context,
                                              const sc_loot_item *item, const char *name) {
    return sc_component(context->pool, item->stack, name);
}

// Returns a copy of a component, for the caller to change and set. If the item has none of that
// type, it is a new and empty one.
sc_nbt *sc_edit_component(const sc_loot_context *context, const sc_loot_item *item,
                          const char *name, sc_nbt_type type);

// Sets a component, unless the value is NULL or there has been an error.
void sc_set_loot_component(const sc_loot_context *context, sc_loot_item *item, const char *name,
                           const sc_nbt *value);

// Evaluates the number provider that a function has under `key`.
static inline int32_t sc_function_int(const sc_loot_context *context, const cJSON *function,
                                      const char *key) {
    return sc_number_provider_int(context, sc_doc_field(&context->doc, function, key));
}

// Does the same for a float.
static inline float sc_function_float(const sc_loot_context *context, const cJSON *function,
                                      const char *key) {
    return sc_number_provider_float(context, sc_doc_field(&context->doc, function, key));
}

// Returns an int tag that lasts as long as the run.
static inline sc_nbt *sc_loot_int_tag(const sc_loot_context *context, int32_t value) {
    return sc_nbt_new_integer(context->arena, SC_NBT_INT, value);
}

// Returns a string tag that holds the id in full.
sc_nbt *sc_loot_id_tag(const sc_loot_context *context, const char *id);

// Returns a text of the packs as NBT. One that would have to be resolved for an entity, since it
// names a score, a selector or NBT, is unsupported.
sc_nbt *sc_loot_read_text(const sc_loot_context *context, const cJSON *function, const cJSON *text);

// Returns a book's title or page, which is saved under "raw" whether or not the pack gives it so.
sc_nbt *sc_loot_read_filterable(const sc_loot_context *context, const cJSON *text);

// Does as sc_edit_component does for "written_book_content". A new one has no title or author.
sc_nbt *sc_edit_book(const sc_loot_context *context, const sc_loot_item *item);
