// What the files that read a Flint test share.
#pragma once

#include "replay/session/session.h"
#include "sim/data/document.h"

// Flint runs each test in open air, so its positions are moved up by this much.
enum { SC_FLINT_BASE_Y = 100, SC_FLINT_MAX_COORDINATE = 1024 };

// The name of the player that a test is given if it needs one.
#define SC_FLINT_PLAYER "flintmc_testbot"

// A test that is being turned into a session.
typedef struct {
    sc_session *session;
    const sc_doc *doc;
    sc_session_line line; // the tick and number of the action being read
    bool has_player;      // a player acts, and not the hand that belongs to none
    bool has_region;
    sc_block_box region;
} sc_flint_reader;

// Add a line at the current tick.
void sc_flint_add_input(sc_flint_reader *in, sc_input input);
void sc_flint_add_command(sc_flint_reader *in, const char *format, ...) G_GNUC_PRINTF(2, 3);
void sc_flint_add_expectation(sc_flint_reader *in, sc_expectation expectation);

// Makes the chunks of a box tick.
void sc_flint_add_forceload(sc_flint_reader *in, sc_block_box box);

// Reads the position of a block.
sc_pos sc_flint_position(const sc_doc *doc, const cJSON *json);

// Appends the members of an object as SNBT, each followed by a comma. Those whose keys are among
// the words of `skipped` are left out.
void sc_flint_append_members(GString *out, const cJSON *object, const char *skipped);

// Adds the members of an object, but for those, to a compound of the values that a check expects.
void sc_flint_read_values(sc_flint_reader *in, const cJSON *object, const char *skipped,
                          sc_nbt *values);

// These add the actions `summon` and `tp`, and a check of entities.
void sc_flint_summon(sc_flint_reader *in, const cJSON *action);
void sc_flint_teleport(sc_flint_reader *in, const cJSON *action);
void sc_flint_check_entities(sc_flint_reader *in, const cJSON *check);

// Adds the player or the hand as the test's `setup.player`, which may be NULL, describes it.
void sc_flint_add_player(sc_flint_reader *in, const cJSON *player);

// These add the actions of the same names, and a check of a slot.
void sc_flint_use_item_on(sc_flint_reader *in, const cJSON *action);
void sc_flint_interact(sc_flint_reader *in, const cJSON *action);
void sc_flint_set_slot(sc_flint_reader *in, const cJSON *action);
void sc_flint_select_hotbar(sc_flint_reader *in, const cJSON *action);
void sc_flint_check_slot(sc_flint_reader *in, const cJSON *check);
