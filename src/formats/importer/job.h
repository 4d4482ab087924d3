// The importer's entry point. It runs in the subprocess that formats/model/import.h starts, reads one model file for
// each request, and replies with the messages of formats/model/protocol.h. glTF 2 has its own reader in gltf/, and
// every other format goes through assimp/. formats/model/import.h says how to add a format.
//
//     int main(int argc, char **argv) {
//         lv_subprocess_serve(argv[0], lv_import_job); // returns unless this process is an importer
//         return run_program(argc, argv);
//     }
#pragma once

#include "os/subprocess.h"

lv_subprocess_job lv_import_job;
