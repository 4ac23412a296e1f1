"""Runs in Blender. It imports each .glb after the --, and renders it as NAME.blender.png."""
import json
import math
import os
import sys

import bpy
import numpy
from mathutils import Vector

numpy.bool = bool  # Debian 12 pairs its importer with a NumPy that lacks this name.


def aim(thing, place):
    """Puts a camera or a sun there, facing the origin."""
    thing.location = place
    thing.rotation_euler = (math.atan2(place.xy.length, place.z), 0,
                            math.atan2(place.x, -place.y) if place.xy.length else 0)


def render(name):
    with open(name + ".json") as file:
        view = json.load(file)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=name + ".glb")
    scene = bpy.context.scene

    bpy.ops.object.camera_add()
    scene.camera = bpy.context.object
    scene.camera.data.lens = view["zoom"] * scene.camera.data.sensor_width
    across, down, height = view["camera"]
    aim(scene.camera, Vector((across - 0.5, 0.5 - down, height)))

    bpy.ops.object.light_add(type="SUN")
    bpy.context.object.data.energy = 2.4
    azimuth, elevation = map(math.radians, view["sun"])
    aim(bpy.context.object, Vector((math.sin(azimuth), math.cos(azimuth), math.tan(elevation))))
    scene.world = bpy.data.worlds.new("sky")
    scene.world.color = (0.35, 0.35, 0.35)

    scene.render.engine = "CYCLES"
    scene.cycles.samples = 16
    scene.cycles.use_denoising = False
    scene.view_settings.view_transform = "Standard"
    scene.render.resolution_x = scene.render.resolution_y = 512
    scene.render.filepath = os.path.abspath(name + ".blender.png")
    bpy.ops.render.render(write_still=True)


for path in sys.argv[sys.argv.index("--") + 1:]:
    render(path.removesuffix(".glb"))
