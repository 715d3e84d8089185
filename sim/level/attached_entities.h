// The entities that hang on a block (the game's BlockAttachedEntity): item frames, paintings, leash
// knots and cushions. This has where they are and whether they can stay there, which comparators
// and the items that place them need. Their rules are in sim/entity/decorations.
#pragma once

#include "sim/level/entities.h"

// An entity that hangs on a block. Its position follows from the block that it is in.
typedef struct {
    sc_pos pos;
    sc_direction facing; // away from its support
    sc_vec asked;        // the position that it was last given
    sc_vec centre;       // the position that it took for that

    sc_stack item; // in a frame
    int32_t rotation;
    float drop_chance;
    bool is_fixed; // the frame needs no support, and only a creative player can change it

    const char *variant;   // a painting's id, in the entity's arena, or NULL
    int32_t width, height; // of a painting, in blocks; 0 if the packs lack its variant

    int32_t colour; // of a cushion, as an index into sc_dye_colours
} sc_attached_state;

// Returns whether the entity is of one of those kinds.
static inline bool sc_is_attached(const sc_entity *entity) {
    return entity->kind >= SC_KIND_ITEM_FRAME && entity->kind <= SC_KIND_CUSHION;
}

static inline sc_attached_state *sc_as_attached(const sc_entity *entity) {
    g_assert(sc_is_attached(entity));
    return entity->state;
}

// The `fit_box` hook of those kinds. It moves the entity to its place in its block.
void sc_fit_attached(sc_entity *entity);

// Turns a frame or a painting to face that way, and fits it to its block again.
void sc_set_facing(sc_entity *entity, sc_direction facing);

// Gives a painting a variant of the packs, and its size.
void sc_set_painting_variant(sc_entity *painting, const char *id);

// Returns whether it has its support, and room to stay (the game's survives).
bool sc_attached_survives(sc_level *level, const sc_entity *entity);

// Plays one of a frame's sounds, such as "place" or "add_item".
void sc_play_frame_sound(const sc_entity *frame, const char *action);
