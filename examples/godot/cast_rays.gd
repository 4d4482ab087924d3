# Loads an export with terrain.gd, and casts a ray straight down at each x,y,z of points.csv. It writes the hits to
# hits.csv. It also writes placed.csv, which has each object's position, the way it faces, and its height above the
# ground. Run it in a folder that has both scripts and a project.godot, which may be empty:
#
#     landview export scene.json --for godot -o land > numbers.txt
#     godot3-server --script cast_rays.gd
#     landview compare scene.json --points hits.csv --axes gltf
extends SceneTree

const TOP = 9000.0
const BOTTOM = -500.0

var terrain = preload("terrain.gd").new()


# The physics server has the shape only after a step.
func _initialize():
	root.add_child(terrain)
	yield(self, "physics_frame")
	yield(self, "physics_frame")
	write_hits()
	write_placed()
	quit()


# Returns NAN where there is no ground. A long ray rounds its hit, so a short one is cast through that.
func ground_under(point):
	var hit = cast(point, TOP, BOTTOM)
	if hit:
		hit = cast(point, hit.position.y + 1, hit.position.y - 1)
	return hit.position.y if hit else NAN


func cast(point, from, to):
	var space = terrain.get_world().direct_space_state
	return space.intersect_ray(Vector3(point.x, from, point.z), Vector3(point.x, to, point.z))


func write_hits():
	var hits = create("res://hits.csv", "x,y,z")
	var lines = terrain.open("res://points.csv").get_as_text().split("\n", false)
	for i in range(1, lines.size()):
		var xyz = lines[i].split_floats(",")
		var point = Vector3(xyz[0], xyz[1], xyz[2])
		var height = ground_under(point)
		if not is_nan(height):
			hits.store_line("%.6f,%.6f,%.6f" % [point.x, height, point.z])
	hits.close()


func write_placed():
	var placed = create("res://placed.csv", "x,y,z,forward_x,forward_y,forward_z,gap")
	for node in terrain.get_node("Objects").get_children():
		var at = node.global_transform.origin
		var forward = -node.global_transform.basis.z.normalized()
		var gap = at.y - ground_under(at)
		placed.store_csv_line(PoolStringArray([at.x, at.y, at.z, forward.x, forward.y, forward.z, gap]))
	placed.close()


func create(path, header):
	var file = File.new()
	file.open(path, File.WRITE)
	file.store_line(header)
	return file
