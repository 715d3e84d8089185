// A painting, whose size comes from its variant in the packs.
#include "sim/entity/decorations/decorations.h"
#include "sim/level/drops.h"

void sc_drop_painting(sc_level *level, sc_entity *painting, const sc_entity *cause) {
    if (level->server->game_rules[SC_RULE_ENTITY_DROPS])
        sc_entity_sound(painting, "entity.painting.break", 1, 1);
    if (sc_leaves_drops(level, cause))
        sc_drop_in_front(level, painting, sc_stack_named_after(painting, SC_ITEM_PAINTING));
}

// Until it is given a variant, it is one block in size, as the first of the game's is.
static void start(sc_entity *painting) {
    sc_attached_state *state = sc_as_attached(painting);
    state->width = state->height = 1;
    sc_set_facing(painting, SC_SOUTH);
}

// Its `facing` counts quarter turns clockwise from south.
static void fields(sc_level *level, const sc_codec *codec, sc_entity *painting) {
    static const int32_t turns_to[] = {[SC_WEST] = 1, [SC_NORTH] = 2, [SC_EAST] = 3};
    sc_attached_state *state = sc_as_attached(painting);
    int32_t turns = codec->is_reading ? 0 : turns_to[state->facing];
    sc_field_int(codec, "facing", SC_NBT_BYTE, &turns);
    sc_attached_fields(codec, painting);
    if (codec->is_reading || state->variant)
        sc_field_text(codec, "variant", &state->variant);
    if (!codec->is_reading)
        return;
    sc_set_facing(painting, sc_horizontal(abs(turns % 4) + 2));
    if (*state->variant)
        sc_set_painting_variant(painting, state->variant);
    else
        state->variant = NULL;
}

const sc_entity_rules sc_painting_entity_rules = {.state_bytes = sizeof(sc_attached_state),
                                                  .start = start,
                                                  .fields = fields,
                                                  .fit_box = sc_fit_attached,
                                                  .tick = sc_tick_attached,
                                                  .hurt = sc_hurt_attached,
                                                  .takes_attack = sc_attack_attached,
                                                  .thunder_hit = sc_strike_attached,
                                                  .pushed = sc_push_attached};
