typedef int lv_audit_placeholder;
