// The upgrade of signs, which gained a second side in 1.20.
#include "sim/data/upgrades/tables.h"

#define EMPTY_LINE "{\"text\":\"\"}"

enum { LINES = 4, TWO_SIDES_VERSION = 3439 };

// Returns the lines under the keys PREFIX1 to PREFIX4. A missing one is taken from `others`, or is
// empty if that is NULL.
static sc_nbt *lines_of(sc_upgrade *upgrade, const sc_nbt *sign, const char *prefix,
                        const sc_nbt *others) {
    sc_nbt *lines = sc_nbt_new(upgrade->arena, SC_NBT_LIST);
    const sc_nbt *other = sc_nbt_children(others);
    for (int i = 1; i <= LINES; i++) {
        g_autofree char *key = g_strdup_printf("%s%d", prefix, i);
        const char *text = sc_nbt_text(sign, key, other ? other->text : EMPTY_LINE);
        sc_nbt_append(lines, sc_nbt_new_text(upgrade->arena, text));
        other = other ? other->next : NULL;
    }
    return lines;
}

// With a NULL sign, it makes a blank side.
static sc_nbt *side_of(sc_upgrade *upgrade, const sc_nbt *sign) {
    sc_nbt *side = sc_nbt_new(upgrade->arena, SC_NBT_COMPOUND);
    sc_nbt *lines = sc_put_key(side, "messages", lines_of(upgrade, sign, "Text", NULL));
    sc_nbt *filtered = lines_of(upgrade, sign, "FilteredText", lines);
    if (!sc_nbt_equal(filtered, lines))
        sc_put_key(side, "filtered_messages", filtered);
    sc_put_string(upgrade, side, "color", sc_nbt_text(sign, "Color", "black"));
    sc_put_integer(upgrade, side, "has_glowing_text", SC_NBT_BYTE,
                   sc_nbt_integer(sign, "GlowingText", 0) != 0);
    return side;
}

static void make_sides(sc_upgrade *upgrade, sc_nbt *sign) {
    sc_put_key(sign, "front_text", side_of(upgrade, sign));
    sc_put_key(sign, "back_text", side_of(upgrade, NULL));
}

// 1.20 gave each sign that it upgraded a filtered copy whose lines were blank.
static void repair_filtered_lines(sc_upgrade *upgrade, sc_nbt *side) {
    if (upgrade->from < TWO_SIDES_VERSION)
        return;
    const sc_nbt *line = sc_nbt_children(sc_nbt_child(side, "messages"));
    bool is_blank = true;
    SC_NBT_EACH_TO_EDIT (filtered, sc_nbt_child_to_edit(side, "filtered_messages")) {
        if (filtered->type != SC_NBT_STRING || !line || line->type != SC_NBT_STRING)
            return;
        if (g_str_equal(filtered->text, EMPTY_LINE))
            filtered->text = line->text;
        is_blank &= g_str_equal(filtered->text, EMPTY_LINE);
        line = line->next;
    }
    if (is_blank)
        sc_take_key(side, "filtered_messages");
}

static const sc_upgrade_step steps[] = {
    SC_REMOVE_KEY(3097, "sign", "", "FilteredText1 FilteredText2 FilteredText3 FilteredText4"),
    SC_STEP(TWO_SIDES_VERSION, "*sign", make_sides),
    SC_STEP_AT(3564, "*sign", "front_text", SC_NBT_COMPOUND, repair_filtered_lines),
    SC_STEP_AT(3564, "*sign", "back_text", SC_NBT_COMPOUND, repair_filtered_lines),
    SC_REMOVE_KEY(3564, "*sign", "",
                  "Text1 Text2 Text3 Text4 FilteredText1 FilteredText2 FilteredText3 "
                  "FilteredText4 Color GlowingText"),
    // Older signs ran their click events without this flag, so they are given it.
    SC_ADD_DEFAULT(5002, "*sign", "", "allow_op_features", "1b"),
};

const sc_upgrade_table sc_sign_upgrades = {.kind = SC_DATA_BLOCK_ENTITY, SC_STEPS(steps)};
