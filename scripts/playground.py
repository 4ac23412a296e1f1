"""The parts of scripts/web that a shell does badly.

playground.py materials PROGRAM SITE   writes the library's recipes, and a picture of each
playground.py serve SITE PORT          serves the site on localhost; port 0 is any free one
"""
import functools
import http.server
import json
import pathlib
import subprocess
import sys

PHOTO = pathlib.Path(__file__).parent.parent / "examples/pebbles.jpg"

# The albedo under a sun at the top left.
SHADE = ("srgb(linear(v) * (0.4 * v.ao + 1.25 * max(0, dot(2 * v.normal - 1, rgb(-0.5, 0.5, 0.7))))"
         " * (1 - 0.5 * v.metal) + linear(v.emissive))")


def write_materials(program: str, site: pathlib.Path) -> None:
    def run(*words: str) -> str:
        return subprocess.check_output([program, "-q", *words], text=True)

    materials = []
    for entry in map(json.loads, run("--list", "--json").splitlines()):
        name = entry["name"]
        recipe = run("--list", name)
        if entry["kind"] != "material" or "--slices" in recipe:  # glTF holds no animation.
            continue
        photo = [f"photo={PHOTO}"] if "--param photo=" in recipe else []
        run("--size", "512", "--call", name, *photo, "--math", SHADE, "--usage", "color",
            "--as", "lit", "--math", "#2a2e36", "--blend", "over", "with=lit",
            "-o", f"{site}/materials/{name}.jpg", "size=160")
        materials.append({"name": name, "help": entry["help"], "recipe": recipe})
    (site / "materials.json").write_text(json.dumps(materials))


class Handler(http.server.SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        # The first two let the page use threads.
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *arguments: object) -> None:
        pass


def serve(site: str, port: int) -> None:
    handler = functools.partial(Handler, directory=site)
    try:
        with http.server.ThreadingHTTPServer(("127.0.0.1", port), handler) as server:
            print(f"The playground is at http://localhost:{server.server_port}/", flush=True)
            server.serve_forever()
    except OSError as error:
        sys.exit(f"cannot serve on port {port}: {error.strerror}; name another port")
    except KeyboardInterrupt:
        pass


if sys.argv[1] == "materials":
    write_materials(sys.argv[2], pathlib.Path(sys.argv[3]))
else:
    serve(sys.argv[2], int(sys.argv[3]))
