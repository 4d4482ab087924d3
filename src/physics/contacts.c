#include "physics/contacts.h"

#define COPLANAR 1e-4 // metres; allows for vertices being floats

enum { MAX_SLIDES = 4 };

static lv_contact contact_after(const lv_triangle *triangle, lv_sphere sphere, lv_vec3 motion, double fraction) {
    const lv_vec3 centre = lv_vec3_add_scaled(sphere.centre, motion, fraction),
                  point = lv_triangle_nearest(triangle, centre);
    const lv_vec3 offset = lv_vec3_sub(centre, point);
    const lv_vec3 normal = lv_vec3_normalise(lv_vec3_dot(offset, offset) > 0 ? offset : lv_triangle_normal(triangle));
    return (lv_contact){point, normal, lv_vec3_dot(lv_vec3_sub(sphere.centre, point), normal) - sphere.radius,
                        fraction};
}

static int compare_contacts(const void *first, const void *second) {
    const lv_contact *a = first, *b = second;
    return a->fraction != b->fraction ? LV_ORDER(a->fraction, b->fraction) : LV_ORDER(a->gap, b->gap);
}

static bool is_occluded(const lv_contact *earlier, size_t count, lv_vec3 point) {
    for (size_t i = 0; i < count; i++)
        if (lv_vec3_dot(lv_vec3_sub(point, earlier[i].point), earlier[i].normal) <= COPLANAR)
            return true;
    return false;
}

bool lv_contacts_find(const lv_nearby_triangles *nearby, lv_sphere sphere, lv_vec3 motion, lv_contacts *contacts) {
    contacts->count = 0;
    for (size_t i = 0; i < nearby->triangles.count; i++) {
        const lv_triangle *triangle = &nearby->triangles.items[i];
        lv_contact contact = contact_after(triangle, sphere, motion, 0);
        if (contact.gap > LV_CONTACT_TOLERANCE) {
            const double fraction = lv_triangle_sweep(triangle, sphere, motion);
            if (fraction > 1)
                continue;
            contact = contact_after(triangle, sphere, motion, fraction);
        }
        if (!LV_PUSH(contacts, contact))
            return false;
    }
    lv_sort(contacts->items, contacts->count, sizeof *contacts->items, compare_contacts);
    size_t kept = 0;
    for (size_t i = 0; i < contacts->count; i++)
        if (!is_occluded(contacts->items, kept, contacts->items[i].point))
            contacts->items[kept++] = contacts->items[i];
    contacts->count = kept;
    return true;
}

bool lv_contact_between(lv_sphere sphere, lv_sphere other, lv_vec3 motion, lv_contact *contact) {
    const lv_vec3 offset = lv_vec3_sub(sphere.centre, other.centre);
    const double reach = sphere.radius + other.radius;
    const double fraction =
        lv_vec3_length(offset) <= reach + LV_CONTACT_TOLERANCE ? 0 : lv_time_to_reach(offset, motion, reach);
    if (fraction > 1)
        return false;
    const lv_vec3 separation = lv_vec3_add_scaled(offset, motion, fraction);
    const lv_vec3 normal =
        lv_vec3_dot(separation, separation) > 0 ? lv_vec3_normalise(separation) : (lv_vec3){0.6, 0, 0.8};
    *contact = (lv_contact){lv_vec3_add_scaled(other.centre, normal, other.radius), normal,
                            lv_vec3_dot(offset, normal) - reach, fraction};
    return true;
}

lv_contact lv_contacts_first(const lv_nearby_triangles *nearby, lv_sphere sphere, lv_vec3 motion) {
    const lv_triangle *first = NULL;
    double min = INFINITY;
    for (size_t i = 0; i < nearby->triangles.count; i++) {
        const double fraction = lv_triangle_sweep(&nearby->triangles.items[i], sphere, motion);
        first = fraction < min ? &nearby->triangles.items[i] : first;
        min = lv_min(min, fraction);
    }
    return first ? contact_after(first, sphere, motion, min) : (lv_contact){.fraction = INFINITY};
}

lv_vec3 lv_contacts_slide(const lv_nearby_triangles *nearby, lv_sphere sphere, lv_vec3 motion) {
    for (int slide = 0; slide < MAX_SLIDES; slide++) {
        const lv_contact hit = lv_contacts_first(nearby, sphere, motion);
        if (hit.fraction > 1)
            return lv_vec3_add(sphere.centre, motion);
        sphere.centre = lv_vec3_add_scaled(sphere.centre, motion, hit.fraction);
        motion = lv_vec3_scale(motion, 1 - hit.fraction);
        // Removes slightly more than the whole normal component, or rounding would make the sphere hit the same face
        // again.
        motion = lv_vec3_add_scaled(motion, hit.normal, -1.001 * lv_vec3_dot(motion, hit.normal));
    }
    return sphere.centre;
}
