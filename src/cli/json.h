// Printing JSON.
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "base/error.h"

// Numbers get as few digits as let them all read back exactly. Takes over `value`; NULL means that memory ran out.
bool lv_json_print(FILE *out, json_t *value, lv_error *err);
