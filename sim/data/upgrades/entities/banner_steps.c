// The upgrade of banners.
#include "sim/data/upgrades/shared_forms.h"
#include "sim/data/upgrades/tables.h"
#include "sim/data/upgrades/texts.h"

static const struct {
    const char *code, *name;
} patterns[] = {
    {"b", "base"},
    {"bl", "square_bottom_left"},
    {"bo", "border"},
    {"br", "square_bottom_right"},
    {"bri", "bricks"},
    {"bs", "stripe_bottom"},
    {"bt", "triangle_bottom"},
    {"bts", "triangles_bottom"},
    {"cbo", "curly_border"},
    {"cr", "cross"},
    {"cre", "creeper"},
    {"cs", "stripe_center"},
    {"dls", "stripe_downleft"},
    {"drs", "stripe_downright"},
    {"flo", "flower"},
    {"glb", "globe"},
    {"gra", "gradient"},
    {"gru", "gradient_up"},
    {"hh", "half_horizontal"},
    {"hhb", "half_horizontal_bottom"},
    {"ld", "diagonal_left"},
    {"ls", "stripe_left"},
    {"lud", "diagonal_up_left"},
    {"mc", "circle"},
    {"moj", "mojang"},
    {"mr", "rhombus"},
    {"ms", "stripe_middle"},
    {"pig", "piglin"},
    {"rd", "diagonal_up_right"},
    {"rs", "stripe_right"},
    {"rud", "diagonal_right"},
    {"sc", "straight_cross"},
    {"sku", "skull"},
    {"ss", "small_stripes"},
    {"tl", "square_top_left"},
    {"tr", "square_top_right"},
    {"ts", "stripe_top"},
    {"tt", "triangle_top"},
    {"tts", "triangles_top"},
    {"vh", "half_vertical"},
    {"vhr", "half_vertical_right"},
};

// Patterns that were added later, such as flow, had their names from the start.
static void name_pattern(sc_upgrade *upgrade, sc_nbt *pattern) {
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        if (g_str_equal(pattern->text, patterns[i].code)) {
            sc_replace_value(pattern, sc_nbt_new_id(upgrade->arena, patterns[i].name));
            return;
        }
    }
    if (!strchr(pattern->text, ':'))
        sc_upgrade_note_unknown(upgrade, "the old banner pattern %s", pattern->text);
}

// The name of an ominous banner became that of its item, as opposed to one that a player gave.
static void move_ominous_name(sc_upgrade *upgrade, sc_nbt *banner) {
    const char *key = sc_translation_key(upgrade, sc_nbt_child(banner, "CustomName"));
    if (!g_str_equal(key, "block.minecraft.ominous_banner"))
        return;
    sc_nbt *components = sc_ensure_key(upgrade, banner, "components", SC_NBT_COMPOUND);
    sc_put_key(components, "minecraft:item_name", sc_take_key(banner, "CustomName"));
    sc_ensure_key(upgrade, components, "minecraft:hide_additional_tooltip", SC_NBT_COMPOUND);
}

static const sc_upgrade_step steps[] = {
    SC_STEP_AT(1953, "banner", "CustomName", SC_NBT_STRING, sc_rename_illager_banner),
    SC_RENAME_KEY(3818, "banner", "", "Patterns", "patterns"),
    SC_RENAME_KEY(3818, "banner", "patterns.*", "Pattern", "pattern"),
    SC_STEP_AT(3818, "banner", "patterns.*.pattern", SC_NBT_STRING, name_pattern),
    SC_RENAME_KEY(3818, "banner", "patterns.*", "Color", "color"),
    SC_ADD_DEFAULT(3818, "banner", "patterns.*", "color", "0"),
    SC_STEP_AT(3818, "banner", "patterns.*.color", SC_NBT_END, sc_name_colour),
    SC_STEP(3825, "banner", move_ominous_name),
};

const sc_upgrade_table sc_banner_upgrades = {.kind = SC_DATA_BLOCK_ENTITY, SC_STEPS(steps)};
