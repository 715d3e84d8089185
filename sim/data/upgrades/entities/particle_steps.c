// The particle of an area effect cloud. Until 1.20.5 it was a string, spelt as in a command.
//
// Unverified: no capture holds these before and after an upgrade.
#include "sim/data/identifier.h"
#include "sim/data/upgrades/state_text.h"
#include "sim/data/upgrades/tables.h"

#include <math.h>

enum { COMPOUND_VERSION = 3818, MAX_NUMBERS = 7 };

// Where a particle's numbers go: `count` of them from the index `first`, as a list if several.
typedef struct {
    const char *particle, *key;
    int first, count;
    sc_nbt_type type;
} numeric_option;

static const numeric_option numeric_options[] = {
    {"dust", "color", 0, 3, SC_NBT_FLOAT},
    {"dust", "scale", 3, 1, SC_NBT_FLOAT},
    {"dust_color_transition", "from_color", 0, 3, SC_NBT_FLOAT},
    {"dust_color_transition", "scale", 3, 1, SC_NBT_FLOAT},
    {"dust_color_transition", "to_color", 4, 3, SC_NBT_FLOAT},
    {"sculk_charge", "roll", 0, 1, SC_NBT_FLOAT},
    {"shriek", "delay", 0, 1, SC_NBT_INT},
    {"vibration", "pos", 0, 3, SC_NBT_INT},
    {"vibration", "arrival_in_ticks", 3, 1, SC_NBT_INT},
};

// Returns NULL if a word is missing or is not a number.
static sc_nbt *read_option(sc_upgrade *upgrade, const numeric_option *option, char **words) {
    if ((int)g_strv_length(words) < option->first + option->count)
        return NULL;
    sc_nbt *list = sc_nbt_new(upgrade->arena, SC_NBT_LIST);
    for (int i = 0; i < option->count; i++) {
        char *end;
        double value = g_ascii_strtod(words[option->first + i], &end);
        if (*end)
            return NULL;
        sc_nbt_append(list, sc_nbt_new_number(upgrade->arena, option->type,
                                              option->type == SC_NBT_INT ? floor(value) : value));
    }
    return option->count > 1 ? list : list->first;
}

static bool read_numbers(sc_upgrade *upgrade, sc_nbt *particle, const char *type,
                         const char *options) {
    g_auto(GStrv) words = g_strsplit(options, " ", MAX_NUMBERS + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(numeric_options); i++) {
        const numeric_option *option = &numeric_options[i];
        if (sc_names_vanilla(type, option->particle) &&
            !sc_put_key(particle, option->key, read_option(upgrade, option, words)))
            return false;
    }
    sc_nbt *target = sc_take_key(particle, "pos");
    if (target)
        sc_put_key(sc_put_key(particle, "destination",
                              sc_constant_tag(upgrade, "{type:'minecraft:block'}")),
                   "pos", target);
    return particle->count > 1 || !*options;
}

static sc_version_span earlier_steps(const sc_upgrade *upgrade) {
    return (sc_version_span){upgrade->from, COMPOUND_VERSION};
}

// The options are an item's name, which its tag may follow.
static bool read_item(sc_upgrade *upgrade, sc_nbt *particle, const char *options) {
    const char *tag = options + strcspn(options, "{");
    g_autofree char *name = g_strndup(options, (size_t)(tag - options));
    sc_nbt *stack = sc_put_key(particle, "item", sc_constant_tag(upgrade, "{Count:1b}"));
    sc_put_string(upgrade, stack, "id", sc_keep_identifier(upgrade->arena, name));
    if (*tag && !sc_put_key(stack, "tag", sc_parse_tag(upgrade, tag)))
        return false;
    sc_upgrade_across(upgrade, SC_DATA_ITEM_STACK, stack, earlier_steps(upgrade));
    return true;
}

static bool read_options(sc_upgrade *upgrade, sc_nbt *particle, const char *type,
                         const char *options) {
    if (sc_names_vanilla(type, "item"))
        return read_item(upgrade, particle, options);
    if (!sc_id_is_among(type, "block block_marker falling_dust dust_pillar"))
        return read_numbers(upgrade, particle, type, options);
    sc_nbt *state = sc_put_key(particle, "block_state", sc_state_of_text(upgrade, options));
    sc_upgrade_across(upgrade, SC_DATA_BLOCK_STATE, state, earlier_steps(upgrade));
    return state != NULL;
}

// The usual particle now needs a colour, so the game cannot read it and takes the potion's.
static void parse_particle(sc_upgrade *upgrade, sc_nbt *cloud) {
    const char *text = sc_nbt_text(cloud, "Particle", NULL);
    if (!text)
        return;
    size_t length = strcspn(text, " ");
    g_autofree char *type = g_strndup(text, length);
    sc_nbt *particle = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
    sc_put_string(upgrade, particle, "type", sc_keep_identifier(upgrade->arena, type));
    if (sc_id_is_among(type, "*entity_effect"))
        sc_take_key(cloud, "Particle");
    else if (read_options(upgrade, particle, type, text + length + (text[length] == ' ')))
        sc_put_key(cloud, "Particle", particle);
    else
        sc_upgrade_note_unknown(upgrade, "the old particle \"%s\"", text);
}

static const sc_upgrade_step steps[] = {
    SC_STEP(COMPOUND_VERSION, "area_effect_cloud", parse_particle),
    SC_RENAME_KEY(4420, "area_effect_cloud", "", "Particle", "custom_particle"),
};

static const sc_upgrade_nest nests[] = {
    SC_NEST(SC_DATA_ITEM_STACK, "area_effect_cloud", "Particle.item"),
    SC_NEST(SC_DATA_ITEM_STACK, "area_effect_cloud", "custom_particle.item"),
    SC_NEST(SC_DATA_BLOCK_STATE, "area_effect_cloud", "Particle.block_state"),
    SC_NEST(SC_DATA_BLOCK_STATE, "area_effect_cloud", "custom_particle.block_state"),
};

const sc_upgrade_table sc_particle_upgrades = {
    .kind = SC_DATA_ENTITY, SC_STEPS(steps), SC_NESTS(nests)};
