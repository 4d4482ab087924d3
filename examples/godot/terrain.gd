# A terrain from landview, for Godot 3. Attach it to a StaticBody at the origin, and set its three paths.
#
#     landview export scene.json --for godot -o land > numbers.txt
extends StaticBody

export(String, FILE) var numbers_path = "res://numbers.txt"
export(String, FILE) var heights_path = "res://land.r32"
export(String, FILE) var objects_path = "res://land.r32.objects.csv"


func _ready():
	add_child(make_ground(read_numbers()))
	add_child(make_objects())


# Each of the numbers that landview printed is on an indented line, after its name.
func read_numbers():
	var numbers = {}
	for line in open(numbers_path).get_as_text().split("\n"):
		if line.begins_with(" "):
			var field = line.strip_edges().split(" ", true, 1)
			numbers[field[0]] = field[1].split_floats(",")
	return numbers


# The shape's samples are one unit apart, and its scale must be uniform, so the heights are divided by that scale.
# They are also centred on zero, without which Godot 3 puts a scaled shape at the wrong height.
func make_ground(numbers):
	var cell_size = numbers["scale"][0]
	var centre = numbers["position"]
	var shape = HeightMapShape.new()
	shape.map_width = int(numbers["map_width"][0])
	shape.map_depth = int(numbers["map_depth"][0])
	var heights = PoolRealArray()
	heights.resize(shape.map_width * shape.map_depth)
	var file = open(heights_path)
	for i in heights.size():
		heights[i] = (file.get_float() - centre[1]) / cell_size
	shape.map_data = heights

	var ground = CollisionShape.new()
	ground.shape = shape
	ground.translation = Vector3(centre[0], centre[1], centre[2])
	ground.scale = Vector3.ONE * cell_size
	return ground


# Each object is its model, if the project has one at the same path, and otherwise an empty node.
func make_objects():
	var objects = Spatial.new()
	objects.name = "Objects"
	var file = open(objects_path)
	var columns = file.get_csv_line()
	var fields = file.get_csv_line()
	while fields.size() == columns.size():
		var row = {}
		for i in columns.size():
			row[columns[i]] = fields[i]
		var model = "res://" + row.model
		var scene = load(model) if ResourceLoader.exists(model, "PackedScene") else null
		var node = scene.instance() if scene is PackedScene else Spatial.new()
		node.name = row.name if row.name else row.kind
		node.translation = Vector3(float(row.x), float(row.y), float(row.z))
		node.rotation_degrees = Vector3(float(row.rx), float(row.ry), float(row.rz))
		node.scale = Vector3.ONE * float(row.scale)
		objects.add_child(node)
		fields = file.get_csv_line()
	return objects


func open(path):
	var file = File.new()
	if file.open(path, File.READ) != OK:
		push_error("cannot read " + path)
	return file
