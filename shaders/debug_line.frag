flat in vec4 v_colour;

void main() {
    emit_surface(v_colour, 0.0, 0u);
}
