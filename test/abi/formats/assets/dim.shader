{
  "format": 1,
  "kind": "shadergraph",
  "target": "sprite2d",
  "nodes": [
    {"id": "ink", "type": "const.vec3", "params": {"value": [1, 1, 0]}, "pos": [0, 0]},
    {"id": "gain", "type": "uniform", "params": {"name": "Gain", "value": 0.5}, "pos": [0, 140]},
    {"id": "dim", "type": "mul", "pos": [220, 0]},
    {"id": "out", "type": "output.color", "pos": [440, 0]}
  ],
  "edges": [
    {"from": "ink", "out": "value", "to": "dim", "in": "a"},
    {"from": "gain", "out": "value", "to": "dim", "in": "b"},
    {"from": "dim", "out": "value", "to": "out", "in": "color"}
  ],
  "comments": [{"id": "note", "text": "Half of yellow", "pos": [0, -140], "size": [240, 100]}]
}
