// What a scenario does with suspicious sand and gravel.
#include "replay/scenario/subjects.h"
#include "sim/blocks/terrain/brushable.h"
#include "sim/level/living/equipment.h"

// `brush X Y Z PLAYER FACE` makes one stroke with what the player holds, and does not wear it down.
static void brush(sc_scenario *self) {
    sc_pos pos = sc_take_pos(self);
    sc_entity *player = sc_take_player(self);
    sc_direction face = (sc_direction)sc_take_choice(self, "down up north south west east");
    if (!sc_scenario_is_ok(self))
        return;
    bool is_done =
        sc_brush_block(self->level, pos, face, player, *sc_equipment(player, SC_MAINHAND));
    sc_print_line(self, "BRUSH %d %d %d %s", pos.x, pos.y, pos.z, is_done ? "true" : "false");
}

static const sc_scenario_verb verbs[] = {{"brush", brush}, {0}};

const sc_scenario_subject sc_loot_subject = {.verbs = verbs};
