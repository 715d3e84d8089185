// Reading a text line by line.
#pragma once

#include "sim/base/error.h"

// The lines of a text as people save it: with or without a byte-order mark, and any line ends.
typedef struct {
    const char *next, *end;
    int number; // of the line last returned, from 1
} sc_lines;

sc_lines sc_lines_of(const char *text, size_t size);

// Puts the next line that is not blank in `line`, trimmed. False at the end.
bool sc_next_line(sc_lines *lines, GString *line);

// For a line that is read as a C string, which a zero byte would cut short.
bool sc_check_no_zero_bytes(const GString *line, sc_error *error);
