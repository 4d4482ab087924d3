// What the system can tell of this process.
#pragma once

#include <stdint.h>

// From some fixed moment. Setting the clock does not change it.
double lv_seconds_now(void);

// The most memory that it has had resident.
uint64_t lv_peak_bytes(void);
