typedef int lv_export_placeholder;
