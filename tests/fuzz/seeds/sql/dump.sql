/*!40101 SET NAMES utf8 */;
DROP TABLE IF EXISTS `encounter`, x;
CREATE TABLE IF NOT EXISTS `encounter` (`id` int(10), `landblock` int, `weenie_Class_Id` int, `cell_X` int, `cell_Y` int, PRIMARY KEY (`id`));
LOCK TABLES `encounter` WRITE;
INSERT INTO `encounter` VALUES (1,43444,'7',1,_binary '2'),(2,43444,7,3,4) ON DUPLICATE KEY UPDATE id = id;
DELIMITER ;;
CREATE TRIGGER t BEGIN END ;;
DELIMITER ;
TRUNCATE TABLE weenie;
