// A filled line plot, as wide as its container.
#pragma once

typedef struct lv_gui_plot_data {
    const double *values; // evenly spaced. NaN leaves a gap
    int count;
    double low, high;
    const char *low_label, *high_label, *end_label;
} lv_gui_plot_data;

// Returns the index of the value under the pointer, or -1.
int lv_gui_plot(const lv_gui_plot_data *data);
