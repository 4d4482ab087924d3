// Prints the results table, and counts missed targets and mismatches.
#include "bench/bench.h"
#include "os/output.h"

static int targets, misses, mismatches;

void show_status(const char *status) {
    if (lv_output_is_terminal(stderr))
        fprintf(stderr, "\r%-72s\r", status);
}

static void begin_row(void) {
    show_status("");
    setvbuf(stdout, NULL, _IOLBF, 0);
}

static const char *verdict(bool is_met) {
    targets++;
    misses += !is_met;
    return is_met ? "met" : "MISSED";
}

void report_ratio(const char *label, double a, double b, const char *unit, target_kind kind, double target) {
    begin_row();
    printf("%-58s %8.4g / %-8.4g %-9s = %7.3g  %s %-7g %s\n", label, a, b, unit, a / b,
           kind == AT_LEAST ? ">=" : "<=", target, verdict(kind == AT_LEAST ? a / b >= target : a / b <= target));
}

void report_limit(const char *label, double value, const char *unit, double max) {
    begin_row();
    printf("%-58s %8.4g %10s %-9s %9s  <= %-7g %s\n", label, value, "", unit, "", max, verdict(value <= max));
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
