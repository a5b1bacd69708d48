# The field of lights3d.cpp, for Godot 3. Arguments: the lights, the frames to time, and a PNG's path.
extends SceneTree

const COLUMNS = 32
const ROWS = 18
const WARM_UP = 5

var lights = []
var frame = 0
var frames = 0
var png = ""
var last = 0
var times = []


func _initialize():
	var arguments = OS.get_cmdline_args()
	var count = int(arguments[-3])
	frames = int(arguments[-2])
	png = arguments[-1]

	var camera = Camera.new()
	camera.fov = 45
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.transform = Transform(Basis(), Vector3(0, 21, 7)).looking_at(Vector3(0, 0, 1), Vector3.UP)
	root.add_child(camera)

	var cube = CubeMesh.new()
	cube.size = Vector3.ONE
	cube.material = SpatialMaterial.new()
	cube.material.params_diffuse_mode = SpatialMaterial.DIFFUSE_LAMBERT
	for row in ROWS:
		for column in COLUMNS:
			var block = MeshInstance.new()
			block.mesh = cube
			block.translation = Vector3(
				column + 0.5 - COLUMNS / 2.0, -0.5 - 0.03 * ((column * 7 + row * 3) % 5), row + 0.5 - ROWS / 2.0)
			root.add_child(block)

	for index in count:
		var light = OmniLight.new()
		var color = Color(0.4845, 0.4845, 0.4845)  # 0.2 in linear light.
		color[index % 3] = 1
		light.light_color = color
		light.light_energy = 2
		light.omni_attenuation = 2
		light.omni_range = 0.85 * sqrt(COLUMNS * ROWS / float(count))
		root.add_child(light)
		lights.append(light)


func _idle(_delta):
	var now = OS.get_ticks_usec()
	if frame > WARM_UP:
		times.append((now - last) / 1000.0)
	last = now

	if times.size() == frames:
		var picture = root.get_texture().get_data()
		picture.flip_y()
		picture.save_png(png)
		times.sort()
		print(to_json({"ms_per_frame": times[frames / 2]}))
		quit()

	for index in lights.size():
		var reach = lights[index].omni_range
		var turn = 0.1 * frame + index
		lights[index].translation = Vector3(
			((index + 0.5) / lights.size() - 0.5) * COLUMNS + 0.1 * reach * cos(turn),
			0.35 * reach,
			(fmod(index * 0.6180339887, 1) - 0.5) * ROWS + 0.1 * reach * sin(turn))
	frame += 1
	return false
