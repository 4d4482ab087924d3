lv_test(audit/survey    audit audit)
lv_test(audit/dat_world audit audit dat)
lv_test(audit/agreement audit audit gl)
lv_test(audit/command   cli   audit cli gl)
