// A mineshaft's layout (MineshaftPieces). Corridors, crossings and stairs grow depth first from the
// walls of one room, until they are too deep, too far out or in each other's way. The whole is laid
// out at GROWING_Y and then moved to its height.
#include "worldgen/structures/built/mineshaft.h"
#include "worldgen/structures/built/types.h"

enum { MAX_DEPTH = 8, MAX_REACH = 80, GROWING_Y = 50, START_INSET = 2, UPPER_FLOOR = 4 };

static void save_shaft(const sc_structure_piece *piece, const sc_piece_record *record) {
    sc_record_int(record, "MST", ((const sc_mineshaft_piece *)piece->data)->is_mesa);
}

static void save_room(const sc_structure_piece *piece, const sc_piece_record *record) {
    const sc_mineshaft_piece *shaft = piece->data;
    save_shaft(piece, record);
    sc_nbt *list =
        sc_nbt_set(record->compound, "Entrances", sc_nbt_new(record->arena, SC_NBT_LIST));
    for (int i = 0; i < shaft->room.entrance_count; i++)
        sc_nbt_append(list, sc_block_box_to_nbt(record->arena, shaft->room.entrances[i]));
}

static void save_corridor(const sc_structure_piece *piece, const sc_piece_record *record) {
    const sc_mineshaft_piece *shaft = piece->data;
    save_shaft(piece, record);
    sc_record_flag(record, "hr", shaft->corridor.has_rails);
    sc_record_flag(record, "sc", shaft->corridor.has_spiders);
    sc_record_flag(record, "hps", shaft->corridor.has_spawner);
    sc_record_int(record, "Num", shaft->corridor.sections);
}

static void save_crossing(const sc_structure_piece *piece, const sc_piece_record *record) {
    static const int saved_headings[] = {[SC_WEST] = 1, [SC_NORTH] = 2, [SC_EAST] = 3};
    const sc_mineshaft_piece *shaft = piece->data;
    save_shaft(piece, record);
    sc_record_flag(record, "tf", shaft->crossing.has_two_floors);
    sc_record_number(record, "D", SC_NBT_BYTE, saved_headings[shaft->crossing.heading]);
}

static const sc_piece_kind room = {"msroom", sizeof(sc_mineshaft_piece), sc_place_mineshaft_room,
                                   save_room},
                           corridor = {"mscorridor", sizeof(sc_mineshaft_piece),
                                       sc_place_mineshaft_corridor, save_corridor},
                           crossing = {"mscrossing", sizeof(sc_mineshaft_piece),
                                       sc_place_mineshaft_crossing, save_crossing},
                           stairs = {"msstairs", sizeof(sc_mineshaft_piece),
                                     sc_place_mineshaft_stairs, save_shaft};

// Adds a piece, or returns NULL if another is in the way.
static sc_structure_piece *add_shaft(sc_layout *layout, const sc_piece_kind *kind, sc_block_box box,
                                     sc_direction orientation, int32_t depth) {
    if (sc_find_colliding_piece(layout, box))
        return NULL;
    sc_structure_piece *piece = sc_add_piece(layout, kind, box, orientation, depth);
    ((sc_mineshaft_piece *)piece->data)->is_mesa =
        ((const sc_mineshaft_config *)layout->config)->is_mesa;
    return piece;
}

static const sc_structure_piece *add_random_piece(sc_layout *layout, sc_doorway doorway,
                                                  int32_t from_depth);

// Continues a corridor at its far end, ahead or to one side, and up to a block higher or lower.
// Then each joint between its sections may branch to the left or the right.
static void extend_corridor(sc_layout *layout, const sc_structure_piece *piece, int32_t length) {
    static const sc_way endings[] = {SC_AHEAD, SC_AHEAD, SC_LEFT, SC_RIGHT};
    sc_direction heading = piece->orientation;
    sc_way ending = endings[sc_random_below(&layout->random, 4)];
    int32_t along = ending == SC_AHEAD || sc_runs_backward(heading) ? 0 : length - 4;
    int32_t up = sc_random_below(&layout->random, 3) - 1;
    add_random_piece(layout, sc_doorway_in(piece->box, sc_toward(heading, ending), along, up),
                     piece->depth);

    for (along = 3; piece->depth < MAX_DEPTH && along + 3 < length;
         along += SC_MINESHAFT_SECTION_BLOCKS) {
        int32_t branch = sc_random_below(&layout->random, 5);
        sc_direction side = sc_toward(heading, branch ? SC_RIGHT : SC_LEFT);
        if (branch < 2)
            add_random_piece(layout, sc_doorway_in(piece->box, side, along, 0), piece->depth + 1);
    }
}

// Adds a corridor of two to four sections, shortened until it fits.
static const sc_structure_piece *add_corridor(sc_layout *layout, sc_doorway doorway,
                                              int32_t depth) {
    for (int32_t sections = 2 + sc_random_below(&layout->random, 3); sections > 0; sections--) {
        int32_t length = sections * SC_MINESHAFT_SECTION_BLOCKS;
        sc_block_box box = sc_box_beyond(doorway, 0, 0, (sc_pos){3, 3, length});
        const sc_structure_piece *piece = add_shaft(layout, &corridor, box, doorway.heading, depth);
        if (!piece)
            continue;
        sc_mineshaft_piece *shaft = piece->data;
        shaft->corridor.sections = sections;
        shaft->corridor.has_rails = sc_one_in(&layout->random, 3);
        shaft->corridor.has_spiders = !shaft->corridor.has_rails && sc_one_in(&layout->random, 23);
        extend_corridor(layout, piece, length);
        return piece;
    }
    return NULL;
}

static const sc_structure_piece *add_crossing(sc_layout *layout, sc_doorway doorway,
                                              int32_t depth) {
    static const sc_direction upper_sides[] = {SC_NORTH, SC_WEST, SC_EAST, SC_SOUTH};
    bool has_two_floors = sc_one_in(&layout->random, 4);
    int32_t height = has_two_floors ? 3 + UPPER_FLOOR : 3;
    sc_block_box box = sc_box_beyond(doorway, 1, 0, (sc_pos){5, height, 5});
    const sc_structure_piece *piece = add_shaft(layout, &crossing, box, SC_NO_ORIENTATION, depth);
    if (!piece)
        return NULL;
    sc_mineshaft_piece *shaft = piece->data;
    shaft->crossing.heading = doorway.heading;
    shaft->crossing.has_two_floors = has_two_floors;
    for (sc_direction side = SC_NORTH; side < SC_DIRECTIONS; side++)
        if (side != sc_opposite(doorway.heading))
            add_random_piece(layout, sc_doorway_in(box, side, 1, 0), depth);
    for (int i = 0; has_two_floors && i < 4; i++)
        if (sc_random_bool(&layout->random))
            add_random_piece(layout, sc_doorway_in(box, upper_sides[i], 1, UPPER_FLOOR), depth);
    return piece;
}

static const sc_structure_piece *add_stairs(sc_layout *layout, sc_doorway doorway, int32_t depth) {
    sc_block_box box = sc_box_beyond(doorway, 0, 5, (sc_pos){3, 8, 9});
    const sc_structure_piece *piece = add_shaft(layout, &stairs, box, doorway.heading, depth);
    if (piece)
        add_random_piece(layout, sc_doorway_in(box, doorway.heading, 0, 0), depth);
    return piece;
}

// Adds a random piece beyond the doorway, and all that grows from it. Returns it, or NULL.
static const sc_structure_piece *add_random_piece(sc_layout *layout, sc_doorway doorway,
                                                  int32_t from_depth) {
    if (from_depth > MAX_DEPTH || !sc_doorway_within(layout, doorway, MAX_REACH))
        return NULL;
    int32_t percent = sc_random_below(&layout->random, 100);
    int32_t depth = from_depth + 1;
    if (percent < 70)
        return add_corridor(layout, doorway, depth);
    if (percent < 80)
        return add_stairs(layout, doorway, depth);
    return add_crossing(layout, doorway, depth);
}

// Returns the entrance that leads from the room to a tunnel's first piece. It is as wide and high
// as that piece's box, and goes two blocks into the room.
static sc_block_box entrance_to(const sc_structure_piece *first, sc_doorway doorway) {
    sc_pos size = sc_block_box_size(first->box),
           inside = sc_step_by(doorway.foot, doorway.heading, -2);
    sc_pos corner = first->box.low;
    if (sc_runs_along_z(doorway.heading))
        return sc_box_beyond((sc_doorway){{corner.x, corner.y, inside.z}, doorway.heading}, 0, 0,
                             (sc_pos){size.x, size.y, 2});
    return sc_box_beyond((sc_doorway){{inside.x, corner.y, corner.z}, doorway.heading}, 0, 0,
                         (sc_pos){size.z, size.y, 2});
}

// Starts tunnels at random places along one wall of the room.
static void open_wall(sc_layout *layout, const sc_structure_piece *piece, sc_direction side) {
    sc_mineshaft_piece *shaft = piece->data;
    sc_pos size = sc_block_box_size(piece->box);
    int32_t width = sc_runs_along_z(side) ? size.x : size.z;
    for (int32_t along = 0; along < width; along += 4) {
        along += sc_random_below(&layout->random, width);
        if (along + 3 > width)
            return;
        int32_t up = 1 + sc_random_below(&layout->random, size.y - 4);
        sc_doorway doorway = sc_doorway_in(piece->box, side, along, up);
        const sc_structure_piece *first = add_random_piece(layout, doorway, 0);
        if (first)
            shaft->room.entrances[shaft->room.entrance_count++] = entrance_to(first, doorway);
    }
}

static sc_mineshaft_piece *add_room(sc_layout *layout) {
    sc_pos corner = sc_start_corner(layout, START_INSET, GROWING_Y);
    sc_block_box box = {corner, sc_offset(corner, 7, 4, 7)};
    box.high.x += sc_random_below(&layout->random, 6);
    box.high.y += sc_random_below(&layout->random, 6);
    box.high.z += sc_random_below(&layout->random, 6);
    const sc_structure_piece *piece = add_shaft(layout, &room, box, SC_NO_ORIENTATION, 0);
    sc_mineshaft_piece *shaft = piece->data;
    shaft->room.entrances =
        SC_ARENA_NEW(&layout->start->arena, sc_block_box, SC_MINESHAFT_MAX_ENTRANCES);
    for (sc_direction side = SC_NORTH; side < SC_DIRECTIONS; side++)
        open_wall(layout, piece, side);
    return shaft;
}

// Draws how far to raise a mesa mineshaft, whose middle lies between sea level and the ground.
static int32_t draw_mesa_rise(sc_layout *layout) {
    sc_pos middle = sc_block_box_centre(sc_pieces_box(layout->start));
    int32_t sea = layout->sea_level;
    int32_t ground = sc_layout_height(layout, SC_WORLD_SURFACE_WG, middle.x, middle.z);
    return (ground > sea ? sc_random_inclusive(&layout->random, sea, ground) : sea) - middle.y;
}

static bool lay_out(sc_layout *layout) {
    // The game discards this draw, which was once the chance of a mineshaft.
    sc_random_double(&layout->random);
    sc_mineshaft_piece *shaft = add_room(layout);
    int32_t rise = shaft->is_mesa ? draw_mesa_rise(layout) : sc_draw_rise_below_sea_level(layout);
    sc_raise_pieces(layout, rise);
    for (int i = 0; i < shaft->room.entrance_count; i++)
        shaft->room.entrances[i] =
            sc_block_box_move(shaft->room.entrances[i], (sc_pos){0, rise, 0});
    return sc_layout_is_valid_biome(layout,
                                    sc_offset(sc_start_corner(layout, 0, GROWING_Y), 8, rise, 0));
}

static const void *read_config(const sc_structure_reader *reader) {
    static const char *const variants[] = {"normal", "mesa"};
    static const sc_mineshaft_config configs[] = {
        {false, SC_BLOCK_OAK_PLANKS, SC_BLOCK_OAK_LOG, .fence = SC_BLOCK_OAK_FENCE},
        {true, SC_BLOCK_DARK_OAK_PLANKS, SC_BLOCK_DARK_OAK_LOG, .fence = SC_BLOCK_DARK_OAK_FENCE}};
    int variant =
        sc_doc_choice(reader->doc, reader->json, "mineshaft_type", "mineshaft type", variants, 2);
    sc_mineshaft_config config = configs[variant == 1];
    config.blocking_biomes = sc_read_biome_tag(reader, "#minecraft:mineshaft_blocking");
    return sc_arena_copy(reader->arena, &config, sizeof config);
}

const sc_structure_type sc_mineshaft = {.name = "mineshaft",
                                        .read = read_config,
                                        .lay_out = lay_out,
                                        .reach_blocks = START_INSET + MAX_REACH +
                                                        4 * SC_MINESHAFT_SECTION_BLOCKS,
                                        .biome_column = {true, 8, 0}};
