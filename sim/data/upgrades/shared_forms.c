#include "sim/data/upgrades/shared_forms.h"

#include "sim/data/identifier.h"
#include "sim/data/item_classes.h"
#include "sim/data/living_tables.h"
#include "sim/data/upgrades/texts.h"

static int64_t index_in(sc_upgrade *upgrade, sc_nbt *number, size_t count) {
    sc_retype_number(upgrade, number, SC_NBT_INT);
    return number->integer >= 0 && (size_t)number->integer < count ? number->integer : 0;
}

void sc_name_number(sc_upgrade *upgrade, sc_nbt *tag, const char *const *names, size_t count) {
    if (sc_nbt_is_number(tag))
        sc_replace_value(tag,
                         sc_nbt_new_text(upgrade->arena, names[index_in(upgrade, tag, count)]));
}

void sc_name_colour(sc_upgrade *upgrade, sc_nbt *tag) {
    if (sc_nbt_is_number(tag))
        sc_replace_value(
            tag, sc_nbt_new_text(upgrade->arena,
                                 sc_dye_colours[index_in(upgrade, tag, SC_DYE_COLOURS)].name));
}

// The effects were numbered from 1, in the order in which the game still lists them.
void sc_name_effect(sc_upgrade *upgrade, sc_nbt *owner, const char *old_key, const char *new_key) {
    if (!sc_nbt_is_number(sc_nbt_child(owner, old_key)))
        return;
    int64_t number = sc_nbt_integer(owner, old_key, 0);
    if (number > SC_EFFECT_DARKNESS + 1) {
        sc_upgrade_note_unknown(upgrade, "the status effect with the number %" G_GINT64_FORMAT,
                                number);
        return;
    }
    sc_take_key(owner, old_key);
    if (number > 0)
        sc_put_key(owner, new_key, sc_nbt_new_id(upgrade->arena, sc_effect_types[number - 1].name));
}

void sc_rename_effect_keys(sc_upgrade *upgrade, sc_nbt *effect) {
    for (; effect; effect = sc_rename_key(effect, "HiddenEffect", "hidden_effect")) {
        sc_name_effect(upgrade, effect, "Id", "id");
        sc_rename_key(effect, "Ambient", "ambient");
        sc_rename_key(effect, "Amplifier", "amplifier");
        sc_rename_key(effect, "Duration", "duration");
        sc_rename_key(effect, "ShowIcon", "show_icon");
        sc_rename_key(effect, "ShowParticles", "show_particles");
        sc_rename_key(effect, "FactorCalculationData", "factor_calculation_data");
    }
}

static bool is_player_name(const char *name) {
    for (const char *at = name; *at; at++)
        if (!g_ascii_isgraph(*at))
            return false;
    return strlen(name) <= 16;
}

// Each name had a list of values, and now each value has its name.
static sc_nbt *list_properties(sc_upgrade *upgrade, sc_nbt *by_name) {
    sc_nbt *list = sc_nbt_new(upgrade->arena, SC_NBT_LIST), **end = &list->first;
    SC_NBT_EACH (values, by_name) {
        SC_NBT_EACH (value, values) {
            *end = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
            sc_put_string(upgrade, *end, "name", values->name);
            sc_put_string(upgrade, *end, "value", sc_nbt_text(value, "Value", ""));
            sc_put_string(upgrade, *end, "signature", sc_nbt_text(value, "Signature", NULL));
            end = &(*end)->next;
            list->count++;
        }
    }
    return list->count ? list : NULL;
}

void sc_owner_to_profile(sc_upgrade *upgrade, sc_nbt *owner) {
    if (owner && owner->type == SC_NBT_STRING)
        sc_wrap_value(upgrade, owner, "Name");
    sc_nbt *name = sc_take_typed(owner, "Name", SC_NBT_STRING);
    if (name && is_player_name(name->text))
        sc_put_key(owner, "name", name);
    sc_nbt *uuid = sc_take_uuid_text(upgrade, owner, "Id");
    sc_put_key(owner, "id", uuid ? uuid : sc_take_typed(owner, "Id", SC_NBT_INT_ARRAY));
    sc_put_key(owner, "properties", list_properties(upgrade, sc_take_key(owner, "Properties")));
}

void sc_rename_illager_banner(sc_upgrade *upgrade, sc_nbt *name) {
    g_autoptr(GString) json = g_string_new(name->text);
    g_string_replace(json, "\"block.minecraft.illager_banner\"",
                     "\"block.minecraft.ominous_banner\"", 1);
    name->text = sc_arena_text(upgrade->arena, json->str);
}

void sc_password_to_lock(sc_upgrade *upgrade, sc_nbt *owner, const char *old_key,
                         const char *new_key) {
    sc_nbt *lock = sc_take_typed(owner, old_key, SC_NBT_STRING);
    if (!lock || !*lock->text)
        return;
    sc_plain_text_to_json(upgrade, lock);
    sc_wrap_value(upgrade, lock, "minecraft:custom_name");
    sc_wrap_value(upgrade, lock, "components");
    sc_put_key(owner, new_key, lock);
}

void sc_drop_empty_lock(sc_upgrade *upgrade, sc_nbt *owner, const char *key) {
    const sc_nbt *lock = sc_nbt_child(owner, key);
    if (lock && sc_nbt_equal(lock, sc_constant_tag(
                                       upgrade, "{components:{'minecraft:custom_name':'\"\"'}}")))
        sc_take_key(owner, key);
}

void sc_sherds_to_sides(sc_upgrade *upgrade, sc_nbt *sherds) {
    static const char *const keys[] = {"back", "left", "right", "front"};
    if (!sherds || sherds->type != SC_NBT_LIST)
        return;
    sc_nbt *sides = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
    const sc_nbt *sherd = sherds->first;
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++, sherd = sherd ? sherd->next : NULL)
        sc_put_string(upgrade, sc_ensure_key(upgrade, sides, keys[i], SC_NBT_COMPOUND), "id",
                      sherd && sherd->type == SC_NBT_STRING ? sherd->text : "minecraft:brick");
    sc_replace_value(sherds, sides);
}

bool sc_is_empty_stack(const sc_nbt *stack) {
    if (stack && stack->type == SC_NBT_STRING)
        return sc_names_vanilla(stack->text, "air");
    return sc_names_vanilla(sc_nbt_text(stack, "id", "air"), "air") ||
           sc_nbt_integer(stack, "count", 1) <= 0;
}
