// Measures the processor time that the GL thread spends outside GL calls: landview's own share of a frame, which no
// graphics card would shorten. It hooks the GL loader, so there is one timer, as there is one set of GL functions.
#pragma once

// Call these on the GL thread. The second returns the seconds since the first.
void lv_cpu_timer_start(void);
double lv_cpu_timer_stop(void);
