// Writes depth alone.

#pragma sconce abi 1
#pragma domain core

void fragment() {}
