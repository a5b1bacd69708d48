{
  "format": 1,
  "kind": "shadergraph",
  "target": "mesh3d",
  "nodes": [
    {"id": "vertex", "type": "vertexPosition", "pos": [0, 0]},
    {"id": "time", "type": "time", "pos": [0, 140]},
    {"id": "Sway", "type": "uniform", "params": {"name": "Sway", "type": "f32", "value": 0.7, "instance": true}, "pos": [0, 280]},
    {"id": "Phase", "type": "uniform", "params": {"name": "Phase", "type": "f32", "value": 0, "instance": true}, "pos": [0, 420]},
    {"id": "place", "type": "split", "pos": [220, 0]},
    {"id": "height b", "type": "const.float", "params": {"value": 0.5}, "pos": [0, 560]},
    {"id": "height", "type": "add", "pos": [440, 0]},
    {"id": "bend", "type": "pow", "pos": [660, 0]},
    {"id": "beat b", "type": "const.float", "params": {"value": 1.7}, "pos": [0, 700]},
    {"id": "beat", "type": "mul", "pos": [220, 140]},
    {"id": "phase", "type": "add", "pos": [440, 140]},
    {"id": "gust", "type": "sin", "pos": [660, 140]},
    {"id": "force", "type": "mul", "pos": [880, 0]},
    {"id": "lean", "type": "mul", "pos": [1100, 0]},
    {"id": "offset", "type": "vec3", "pos": [1320, 0]},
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
