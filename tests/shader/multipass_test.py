"""Writes Shadertoy projects, as its API (api.json) and its site (site.json) export them."""
import json

# A project is a list of tabs. A tab is (name, code, input ...), and an input is (channel, source)
# or (channel, source, sampler). The source is a buffer's letter, a file's name or a type of input.
PROJECTS = {
    "feedback": [
        ("image", "c = vec4(at(iChannel0).r, at(iChannel1).r, at(iChannel2).a + float(iFrame), 1);",
         (0, "A"), (1, "B"), (2, "D")),
        ("B", "float packed = 10.; c = packed * at(iChannel3);", (3, "A")),
        ("A", "c = at(iChannel0) + 1.;", (0, "B")),
        ("common", "#define at(channel) texelFetch(channel, ivec2(p), 0)")],
    "samplers": [
        ("A", "c = vec4(floor(p.x));"),
        ("image", "c = vec4(texture(iChannel0, vec2(1.3)).r, texture(iChannel1, vec2(0.3)).r,"
         " textureLod(iChannel2, vec2(0), 2.).r + 10. * texture(iChannel3, vec2(1.3)).r, 1);",
         (0, "A", "filter=nearest wrap=repeat"), (1, "A"), (2, "A", "filter=mipmap"), (3, "A"))],
    "srgb": [("image", "c = texelFetch(iChannel0, ivec2(0), 0);", (0, "grey.png", "srgb=true"))],
    "textures": [
        ("A", "c = texelFetch(iChannel0, ivec2(0), 0);", (0, "a.npy", "vflip=false")),
        ("image", "c = vec4(texelFetch(iChannel1, ivec2(0), 0).r,"
         " texelFetch(iChannel0, ivec2(0), 0).r,"
         " iChannelResolution[0].y + iChannelResolution[2].x + texture(iChannel2, p).r, 1);",
         (0, "b.npy"), (1, "A"), (2, "keyboard"), (3, "unused.png")),
        ("sound", "")],
    # These cannot run.
    "video": [("image", "c = texture(iChannel1, p);", (1, "video"))],
    "cube_input": [("image", "c = texture(iChannel1, p.xxx);", (1, "cubemap"))],
    "cube_tab": [("image", ""), ("cubemap", "")],
    "error_in_buffer": [("image", ""), ("common", "\n\nfloat f;"), ("C", "\nc = oops;")],
    "error_in_common": [("image", ""), ("common", "\nfloat f = oops;")],
    "no_image": [("A", "")],
}

API_IDS = dict(A=257, B=258, C=259, D=260)
SITE_IDS = dict(A="4dXGR8", B="XsXGR8", C="4sXGR8", D="XdfGR8")


def describe_input(ids, channel, source, sampler=""):
    kind = "buffer" if source in ids else "texture" if "." in source else source
    settings = dict(filter="linear", wrap="clamp", vflip="true", srgb="false")
    settings.update(pair.split("=") for pair in sampler.split())
    kind_key, path_key = ("ctype", "src") if ids is API_IDS else ("type", "filepath")
    return {"channel": channel, "id": ids.get(source, 9), "sampler": settings,
            kind_key: kind, path_key: "/media/a/" + source}


def describe_tab(ids, name, code, *inputs):
    if name != "common":
        code = "void mainImage(out vec4 c, vec2 p) {\r\n" + code + "}"
    return dict(name=name, type="buffer" if name in ids else name,
                inputs=[describe_input(ids, *each) for each in inputs],
                outputs=[dict(id=ids[name])] if name in ids else [], code=code)


def export(project):
    api, site = ({"renderpass": [describe_tab(ids, *tab) for tab in PROJECTS[project]]}
                 for ids in (API_IDS, SITE_IDS))
    for path, content in ("api.json", {"Shader": api}), ("site.json", [site]):
        with open(path, "w") as file:
            json.dump(content, file)
