#include "replay/recording/trajectory.h"

#include "corpus/files.h"
#include "sim/level/player_state.h"
#include "sim/movement/mover.h"
#include "sim/reach/reach.h"

// Appends a number that reads back exactly: with at most 15 digits if that is enough, or else 17.
static void append_number(GString *out, const char *before, double value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", value), NULL) != value)
        g_ascii_dtostr(text, sizeof text, value);
    g_string_append(g_string_append(out, before), text);
}

static void append_xyz(GString *out, const char *first, const char *between, sc_xyz xyz) {
    append_number(out, first, xyz.x);
    append_number(out, between, xyz.y);
    append_number(out, between, xyz.z);
}

void sc_write_trajectory_header(FILE *out) {
    (void)fputs("tick,player,dimension,x,y,z,vx,vy,vz,yaw,pitch,on_ground,outcome,dx,dy,dz,needs_"
                "correction\n",
                out);
}

static void append_row(GString *row, const sc_entity *entity) {
    const sc_move_result *last = &entity->player->last;
    g_string_append_printf(row, "%" G_GINT64_FORMAT ",%s,%s", sc_ticks_run(entity->level),
                           sc_player_name(entity), entity->level->dimension);
    append_xyz(row, ",", ",", sc_xyz_from(entity->pos));
    append_xyz(row, ",", ",", sc_xyz_from(entity->velocity));
    append_number(row, ",", entity->yaw);
    append_number(row, ",", entity->pitch);
    g_string_append_printf(row, ",%d,%s", entity->is_on_ground,
                           sc_move_outcome_names[last->outcome]);
    append_xyz(row, ",", ",", last->position_delta);
    g_string_append_printf(row, ",%d\n", last->needs_correction);
}

void sc_write_trajectory_rows(FILE *out, const sc_server *server) {
    g_autoptr(GString) rows = g_string_new("");
    SC_EACH_LEVEL (level, server) {
        for (size_t i = 0; i < level->entities->players.count; i++)
            append_row(rows, level->entities->players.items[i]);
    }
    sc_write_buffer(out, rows);
}

// Spells out a position and a velocity, but only those that the report `given` has.
static const char *describe_motion(sc_arena *arena, const sc_move_report *given, sc_xyz position,
                                   sc_xyz velocity) {
    g_autoptr(GString) text = g_string_new("");
    if (given->has_position)
        append_xyz(text, "at ", " ", position);
    if (given->has_velocity)
        append_xyz(text, given->has_position ? " moving " : "moving ", " ", velocity);
    return sc_arena_text(arena, text->str);
}

sc_outcome sc_judge_report(const sc_server *server, const sc_session_line *line, sc_arena *arena) {
    const sc_player_input *input = line->input.player;
    const sc_entity *entity = sc_find_player(server, input->name);
    sc_session_line *judged = SC_ARENA_NEW(arena, sc_session_line, 1);
    *judged = (sc_session_line){
        .tick = line->tick + 1,
        .line = line->line,
        .is_expectation = true,
        .expectation = {.kind = SC_EXPECT_REPORT,
                        .dimension =
                            entity ? sc_arena_text(arena, entity->level->dimension) : NULL}};
    const sc_move_result *last = entity ? &entity->player->last : NULL;
    // A report comes in every tick, which is too often to follow the redstone for.
    g_autoptr(sc_reach) reach = entity ? sc_reach_create(entity->level->server, false) : NULL;
    if (!last || last->outcome == SC_UNRELIABLE ||
        sc_is_doubt(sc_doubt_about_entity(reach, entity, true)))
        return (sc_outcome){judged, SC_NOT_JUDGED, "", "that move was not simulated"};
    if (!last->needs_correction)
        return (sc_outcome){judged, SC_MET, "", ""};
    return (sc_outcome){
        judged, SC_NOT_MET,
        describe_motion(arena, &input->report, input->report.position, input->report.velocity),
        describe_motion(arena, &input->report, last->position, last->velocity)};
}
