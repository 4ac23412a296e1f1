# A height map and a normal map for each material. The included recipe and the input image are not
# named here: the build learns of them from gpunoise.
cmake_minimum_required(VERSION 3.20)
project(textures LANGUAGES NONE)

find_package(gpunoise REQUIRED)

foreach(material cobbles plaque)
  gpunoise_add_texture(${material} ALL
    RECIPE ../art/${material}.recipe
    ARGS -o ${material}-height.png depth=16 --normal-map -o ${material}-normal.png
    OUTPUTS ${material}-height.png ${material}-normal.png)
endforeach()
