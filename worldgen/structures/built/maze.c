#include "worldgen/structures/built/maze.h"

// A maze grows at GROWING_Y and is moved afterwards. No room may go below LOWEST_FLOOR meanwhile.
enum { GROWING_Y = 64, LOWEST_FLOOR = 11, START_INSET = 2, DRAWS_PER_DOORWAY = 5 };

const sc_room_plan *sc_read_room_plans(const sc_structure_reader *reader,
                                       const sc_maze_rules *rules, const char *text,
                                       const char *const *flag_names) {
    const char *names[SC_MAX_ROOM_KINDS + 1] = {0};
    for (int i = 0; i < rules->room_count; i++)
        names[i] = rules->rooms[i].plan;
    return sc_read_plans(reader->arena, text, names, flag_names, reader->doc->error);
}

sc_structure_piece *sc_add_room(sc_maze *maze, const sc_room *room, sc_doorway doorway,
                                int32_t height, int32_t depth) {
    sc_block_box box = sc_box_beyond(doorway, room->door.across, room->door.up,
                                     (sc_pos){room->size.x, height, room->size.z});
    if (box.low.y < LOWEST_FLOOR || sc_find_colliding_piece(maze->layout, box))
        return NULL;
    return sc_add_piece(maze->layout, &room->piece, box, doorway.heading, depth);
}

// Returns a room's weight in a table, which is 0 if it is in another or has reached its limit.
static int32_t weight_left(const sc_maze *maze, int table, int index) {
    const sc_room *room = &maze->rules->rooms[index];
    bool is_used_up = room->choice.limit && maze->placed_count[index] == room->choice.limit;
    return room->choice.table == table && !is_used_up ? room->choice.weight : 0;
}

bool sc_room_table_is_used_up(const sc_maze *maze, int table) {
    for (int i = 0; i < maze->rules->room_count; i++)
        if (maze->rules->rooms[i].choice.limit && weight_left(maze, table, i))
            return false;
    return true;
}

// Tries the room that a draw by weight picked. If that does not fit, the rooms after it in the
// table are tried in turn. A room that may not go here, because it is too shallow or would follow
// its own kind, ends the try.
static bool try_drawn_room(sc_maze *maze, int table, int32_t drawn, sc_doorway doorway,
                           int32_t depth) {
    for (int i = 0; i < maze->rules->room_count; i++) {
        const sc_room *room = &maze->rules->rooms[i];
        int32_t weight = weight_left(maze, table, i);
        drawn -= weight;
        if (!weight || drawn >= 0)
            continue;
        if (depth < room->choice.least_depth ||
            (room == maze->last_placed && !room->choice.may_repeat))
            return false;
        if (maze->rules->fit(maze, room, doorway, depth)) {
            maze->placed_count[i]++;
            maze->last_placed = room;
            return true;
        }
    }
    return false;
}

bool sc_add_random_room(sc_maze *maze, int table, sc_doorway doorway, int32_t depth) {
    int32_t total = 0;
    for (int i = 0; i < maze->rules->room_count; i++)
        total += weight_left(maze, table, i);
    for (int tries = 0; tries < DRAWS_PER_DOORWAY; tries++)
        if (try_drawn_room(maze, table, sc_random_below(&maze->layout->random, total), doorway,
                           depth))
            return true;
    return false;
}

static void extend_exits(sc_maze *maze, const sc_structure_piece *piece) {
    const sc_room_state *state = piece->data;
    bool backward = sc_runs_backward(piece->orientation);
    for (int i = 0; i < SC_MAX_EXITS; i++) {
        const sc_exit *door = &sc_room_of(piece)->exits[i];
        bool is_open = door->way && (state->flags & door->needs) == door->needs;
        if (is_open)
            maze->rules->extend(maze, piece,
                                sc_doorway_in(piece->box, sc_toward(piece->orientation, door->way),
                                              door->along[backward], door->up[backward]));
    }
}

void sc_grow_maze(sc_maze *maze, const sc_room *first, uint32_t flags) {
    sc_layout *layout = maze->layout;
    sc_pos corner = sc_start_corner(layout, START_INSET, GROWING_Y);
    sc_block_box box = {corner, sc_pos_add(corner, sc_offset(first->size, -1, -1, -1))};
    const sc_structure_piece *piece =
        sc_add_piece(layout, &first->piece, box, sc_random_heading(&layout->random), 0);
    ((sc_room_state *)piece->data)->flags = flags;

    SC_AUTO SC_LIST(const sc_structure_piece *) waiting = {0};
    for (size_t listed = 1;;) {
        extend_exits(maze, piece);
        for (; listed < layout->start->pieces.count; listed++)
            SC_PUSH(waiting, layout->start->pieces.items[listed]);
        if (!waiting.count)
            break;
        size_t chosen = (size_t)sc_random_below(&layout->random, (int32_t)waiting.count);
        piece = waiting.items[chosen];
        SC_REMOVE(waiting, chosen);
    }
}
