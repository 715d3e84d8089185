// Flattens text. Names were plain until 1.13, and the lines of signs and books until 1.8.
#include "corpus/builds/legacy/legacy.h"

static void wrap_as_json(const sc_legacy *legacy, sc_nbt *text) {
    g_autoptr(cJSON) component = cJSON_CreateObject();
    cJSON_AddStringToObject(component, "text", text->text);
    g_autofree char *printed = cJSON_PrintUnformatted(component);
    text->text = sc_arena_text(legacy->upgrade->arena, printed);
}

void sc_flatten_name(const sc_legacy *legacy, sc_nbt *holder, const char *key) {
    sc_nbt *name = sc_nbt_get_to_edit(holder, key, SC_NBT_STRING);
    if (name && *name->text)
        wrap_as_json(legacy, name);
    else
        sc_nbt_remove(holder, name);
}

// Between 1.8 and 1.9 an empty line was saved as "null".
void sc_flatten_line(const sc_legacy *legacy, sc_nbt *line) {
    if (!line || line->type != SC_NBT_STRING)
        return;
    if (strcmp(line->text, "null") == 0)
        line->text = "";
    g_autoptr(cJSON) json = cJSON_ParseWithOpts(line->text, NULL, true);
    if (!cJSON_IsObject(json) && !cJSON_IsString(json))
        wrap_as_json(legacy, line);
}
