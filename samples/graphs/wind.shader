{
  "format": 1,
  "kind": "shadergraph",
  "target": "mesh3d",
  "nodes": [
    {"id": "vertex", "type": "vertexPosition", "pos": [220, 296]},
    {"id": "time", "type": "time", "pos": [0, 56]},
    {"id": "Sway", "type": "uniform", "params": {"name": "Sway", "type": "f32", "value": 0.7, "instance": true}, "pos": [660, 128]},
    {"id": "Phase", "type": "uniform", "params": {"name": "Phase", "type": "f32", "value": 0, "instance": true}, "pos": [220, 152]},
    {"id": "place", "type": "split", "pos": [440, 272]},
    {"id": "height b", "type": "const.float", "params": {"value": 0.5}, "pos": [440, 416]},
    {"id": "height", "type": "add", "pos": [660, 272]},
    {"id": "bend", "type": "pow", "pos": [880, 152]},
    {"id": "beat b", "type": "const.float", "params": {"value": 1.7}, "pos": [0, 98]},
    {"id": "beat", "type": "mul", "pos": [220, 56]},
    {"id": "phase", "type": "add", "pos": [440, 56]},
    {"id": "gust", "type": "sin", "pos": [660, 56]},
    {"id": "force", "type": "mul", "pos": [880, 56]},
    {"id": "lean", "type": "mul", "pos": [1100, 56]},
    {"id": "offset", "type": "vec3", "pos": [1320, 56]},
    {"id": "moved", "type": "add", "pos": [1540, 0]},
    {"id": "out", "type": "output.position", "pos": [1760, 0]}
  ],
  "edges": [
    {"from": "vertex", "out": "value", "to": "place", "in": "value"},
    {"from": "place", "out": "y", "to": "height", "in": "a"},
    {"from": "height b", "out": "value", "to": "height", "in": "b"},
    {"from": "height", "out": "value", "to": "bend", "in": "base"},
    {"from": "time", "out": "value", "to": "beat", "in": "a"},
    {"from": "beat b", "out": "value", "to": "beat", "in": "b"},
    {"from": "beat", "out": "value", "to": "phase", "in": "a"},
    {"from": "Phase", "out": "value", "to": "phase", "in": "b"},
    {"from": "phase", "out": "value", "to": "gust", "in": "a"},
    {"from": "gust", "out": "value", "to": "force", "in": "a"},
    {"from": "Sway", "out": "value", "to": "force", "in": "b"},
    {"from": "force", "out": "value", "to": "lean", "in": "a"},
    {"from": "bend", "out": "value", "to": "lean", "in": "b"},
    {"from": "lean", "out": "value", "to": "offset", "in": "x"},
    {"from": "vertex", "out": "value", "to": "moved", "in": "a"},
    {"from": "offset", "out": "value", "to": "moved", "in": "b"},
    {"from": "moved", "out": "value", "to": "out", "in": "position"}
  ],
  "comments": [
    {"id": "about", "text": "The top of a mesh one unit tall leans further than its foot. Its colour is the default.", "pos": [0, -140], "size": [640, 100]}
  ]
}
