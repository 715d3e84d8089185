// The table has the sections "blocks", "items" and "enchantments". Each maps a name in 1.12 to its
// number, "id". A block or an item also has "forms": what each data value becomes in 1.13, or null.
// An item whose data value was its wear has "wears".
#include "corpus/builds/legacy/legacy.h"
#include "sim/data/archive.h"
#include "sim/data/identifier.h"

// scripts/tables/embed.py generates this from the one file in tables.
extern const sc_embedded_file sc_legacy_files[];

cJSON *sc_legacy_table(void) {
    return cJSON_Parse(sc_legacy_files[0].text);
}

const cJSON *sc_legacy_row_named(const sc_legacy *legacy, const char *section, const char *name) {
    return sc_json_get(sc_json_get(legacy->table, section), sc_short_name(name));
}

static const cJSON *row_numbered(const sc_legacy *legacy, const char *section, int64_t number) {
    const cJSON *row, *rows = sc_json_get(legacy->table, section);
    cJSON_ArrayForEach (row, rows) {
        if (sc_json_get(row, "id")->valueint == number)
            return row;
    }
    return NULL;
}

const cJSON *sc_legacy_row(const sc_legacy *legacy, const char *section, const sc_nbt *id) {
    if (id && id->type == SC_NBT_STRING)
        return sc_legacy_row_named(legacy, section, id->text);
    return id && id->type <= SC_NBT_LONG ? row_numbered(legacy, section, id->integer) : NULL;
}

const char *sc_legacy_form(const cJSON *row, int64_t value) {
    const cJSON *forms = sc_json_get(row, "forms"), *form = NULL;
    if (value >= 0 && value < cJSON_GetArraySize(forms))
        form = cJSON_GetArrayItem(forms, (int)value);
    for (const cJSON *each = forms->child; !cJSON_IsString(form); each = each->next)
        form = each;
    return form->valuestring;
}

const char *sc_legacy_block_name(const sc_legacy *legacy, int64_t number) {
    const cJSON *row = row_numbered(legacy, "blocks", number);
    if (row)
        return sc_upgrade_format(legacy->upgrade, "minecraft:%s", row->string);
    return sc_upgrade_format(legacy->upgrade, "numbered:block_%" G_GINT64_FORMAT, number);
}
