// The classic GPGPU pipeline, from top to bottom: upload white noise as a float texture, draw a
// full-screen quad through a fragment shader into a framebuffer object, read it back, and write a
// PNG.
//
//     build/classic out.png
//
// gives the pixels of `gpunoise --size 2048 --octaves 6 -o out.png`. It opens a hidden window, so
// it needs a display. From gpunoise it borrows only the shader and the layout of its lattices.
#include <GL/glew.h>

#include <GLFW/glfw3.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

#include "device/gl/source.h"
#include "steps/noise/lattice.h"

#include "noise/lib/grid.glsl"

enum { SIDE = 2048, OCTAVES = 6, FREQUENCY = 8, SEED = 0 };

static void require(bool condition, const char *what) {
  if (condition)
    return;
  fprintf(stderr, "classic: cannot %s\n", what);
  exit(1);
}

static void open_context(void) {
  require(glfwInit(), "start GLFW");
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  GLFWwindow *window = glfwCreateWindow(1, 1, "classic", NULL, NULL);
  require(window, "open an OpenGL 4.1 context");
  glfwMakeContextCurrent(window);
  require(glewInit() == GLEW_OK, "load OpenGL");
}

// `file` and `after` are in shaders/. TARGET and TEXEL make the shader round to 8 bits as it
// stores.
static void attach_shader(GLuint program, GLenum stage, const char *file, const char *after) {
  Text text = {0};
  text_add(&text, "#version 410 core\n#define TARGET TARGET_U8\n#define TEXEL TEXEL_U8\n");
  shader_add_file(&text, "lib/prelude.glsl");
  shader_add_file(&text, file);
  if (after)
    shader_add_file(&text, after);
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &(const char *){text_string(&text)}, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
  buffer_free(&text.buffer);
}

// It stays bound.
static GLuint new_texture(GLint internal_format, int width, int height, GLenum format, GLenum type,
                          const void *texels) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, internal_format, width, height, 0, format, type, texels);
  return texture;
}

// Each octave has twice the cells and half the strength of the one before, and its own random
// shift.
static Noise describe_octaves(Random *random) {
  Noise noise = {.columns.size = SIDE, .rows.size = SIDE, .octave_count = OCTAVES};
  const double first_share = NOISE_RANGE / (2 - ldexp(2, -OCTAVES));
  for (int k = 0; k < OCTAVES; k++) {
    Axis *axes[] = {&noise.octaves[k].x, &noise.octaves[k].y};
    for (int i = 0; i < 2; i++) {
      const double shift = lattice_shift(random);
      *axes[i] = lattice_axis(FREQUENCY << k, SIDE, shift, true, (uint32_t)random_bits(random));
    }
    noise.octaves[k].amplitude = (float)(ldexp(first_share, -k) / sqrt(2));
  }
  return noise;
}

int main(int argc, char **argv) {
  require(argc == 2, "run without the name of a PNG to write");
  open_context();
  const GLuint program = glCreateProgram();
  attach_shader(program, GL_VERTEX_SHADER, "engine/quad.vert", NULL);
  attach_shader(program, GL_FRAGMENT_SHADER, "noise/grid.glsl", "lib/main.glsl");
  glLinkProgram(program);
  glUseProgram(program);

  // The framebuffer object, with a texture of bytes to draw into.
  GLuint framebuffer = 0, parameters = 0, quad = 0;
  const GLuint picture = new_texture(GL_R8UI, SIDE, SIDE, GL_RED_INTEGER, GL_UNSIGNED_BYTE, NULL);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture, 0);

  // White noise from the CPU, as a float texture; and the octaves, as uniforms.
  static vec4 white[WHITE_ENTRIES];
  Random random = random_start(SEED, 0);
  fill_white_table(white, &random, ON_CIRCLE, 1);
  new_texture(GL_RGBA32F, WHITE_ENTRIES, 1, GL_RGBA, GL_FLOAT, white);
  const Noise noise = describe_octaves(&random);
  glGenBuffers(1, &parameters);
  glBindBufferBase(GL_UNIFORM_BUFFER, 0, parameters);
  glBufferData(GL_UNIFORM_BUFFER, sizeof noise, &noise, GL_STATIC_DRAW);

  // The full-screen quad. Its vertex shader makes up the four corners, so it has no buffer.
  glGenVertexArrays(1, &quad);
  glBindVertexArray(quad);
  glViewport(0, 0, SIDE, SIDE);
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);

  // Back to the CPU, and into the file.
  static uint8_t pixels[SIDE * SIDE];
  glReadPixels(0, 0, SIDE, SIDE, GL_RED_INTEGER, GL_UNSIGNED_BYTE, pixels);
  require(glGetError() == GL_NO_ERROR, "draw the noise");
  require(stbi_write_png(argv[1], SIDE, SIDE, 1, pixels, SIDE), "write the file");
  glfwTerminate();
  return 0;
}
