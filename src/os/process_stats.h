// A monotonic clock, and the memory use of this process.
#pragma once

#include <stdint.h>

// Seconds since an arbitrary start. Changing the system time does not affect it.
double lv_seconds_now(void);

// The peak resident set size.
uint64_t lv_peak_resident_bytes(void);
