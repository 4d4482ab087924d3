#include "tools/audit/page.h"

#include "core/text.h"

static const char *const STYLE[] = {
    ":root{color-scheme:light dark;--paper:#f6f4ef;--card:#fff;--ink:#1f2428;--faint:#667079;--line:#e0dcd2;",
    "--good:#1d7a46;--bad:#c0392b}",
    "@media(prefers-color-scheme:dark){:root{--paper:#15181b;--card:#1f2428;--ink:#e9e6df;--faint:#98a2ab;",
    "--line:#333a40;--good:#5cc98a;--bad:#ff8070}}",
    ".disagreement{--hue:#c0392b}.missing_asset{--hue:#a8329b}.floating{--hue:#c76a00}.buried{--hue:#82573a}",
    ".flooded{--hue:#1f6fc4}.off_map{--hue:#5b6470}.seam{--hue:#0b8079}",
    "*{box-sizing:border-box}",
    "body{max-width:1200px;margin:auto;padding:40px 24px;background:var(--paper);color:var(--ink);",
    "font:15px/1.5 system-ui,sans-serif;overflow-wrap:anywhere}",
    "h1{margin:0;font-size:34px;line-height:1.2}h2{margin:44px 0 2px;font-size:22px}h3{margin:0;font-size:17px}",
    "p{margin:0 0 14px}a{color:inherit}img{display:block;width:100%;height:auto}",
    ".faint,th,footer{color:var(--faint)}.good{color:var(--good)}.bad{color:var(--bad)}",
    ".label{margin:0;font-size:12px;letter-spacing:.12em;text-transform:uppercase;color:var(--faint)}",
    ".verdict{margin:10px 0 2px;font-size:21px;font-weight:600}",
    "header{display:grid;grid-template-columns:3fr 2fr;gap:36px;align-items:start}",
    "@media(max-width:800px){header{grid-template-columns:1fr}}",
    "nav{display:flex;flex-wrap:wrap;gap:8px;margin:18px 0 24px}",
    "nav>*{padding:3px 13px;border:1px solid var(--line);border-radius:99px;color:var(--faint);font-size:14px}",
    "nav a{border-color:var(--hue);background:var(--hue);color:#fff;text-decoration:none}",
    "article,table,.plan{border:1px solid var(--line);border-radius:10px;background:var(--card);overflow:hidden}",
    "table{width:100%;border-spacing:0;font-variant-numeric:tabular-nums}section table{margin-top:8px}",
    "th,td{padding:7px 14px;text-align:left}th{font-size:13px;font-weight:500}td{border-top:1px solid var(--line)}",
    ".n{text-align:right;white-space:nowrap}table+p{margin:8px 2px;font-size:13px}",
    ".plan,article>a{position:relative;display:block}",
    ".pin{position:absolute;min-width:24px;padding:0 5px;border:2px solid #fff;border-radius:99px;",
    "background:var(--hue);color:#fff;font:600 12px/20px system-ui,sans-serif;text-align:center;",
    "text-decoration:none;white-space:nowrap;box-shadow:0 1px 4px #0007}",
    ".plan .pin{transform:translate(-50%,-50%)}.plan .pin:hover{z-index:1}article .pin{top:10px;left:10px}",
    ".cards{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(320px,100%),1fr));gap:20px;margin:18px 0}",
    "article{display:flex;flex-direction:column;break-inside:avoid}article:target{outline:3px solid var(--hue)}",
    "article>div{display:flex;flex:1;flex-direction:column;gap:5px;padding:13px 16px 15px}article p{margin:0}",
    ".tag{align-self:start;padding:0 9px;border-radius:5px;background:var(--hue);color:#fff;font-size:13px}",
    "code{margin-top:auto;padding:6px 9px;border-radius:6px;background:var(--paper);font-size:12px;user-select:all}",
    "code span{display:inline-block}",
    "dl{display:grid;grid-template-columns:max-content 1fr;gap:6px 18px;margin:12px 0}dd{margin:0}",
    "footer{margin-top:44px;padding-top:18px;border-top:1px solid var(--line);font-size:14px}",
};

static const struct {
    const char *title, *rule;
} TYPES[LV_FINDING_TYPES] = {
    [LV_FINDING_DISAGREEMENT] = {"Disagreement", "The drawn or collided ground is not the queried ground."},
    [LV_FINDING_MISSING_ASSET] = {"Missing asset", "A model, texture or record is absent, or cannot be read."},
    [LV_FINDING_FLOATING] = {"Floating", "It is over 5 cm above whatever is under it (scenery 1 cm, a spawn 10 cm)."},
    [LV_FINDING_OVERHANG] = {"Overhang", "An edge of its base is over 30 cm above what is under it. A pad cures that."},
    [LV_FINDING_BURIED] = {"Buried", "Over half of it is in the ground, with no cellar or room; for scenery, 1 cm."},
    [LV_FINDING_FLOODED] = {"Flooded", "The floor of a cellar is below the water level."},
    [LV_FINDING_OFF_MAP] = {"Off the map", "It is beyond the edge of the terrain."},
    [LV_FINDING_SEAM] = {"Seam", "Two dat landblocks give different heights for the edge that they share."},
    [LV_FINDING_NO_ROOM] = {"No such room", "A spawn stands in, or leads to, a room that the dat files lack."},
    [LV_FINDING_OUTSIDE_ROOM] = {"Outside its room", "A spawn is not in the room that its row names."},
    [LV_FINDING_BAD_LINK] = {"Bad link", "A link names a guid that nothing has, or a link child has no parent."},
    [LV_FINDING_BAD_ROTATION] = {"Bad rotation", "A spawn's quaternion is zero."},
};

static const char *const PROBES[LV_PROBES] = {"Drawn pixels", "Rays", "Collision triangles", "Thrown balls"};

// Escapes text, so that it is safe in an element and in a quoted attribute.
static void put_text(FILE *out, const char *text) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c == '<' || *c == '>' || *c == '&' || *c == '"' || *c == '\'')
            fprintf(out, "&#%d;", *c);
        else
            fputc(*c < ' ' ? ' ' : *c, out);
    }
}

static void put_description(FILE *out, const lv_finding *finding) {
    char sentence[LV_FINDING_SENTENCE_SIZE];
    lv_finding_describe(finding, sentence, sizeof sentence);
    put_text(out, sentence);
}

// Writes a count with commas between the thousands.
static void put_count(FILE *out, size_t count) {
    if (count >= 1000)
        put_count(out, count / 1000);
    fprintf(out, count >= 1000 ? ",%03zu" : "%zu", count % 1000);
}

static void put_count_of(FILE *out, size_t count, const char *noun) {
    put_count(out, count);
    fprintf(out, " %s%s", noun, lv_plural(count));
}

static void put_location(FILE *out, const lv_finding *finding) {
    fprintf(out, "%s at %.2f, %.2f, %.2f", *finding->key ? finding->key : lv_kind_name(finding->kind),
            finding->position.x, finding->position.y, finding->position.z);
    if (*finding->file) {
        fputs(", in ", out);
        put_text(out, finding->file);
        fprintf(out, ":%u", finding->line);
    }
}

typedef void finding_writer(FILE *out, const lv_page *page, size_t index, size_t image);

// Writes either the findings that have a screenshot or those that have none, and returns how many it wrote.
static size_t put_each_finding(FILE *out, const lv_page *page, bool with_image, finding_writer *write) {
    size_t seen[LV_FINDING_TYPES] = {0}, count = 0;
    for (size_t i = 0; i < page->list->findings.count; i++) {
        const lv_finding_type type = page->list->findings.items[i].type;
        if ((seen[type]++ < page->screenshot_counts[type]) == with_image)
            write(out, page, i, count++);
    }
    return count;
}

static void put_pin(FILE *out, const lv_page *page, size_t index, size_t image) {
    (void)image;
    const lv_finding *finding = &page->list->findings.items[index];
    const lv_rect plan = page->plan;
    const double side = plan.max.x - plan.min.x;
    fprintf(out, "<a class=\"pin %s\" href=\"#f%zu\" style=\"left:%.2f%%;top:%.2f%%\" title=\"",
            lv_finding_type_name(finding->type), index + 1,
            lv_clamp(100 * (finding->position.x - plan.min.x) / side, 3, 97),
            lv_clamp(100 * (plan.max.y - finding->position.y) / side, 3, 97));
    put_description(out, finding);
    fprintf(out, "\">%zu</a>\n", index + 1);
}

static void put_card(FILE *out, const lv_page *page, size_t index, size_t image) {
    const lv_finding *finding = &page->list->findings.items[index];
    const lv_camera *camera = &page->cameras[image];
    const lv_vec3 eye = camera->eye,
                  look = lv_vec3_add_scaled(eye, lv_vec3_direction(camera->heading, camera->pitch), 10);
    fprintf(out, "<article id=\"f%zu\" class=\"%s\"><a href=\"" LV_SCREENSHOT_PATH "\">", index + 1,
            lv_finding_type_name(finding->type), index + 1);
    fprintf(out, "<img src=\"" LV_SCREENSHOT_PATH "\" width=\"%d\" height=\"%d\" alt=\"", index + 1,
            LV_SCREENSHOT_WIDTH, LV_SCREENSHOT_HEIGHT);
    put_description(out, finding);
    fprintf(out, "\"><span class=\"pin\">%zu</span></a>\n<div><span class=\"tag\">%s</span><h3>", index + 1,
            TYPES[finding->type].title);
    put_text(out, finding->name);
    fputs("</h3><p>", out);
    put_description(out, finding);
    fputs("</p><p class=\"faint\">", out);
    put_location(out, finding);
    fprintf(out,
            "</p>\n<code><span>--eye %.1f,%.1f,%.1f</span> <span>--look %.1f,%.1f,%.1f</span></code></div></article>\n",
            eye.x, eye.y, eye.z, look.x, look.y, look.z);
}

static void put_row(FILE *out, const lv_page *page, size_t index, size_t row) {
    (void)row;
    const lv_finding *finding = &page->list->findings.items[index];
    fprintf(out, "<tr class=\"%s\"><td class=\"n\">%zu<td class=\"n\"><span class=\"tag\">%s</span><td>",
            lv_finding_type_name(finding->type), index + 1, TYPES[finding->type].title);
    put_description(out, finding);
    fputs("<td class=\"faint\">", out);
    put_location(out, finding);
    fputc('\n', out);
}

static void put_type_counts(FILE *out, const lv_page *page) {
    size_t first = 1;
    fputs("<nav>", out);
    for (lv_finding_type type = 0; type < LV_FINDING_TYPES; type++) {
        const size_t count = page->list->found[type];
        if (count)
            fprintf(out, "<a class=\"%s\" href=\"#f%zu\">", lv_finding_type_name(type), first);
        else
            fputs("<span>", out);
        fprintf(out, "%s <b>", TYPES[type].title);
        put_count(out, count);
        fputs(count ? "</b></a>\n" : "</b></span>\n", out);
        first += count < LV_MAX_FINDINGS ? count : LV_MAX_FINDINGS;
    }
    fputs("</nav>\n", out);
}

static void put_agreement(FILE *out, const lv_agreement *agreement) {
    fputs("<table><tr><th>Against the queried ground<th class=\"n\">Heights<th class=\"n\">Mean<th class=\"n\">Worst"
          "<th class=\"n\">Allowed\n",
          out);
    for (lv_probe probe = 0; probe < LV_PROBES; probe++) {
        const lv_probe_stats *stats = &agreement->of[probe];
        fprintf(out, "<tr><td>%s<td class=\"n\">", PROBES[probe]);
        put_count(out, stats->count);
        fprintf(out, "<td class=\"n\">%s<td class=\"n %s\"><b>%s</b>",
                stats->count ? lv_finding_length(stats->sum / (double)stats->count).text : "&ndash;",
                stats->faults ? "bad" : "good", stats->count ? lv_finding_length(stats->worst).text : "&ndash;");
        if (stats->unmatched)
            fprintf(out, ", and %zu unmatched", stats->unmatched);
        fprintf(out, "<td class=\"n faint\">%s\n",
                lv_finding_length(probe == LV_PROBE_PIXELS ? LV_DRAWN_TOLERANCE : LV_PHYSICS_TOLERANCE).text);
    }
    fputs("</table><p class=\"faint\">Measured at ", out);
    put_count_of(out, agreement->points, "place");
    fputs(" by the window's own renderer and physics. Terrain is drawn 1 cm low, which is allowed for.</p>\n", out);
}

static void put_header(FILE *out, const lv_page *page) {
    const size_t total = lv_finding_list_total(page->list);
    fputs("<header><div><p class=\"label\">landview audit</p><h1>", out);
    put_text(out, page->title);
    fprintf(out, "</h1>\n<p class=\"verdict %s\">", total ? "bad" : "good");
    if (total)
        put_count_of(out, total, "finding");
    else
        fputs("Nothing is wrong", out);
    fputs("</p><p class=\"faint\">among ", out);
    put_count_of(out, page->list->instances, "object");
    if (page->shows_landblocks) {
        fputs(" on ", out);
        put_count_of(out, page->list->landblocks, "landblock");
    }
    fputs("</p>\n", out);
    put_type_counts(out, page);
    put_agreement(out, page->agreement);
    fprintf(out,
            "</div><div class=\"plan\"><img src=\"" LV_PLAN_PATH "\" width=\"%d\" height=\"%d\" "
            "alt=\"The terrain from above, north up\">\n",
            LV_PLAN_SIDE, LV_PLAN_SIDE);
    put_each_finding(out, page, true, put_pin);
    fputs("</div></header>\n", out);
}

static void put_findings(FILE *out, const lv_page *page) {
    const size_t listed = page->list->findings.count, total = lv_finding_list_total(page->list);
    fputs("<section><h2>Findings</h2><p class=\"faint\">The box marks the object, and the red line shows what "
          "was measured. To go there, open this world in <b>landview</b> with the options under a screenshot.</p>\n"
          "<div class=\"cards\">\n",
          out);
    const size_t images = put_each_finding(out, page, true, put_card);
    fputs("</div>\n", out);
    if (images < listed) {
        fprintf(out,
                "<h2>The rest</h2><p class=\"faint\">At most %d findings get a screenshot: the worst of each type.",
                LV_MAX_SCREENSHOTS);
        if (listed < total)
            fprintf(out, " Only the first %d of each type are listed, and %zu more are not.", LV_MAX_FINDINGS,
                    total - listed);
        fputs(" Audit a smaller <b>--region</b> to see others.</p>\n<table>\n", out);
        put_each_finding(out, page, false, put_row);
        fputs("</table>\n", out);
    }
    fputs("</section>\n", out);
}

size_t lv_page_allocate_screenshots(lv_page *page) {
    size_t total = 0;
    for (int turn = 0; turn < LV_MAX_SCREENSHOTS * LV_FINDING_TYPES && total < LV_MAX_SCREENSHOTS; turn++) {
        const int type = turn % LV_FINDING_TYPES;
        if (page->screenshot_counts[type] < page->list->found[type]) {
            page->screenshot_counts[type]++;
            total++;
        }
    }
    return total;
}

bool lv_page_write(FILE *out, const void *content, lv_error *err) {
    (void)err;
    const lv_page *page = content;
    fputs("<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n<title>Audit of ",
          out);
    put_text(out, page->title);
    fputs("</title>\n<style>\n", out);
    for (size_t i = 0; i < LV_COUNT(STYLE); i++)
        fprintf(out, "%s\n", STYLE[i]);
    fputs("</style>\n", out);
    put_header(out, page);
    if (page->list->findings.count)
        put_findings(out, page);
    fputs("<footer><p class=\"label\">What is looked for</p><dl>\n", out);
    for (int type = 0; type < LV_FINDING_TYPES; type++)
        fprintf(out, "<dt><b>%s</b><dd>%s\n", TYPES[type].title, TYPES[type].rule);
    fputs("</dl></footer></html>\n", out);
    return true;
}
