/* The commands of this folder. */
#include "private.h"

const Command homework_commands[] = {
    {"sheet", "[FILE]", "An exercise on the table, with blanks to fill in", NEEDS_PARSER,
     .options = TAKES(BLANKS) | TAKES(SEED) | TAKES(ANSWERS), .formats = WRITES_TABLES,
     .run = sheet_run},
    {"check", "FILE ANSWER", "The first wrong cell of a student's table", NEEDS_PARSER, 1, 1,
     .formats = WRITES(TEXT) | WRITES(JSON), .error_status = 2, .run = check_run},
    {0}};
