lv_test(conformance/markup_gl  render conformance gl)
lv_test(conformance/shadows_gl render conformance gl)
lv_test(draw/chart             cli    map threads)
