// Reads a model file, in the process that model/import/import.h starts, and answers with the messages of
// model/import/wire.h. glTF 2 has a reader of its own, and every other format goes through assimp.
#pragma once

#include "base/isolate.h"

// For lv_isolate_serve.
lv_isolated_job lv_import_job;
