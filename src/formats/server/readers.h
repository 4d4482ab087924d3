// Reads one file of a server's content into a journal. Nothing in it is executed. Errors give the place, but not the
// file. `encoding` is as in formats/text/encoding.h.
#pragma once

#include "formats/server/journal.h"
#include "os/file.h"

enum { LV_MAX_SQL_MIB = 2047, LV_MAX_SERVER_JSON_MIB = 256 };

// MySQL statements, as ACE's tools, mysqldump and people write them.
bool lv_server_read_sql(const lv_file *file, const char *encoding, lv_journal *journal, lv_error *err);

// The landblocks and weenies that ACE exchanges with GDLE and Lifestoned. Any other JSON adds nothing.
bool lv_server_read_json(const lv_file *file, const char *encoding, lv_journal *journal, lv_error *err);
