sconce_add_plugin(sconce_bloom SOURCES plugin.cpp)
sconce_add_shaders(sconce_bloom
    FILES shaders/Bloom.glsl shaders/Bloom.material shaders/passes/BloomGather.glsl
          shaders/passes/BloomSpread.glsl shaders/sconce/bloom.glsl)
