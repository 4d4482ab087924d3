#!/usr/bin/env bash
# Usage: mariadb_import.sh FOLDER. Imports the folder's SQL into a private MariaDB server, and prints the time as JSON.
# The server is given every advantage: one client, one transaction, memory for all of it, and no waiting for the disk.
set -euo pipefail
PATH=$PATH:/usr/sbin
data=$(mktemp -d)
trap 'kill "${server:-}" 2>/dev/null; wait; rm -rf "$data"' EXIT

client() {
    mariadb --no-defaults --socket="$data/socket" --user=root --skip-column-names "$@"
}

schema() {
    local id='id int unsigned AUTO_INCREMENT PRIMARY KEY' owner='object_Id int unsigned' property
    local owned='FOREIGN KEY (object_Id) REFERENCES weenie (class_Id) ON DELETE CASCADE'
    cat <<END
CREATE DATABASE world; USE world;
CREATE TABLE weenie (class_Id int unsigned PRIMARY KEY, class_Name varchar(100), type int, last_Modified datetime);
CREATE TABLE encounter ($id, landblock int, weenie_Class_Id int unsigned, cell_X int, cell_Y int,
    last_Modified datetime, KEY (landblock));
CREATE TABLE landblock_instance (guid int unsigned PRIMARY KEY, landblock int AS (obj_Cell_Id >> 16) VIRTUAL,
    weenie_Class_Id int unsigned, obj_Cell_Id int unsigned, origin_X float, origin_Y float, origin_Z float,
    angles_W float, angles_X float, angles_Y float, angles_Z float, is_Link_Child bit, last_Modified datetime,
    KEY (landblock));
CREATE TABLE landblock_instance_link ($id, parent_GUID int unsigned, child_GUID int unsigned, last_Modified datetime,
    FOREIGN KEY (parent_GUID) REFERENCES landblock_instance (guid) ON DELETE CASCADE);
CREATE TABLE weenie_properties_generator ($id, $owner, probability float, weenie_Class_Id int unsigned,
    init_Create int, max_Create int, where_Create int, $owned);
CREATE TABLE weenie_properties_emote ($id, $owner, category int, probability float, quest text, message text, $owned);
END
    for property in int:int bool:bit float:double string:text d_i_d:bigint; do
        echo "CREATE TABLE weenie_properties_${property%:*} ($id, $owner, type smallint, value ${property#*:}, $owned);"
    done
}

mariadb-install-db --no-defaults --datadir="$data" --auth-root-authentication-method=normal >/dev/null
mariadbd --no-defaults --user="$(id -un)" --datadir="$data" --socket="$data/socket" --skip-networking \
    --innodb-buffer-pool-size=2G --innodb-flush-log-at-trx-commit=0 --innodb-doublewrite=0 2>"$data/log" &
server=$!
until client --execute='' 2>/dev/null; do
    kill -0 "$server"
    sleep 0.2
done
schema | client

start=$(date +%s%3N)
{
    echo 'START TRANSACTION;'
    find "$1" -name '*.sql' -print0 | LC_ALL=C sort -z -t/ -k2,2 | xargs -0 cat
    echo 'COMMIT;'
} | client world
client world --execute="SELECT JSON_OBJECT('ms', $(($(date +%s%3N) - start)), 'rows', COUNT(*), 'wcid_sum', SUM(w)) FROM
    (SELECT weenie_Class_Id w FROM landblock_instance UNION ALL SELECT weenie_Class_Id FROM encounter) spawns"
