// Prints the results.
#include "bench/bench.h"
#include "os/output.h"

static int targets, misses, mismatches;

void say_doing(const char *what) {
    if (lv_output_is_terminal(stderr))
        fprintf(stderr, "\r%-72s\r", what);
}

static void begin_row(void) {
    say_doing("");
    setvbuf(stdout, NULL, _IOLBF, 0);
}

static const char *verdict(bool is_met) {
    targets++;
    misses += !is_met;
    return is_met ? "met" : "MISSED";
}

void report_ratio(const char *work, double a, double b, const char *unit, bound way, double target) {
    begin_row();
    printf("%-58s %8.4g / %-8.4g %-9s = %7.3g  %s %-7g %s\n", work, a, b, unit, a / b,
           way == AT_LEAST ? ">=" : "<=", target, verdict(way == AT_LEAST ? a / b >= target : a / b <= target));
}

void report_figure(const char *work, double value, const char *unit, double max) {
    begin_row();
    printf("%-58s %8.4g %10s %-9s %9s  <= %-7g %s\n", work, value, "", unit, "", max, verdict(value <= max));
}

static void print_note(const char *label, const char *format, va_list args) {
    begin_row();
    printf("    %s", label);
    vprintf(format, args);
    putchar('\n');
}

void report_remark(const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_note("", format, args);
    va_end(args);
}

void report_match(bool matches, const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_note(matches ? "match: " : "MISMATCH: ", format, args);
    va_end(args);
    mismatches += !matches;
}

int report_end(void) {
    begin_row();
    printf("%d of %d targets met, %d mismatches\n", targets - misses, targets, mismatches);
    return mismatches > 0;
}
