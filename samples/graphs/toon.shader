{
  "format": 1,
  "kind": "shadergraph",
  "target": "mesh3d",
  "nodes": [
    {"id": "light", "type": "light", "pos": [0, 96]},
    {"id": "surface", "type": "surface", "pos": [440, 0]},
    {"id": "Bands", "type": "uniform", "params": {"name": "Bands", "type": "f32", "value": 4, "instance": true}, "pos": [220, 192]},
    {"id": "brightness b", "type": "const.vec3", "params": {"value": [0.2126, 0.7152, 0.0722]}, "pos": [0, 138]},
    {"id": "brightness", "type": "dot", "pos": [220, 96]},
    {"id": "banded", "type": "celShade", "pos": [440, 96]},
    {"id": "lifted b", "type": "const.float", "params": {"value": 0.1}, "pos": [440, 192]},
    {"id": "lifted", "type": "add", "pos": [660, 96]},
    {"id": "rgb", "type": "swizzle", "params": {"mask": "rgb"}, "pos": [660, 0]},
    {"id": "shaded", "type": "mul", "pos": [880, 0]},
    {"id": "rim power", "type": "const.float", "params": {"value": 1}, "pos": [440, 336]},
    {"id": "rim", "type": "fresnel", "pos": [660, 336]},
    {"id": "inside edge0", "type": "const.float", "params": {"value": 0.72}, "pos": [660, 192]},
    {"id": "inside edge1", "type": "const.float", "params": {"value": 0.68}, "pos": [660, 264]},
    {"id": "inside", "type": "smoothstep", "pos": [880, 96]},
    {"id": "inked", "type": "mul", "pos": [1100, 0]},
    {"id": "out", "type": "output.color", "pos": [1320, 0]}
  ],
  "edges": [
    {"from": "light", "out": "value", "to": "brightness", "in": "a"},
    {"from": "brightness b", "out": "value", "to": "brightness", "in": "b"},
    {"from": "brightness", "out": "value", "to": "banded", "in": "value"},
    {"from": "Bands", "out": "value", "to": "banded", "in": "steps"},
    {"from": "banded", "out": "value", "to": "lifted", "in": "a"},
    {"from": "lifted b", "out": "value", "to": "lifted", "in": "b"},
    {"from": "surface", "out": "value", "to": "rgb", "in": "value"},
    {"from": "rgb", "out": "value", "to": "shaded", "in": "a"},
    {"from": "lifted", "out": "value", "to": "shaded", "in": "b"},
    {"from": "rim power", "out": "value", "to": "rim", "in": "power"},
    {"from": "inside edge0", "out": "value", "to": "inside", "in": "edge0"},
    {"from": "inside edge1", "out": "value", "to": "inside", "in": "edge1"},
    {"from": "rim", "out": "value", "to": "inside", "in": "value"},
    {"from": "shaded", "out": "value", "to": "inked", "in": "a"},
    {"from": "inside", "out": "value", "to": "inked", "in": "b"},
    {"from": "inked", "out": "value", "to": "out", "in": "color"}
  ],
  "comments": [
    {"id": "about", "text": "The light in flat bands, with ink where the surface turns away.", "pos": [0, -140], "size": [640, 100]}
  ]
}
