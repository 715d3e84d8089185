// Reading a text line by line.
#pragma once

#include "sim/base/error.h"

// A read position in a text as people save it: with or without a byte-order mark, and with LF, CR
// or CR LF line ends.
typedef struct {
    const char *next, *end;
    int number; // of the line last returned, from 1
} sc_lines;

// Starts at the first line. The text is not copied.
sc_lines sc_lines_of(const char *text, size_t size);

// Puts the next line that is not blank in `line`, trimmed. Returns false at the end.
bool sc_next_line(sc_lines *lines, GString *line);

// Fails if the line has a zero byte, which would cut it short when it is read as a C string.
bool sc_check_no_zero_bytes(const GString *line, sc_error *error);
