// Shaders of several passes and files: Shadertoy exports, glslViewer's buffers, and libraries.
#include "support.h"

#define GPU "--backend gpu "

static void expect_first_pixel(const char *words, float red, float green, float blue) {
  const Pixels image = render(GPU "%s", words);
  const float wanted[] = {red, green, blue};
  for (int i = 0; i < 3; i++)
    expect(fabsf(image.values[i] - wanted[i]) < 1e-4f, "%s: channel %d is %g, not %g", words, i,
           image.values[i], wanted[i]);
}

// multipass_test.py exports each project in two forms, which must behave alike.
static void expect_export(const char *keys, float red, float green, float blue) {
  expect_first_pixel(text("-s 4 --shader api.json %s", keys), red, green, blue);
  expect_first_pixel(text("-s 4 --shader site.json %s", keys), red, green, blue);
}

// A sees the last frame's B, and B this frame's A. So A is 1, 11, 111, and B ten times that.
QUICK_TEST(buffers_run_in_order_and_feed_back) {
  run_python("export feedback");
  expect_export("", 1, 10, 0);
  expect_contains(succeed("gpunoise -s 4 --as n --shader api.json iChannel1=n -o a.png 2>&1"),
                  "own buffers");
  expect_export("steps=3", 111, 1110, 2);
  write_text("wrapped.glsl", sample("wrapped-main-image.glsl"));
  expect_first_pixel("-s 1 --shader wrapped.glsl", 2, 4, 6);
}

// The buffer holds each pixel's column.
TEST(each_channel_has_its_own_filter_and_wrap) {
  run_python("export samplers");
  const Pixels image = render(GPU "-s 4 --shader api.json");
  expect_near(image.values[0], 1, 0);
  expect_near(image.values[1], 0.7, 0.01);
  expect_near(image.values[2], 31.5, 1e-4);
}

// Shadertoy stores the srgb setting, but its player gives the textures no sRGB format.
TEST(a_channel_marked_srgb_is_read_as_stored) {
  run_python("export srgb");
  succeed("convert -size 1x1 'xc:rgb(128,128,128)' png24:grey.png");
  expect_pixel(decode_output("-s 1 --shader site.json -o a.png"), 0, 0, "128,128,128", 0);
}

TEST(textures_are_found_or_asked_for_by_key) {
  run_python("export textures");
  expect_error(1, "--shader api.json -o a.png",
               "needs the texture a.npy, which is not beside the "
               "export; give an image for it, as a.iChannel0=FILE");
  save_npy("a.npy", (Pixels){1, 2, 1, 1, 2, (float[]){1, 2}});
  save_npy("other.npy", (Pixels){1, 3, 1, 1, 3, (float[]){5, 6, 7}});
  expect_export("image.iChannel0=other.npy", 1, 7, 259);
  expect_export("iChannel0=other.npy", 5, 7, 259);
  succeed("mkdir -p media/a && cp a.npy media/a/b.npy");
  expect_export("", 1, 2, 258);
  expect_contains(succeed("gpunoise -s 4 --shader site.json -o a.png --depfile d 2>&1"),
                  "its Sound tab is skipped");
  succeed("grep -qx media/a/b.npy: d");
  const Pixels noise = render("-s 4");
  expect_first_pixel("-s 4 --as n --shader api.json iChannel0=n", noise.values[0], noise.values[12],
                     260);
}

TEST(an_export_that_cannot_run_says_why) {
  const char *const cases[][2] = {{"video", "the type \"video\", which gpunoise cannot play"},
                                  {"cube_input", "api.json: Image: iChannel1 is a cube map"},
                                  {"cube_tab", "it has a Cube A tab"},
                                  {"error_in_buffer", "api.json: Buffer C:3: error"},
                                  {"error_in_common", "api.json: Common:2: error"},
                                  {"no_image", "not a Shadertoy export"}};
  for (int i = 0; i < LENGTH(cases); i++) {
    run_python("export %s", cases[i][0]);
    expect_error(1, "-s 4 --shader api.json -o a.png", cases[i][1]);
  }
  run_script("write_invalid_json");
  expect_error(1, "--shader cut.json -o a.png", "cut.json: it is not JSON");
  expect_error(1, "--shader deep.json -o a.png", "nested too deeply");
  expect_error(1, "--shader two.json -o a.png", "it holds 2 shaders");
}

TEST(glslviewer_buffers_and_platform_macros_work) {
  write_text("s.frag", sample("viewer-buffers.frag"));
  expect_first_pixel("-s 8 --shader s.frag steps=3", 704, 12, 2);
  write_text("c.frag", "uniform vec3 u_camera; void main() { gl_FragColor = vec4(u_camera, 1); }");
  expect_contains(succeed("gpunoise -s 1 --shader c.frag -o a.png 2>&1"), "u_camera is 0 unless");
  assert_string_equal(succeed("gpunoise -s 1 --shader c.frag u_camera=1,2,3 -o a.png 2>&1"), "");
  write_text("p.frag", "uniform sampler2D u_pyramid0;\n#ifdef PYRAMID_0\n#endif\nvoid main() {}");
  expect_error(1, "--shader p.frag -o a.png", "its PYRAMID_0 pass");
}

TEST(a_sampler_takes_a_file_at_its_own_size) {
  succeed("mkdir art; echo '--shader ../top.glsl t=in.npy' >art/r.recipe");
  save_npy("art/in.npy", (Pixels){2, 3, 1, 1, 6, (float[]){1, 2, 3, 4, 5, 6}});
  write_text("top.glsl",
             "uniform sampler2D t; vec4 kernel(ivec2 p) {\n"
             "  return vec4(textureSize(t, 0).y, texture(t, vec2(1.25, 0.1667)).r, 0, 1); }");
  write_text("bottom.frag",
             "uniform sampler2D u_tex0; uniform vec2 u_tex0Resolution; void main() {\n"
             "  gl_FragColor = vec4(u_tex0Resolution, texelFetch(u_tex0, ivec2(0), 0).r, 1); }");
  expect_near(render(GPU "-s 8 --recipe art/r.recipe").values[0], 3, 0);
  expect_near(render(GPU "-s 8 --recipe art/r.recipe").values[1], 1, 0.02);
  expect_near(render(GPU "-s 8 --no-seamless --recipe art/r.recipe").values[1], 2, 0.02);
  expect_first_pixel("-s 8 --shader bottom.frag u_tex0=art/in.npy steps=2", 2, 3, 5);
  succeed("cp art/in.npy in.npy");
  expect_near(render(GPU "-s 8 --as in.npy --shader top.glsl t=in.npy").values[0], 8, 0);
  run_words("-s 8 --slices 3 -o volume.npy");
  expect_error(1, "--shader top.glsl t=volume.npy -o a.png", "volume.npy is a volume");
  expect_error(1, "--shader top.glsl t=gone.png -o a.png", "cannot read gone.png");
  expect_error(2, "--shader top.glsl t=gone -o a.png", "no image is named gone");
}

QUICK_TEST(isf_headers_are_read_as_the_isf_library_reads_them) {
  const char *const headers[] = {
      "\"PASSES\": [{\"TARGET\": \"b\", \"PERSISTENT\": \"true\", \"FLOAT\": \"YES\"}]",
      "\"PERSISTENT_BUFFERS\": {\"b\": {\"FLOAT\": true}}, \"PASSES\": [{\"TARGET\": \"b\"}]",
      "\"PERSISTENT_BUFFERS\": [\"b\"], \"PASSES\": [{\"TARGET\": \"b\", \"FLOAT\": 1}]"};
  for (int i = 0; i < LENGTH(headers); i++) {
    write_text("s.fs", text("/*{%s}*/\nvoid main() { gl_FragColor = IMG_THIS_PIXEL(b) + 1.0; }",
                            headers[i]));
    expect_first_pixel("-s 4 --shader s.fs steps=3", 3, 3, 3);
  }
  write_text("s.fs", sample("isf-defaults.fs"));
  expect_first_pixel("-s 4 --shader s.fs", 5, 0.5f, 1);
  save_npy("in.npy", (Pixels){2, 1, 1, 1, 2, (float[]){1, 2}});
  write_text("s.fs", "/*{\"IMPORTED\": {\"t\": {\"PATH\": \"in.npy\"}}}*/\n"
                     "void main() { gl_FragColor = IMG_NORM_PIXEL(t, vec2(1.25, 0.5)); }");
  expect_first_pixel("-s 4 --shader s.fs", 1, 1, 1);
  expect_first_pixel("-s 4 --no-seamless --shader s.fs", 2, 2, 2);
}

TEST(include_guards_are_honoured) {
  run_script("write_repeated_includes");
  write_text("lib/a.glsl",
             "#ifndef A\n#define A\n#include \"b.glsl\"\nfloat a() { return 1.; }\n#endif");
  // The first c.glsl is never compiled, so its guard says nothing of the second.
  write_text("lib/b.glsl", sample("guarded-b.glsl"));
  write_text("lib/c.glsl", "#ifndef C\n#define C\nfloat c() { return 3.; }\n#else\nwrong\n#endif");
  expect_first_pixel("-s 1 --shader s.frag include=lib", 1, 2, 3);
  expect_error(1, "--shader s.frag -o a.png", "s.frag:1: cannot read a.glsl");
  write_text("twice.glsl", "#ifndef ONCE\n#define ONCE\n+ 1.0\n#else\n+ 10.0\n#endif");
  write_text("s.frag", sample("undefined-guard.frag"));
  expect_first_pixel("-s 1 --shader s.frag", 12, 12, 12);
  run_script("write_doubling_includes");
  expect_error(1, "--shader 1 -o a.png", "include each other too often");
}

TEST(compiler_errors_are_complete_and_hide_internal_names) {
  write_text("s.glsl", "// \xC2\xA0\nvec4\xC2\xA0kernel(ivec2 p) { return vec4(0.5); }");
  expect_error(1, "--shader s.glsl -o a.png", "s.glsl:2: this line has a no-break space");
  write_text("s.glsl", "vec4 kernel(ivec2 p) { return vec4(perlin(1)); }");
  const Outcome outcome = shell("gpunoise -s 1 --shader s.glsl -o a.png");
  // Mesa lists the candidates, and NVIDIA's driver none.
  expect_contains(outcome.err, strstr(outcome.err, "candidates") ? " perlin(vec2)" : "perlin(int)");
  expect(!strstr(outcome.err, "gn_"), "%s", outcome.err);
}
