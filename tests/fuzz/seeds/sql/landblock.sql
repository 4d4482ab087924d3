-- one
DELETE FROM `landblock_instance` WHERE `landblock` = 0xA9B4;
INSERT INTO `landblock_instance` (`guid`, `weenie_Class_Id`, `obj_Cell_Id`, `origin_X`, `origin_Y`, `origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`, `is_Link_Child`)
VALUES (0x7A9B4001, 7, 0xA9B40000, 110, 30.35, -5e1, 0, 0, 0, -1, False); /* Door */
REPLACE INTO landblock_instance VALUES (2, 0, 7, 0xA9B40100, 1, 2, 3, 1, 0, 0, 0, b'1', NOW());
INSERT IGNORE INTO landblock_instance_link SET parent_GUID = 0x7A9B4001, child_GUID = 2;
SET @id := 2, @x = LAST_INSERT_ID();
UPDATE ace.landblock_instance SET origin_Z = 4, guid = 3 WHERE (guid IN (@id, 5) AND origin_X BETWEEN 0 AND 9);
UPDATE weenie_properties_int SET value = ROUND(value * 2, 0) WHERE type = 25 OR (type = 26 AND value < 9); # unused
