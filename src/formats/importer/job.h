// Reads a model file, in the process that formats/model/import.h starts, and answers with the messages of
// formats/model/protocol.h. glTF 2 has a reader of its own, and every other format goes through assimp.
#pragma once

#include "os/subprocess.h"

// For lv_subprocess_serve.
lv_subprocess_job lv_import_job;
