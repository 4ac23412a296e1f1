#include "device/gl/window.h"

#include <stdlib.h>
#include <string.h>

#include "device/gl/glfw.h"
#include "device/gl/internal.h"
#include "device/gl/open.h"
#include "device/gl/source.h"

enum { BEST_SIDE = 1024, PERCENT_OF_SCREEN = 90 };

// The uniforms of shaders/engine/window.frag.
typedef struct {
  float picture[4], texels[2];
  int window[2], copies, channel, premultiplied;
} Uniforms;

struct GlWindow {
  Gl *gl;
  GLFWwindow *handle;
  MainThread main_thread;
  WindowListener *listener;
  void *context;
  GLuint program;
  GLuint loaded, shown; // Textures: that of window_load, and the one to draw.
  Uniforms drawn;
  bool is_damaged; // The window must be redrawn, even with the same uniforms.
  Line title;
};

// ---- Events ----

static void send_event(GLFWwindow *handle, WindowEvent event) {
  const GlWindow *window = glfw.GetWindowUserPointer(handle);
  window->listener(window->context, event);
}

static void on_character(GLFWwindow *handle, unsigned character) {
  send_event(handle, (WindowEvent){EVENT_KEY, (int)character});
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
  (void)scancode;
  (void)modifiers;
  static const struct {
    int glfw_key, key;
  } keys[] = {{GLFW_KEY_LEFT, KEY_LEFT},       {GLFW_KEY_RIGHT, KEY_RIGHT},
              {GLFW_KEY_UP, KEY_UP},           {GLFW_KEY_DOWN, KEY_DOWN},
              {GLFW_KEY_PAGE_UP, KEY_PAGE_UP}, {GLFW_KEY_PAGE_DOWN, KEY_PAGE_DOWN},
              {GLFW_KEY_ESCAPE, KEY_ESCAPE}};
  for (int i = 0; action != GLFW_RELEASE && i < COUNT(keys); i++)
    if (keys[i].glfw_key == key)
      send_event(handle, (WindowEvent){EVENT_KEY, keys[i].key});
}

// On a high-DPI screen, GLFW gives the pointer's position in units larger than pixels.
static void on_pointer(GLFWwindow *handle, double x, double y) {
  int units = 0, pixels = 0;
  glfw.GetWindowSize(handle, &units, NULL);
  glfw.GetFramebufferSize(handle, &pixels, NULL);
  const double density = units > 0 ? (double)pixels / units : 1;
  const bool drags = glfw.GetMouseButton(handle, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS ||
                     glfw.GetMouseButton(handle, GLFW_MOUSE_BUTTON_MIDDLE) == GLFW_PRESS;
  send_event(handle,
             (WindowEvent){drags ? EVENT_DRAG : EVENT_POINT, .x = x * density, .y = y * density});
}

static void on_crossing(GLFWwindow *handle, int has_entered) {
  if (!has_entered)
    send_event(handle, (WindowEvent){EVENT_LEAVE});
}

static void on_scroll(GLFWwindow *handle, double x, double y) {
  send_event(handle, (WindowEvent){EVENT_SCROLL, .x = x, .y = y});
}

static void on_close(GLFWwindow *handle) {
  send_event(handle, (WindowEvent){EVENT_CLOSE});
}

static void on_damage(GLFWwindow *handle) {
  ((GlWindow *)glfw.GetWindowUserPointer(handle))->is_damaged = true;
}

static void listen_to(GlWindow *window) {
  GLFWwindow *handle = window->handle;
  glfw.SetWindowUserPointer(handle, window);
  glfw.SetCharCallback(handle, on_character);
  glfw.SetKeyCallback(handle, on_key);
  glfw.SetCursorPosCallback(handle, on_pointer);
  glfw.SetCursorEnterCallback(handle, on_crossing);
  glfw.SetScrollCallback(handle, on_scroll);
  glfw.SetWindowCloseCallback(handle, on_close);
  glfw.SetWindowRefreshCallback(handle, on_damage);
}

void window_wait(GlWindow *window) {
  glfw.WaitEvents();
  main_thread_serve(&window->main_thread);
}

void window_wake(GlWindow *window) {
  (void)window;
  glfw.PostEmptyEvent();
}

// ---- Opening and closing ----

static bool build_program(GlWindow *window, Error *error) {
  static const char *const files[] = {"engine/quad.vert", "engine/window.frag"};
  Text texts[2] = {0};
  for (int i = 0; i < COUNT(texts); i++) {
    text_add(&texts[i], "#version 410 core\n");
    shader_add_file(&texts[i], files[i]);
  }
  Diagnosis diagnosis = {.message = "out of memory"};
  const ProgramSource source = {text_string(&texts[0]), text_string(&texts[1])};
  const GlProgram *program = texts[0].failed || texts[1].failed
                                 ? NULL
                                 : gl_build_program(window->gl, 0, source, &diagnosis);
  buffer_free(&texts[0].buffer);
  buffer_free(&texts[1].buffer);
  if (!program)
    return fail(error, "cannot compile window.frag: %s", diagnosis.message);
  window->program = program->name;
  return true;
}

static void set_up_drawing(GlWindow *window) {
  glGenTextures(1, &window->loaded);
  glBindTexture(GL_TEXTURE_2D, window->loaded);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  glfw.SwapInterval(1);
}

static int first_side(void) {
  GLFWmonitor *monitor = glfw.GetPrimaryMonitor();
  int width = 0, height = 0;
  if (monitor)
    glfw.GetMonitorWorkarea(monitor, NULL, NULL, &width, &height);
  const int64_t room = smaller(width, height) * PERCENT_OF_SCREEN / 100;
  return room > 0 ? (int)smaller(room, BEST_SIDE) : BEST_SIDE;
}

GlWindow *window_open(WindowListener *listener, void *context, Error *error) {
  GlWindow *window = calloc(1, sizeof *window);
  if (!window) {
    (void)fail_memory(error);
    return NULL;
  }
  *window =
      (GlWindow){.gl = gl_open((GpuRequest){CONTEXT_GLFW, ANY_DEVICE, .may_use_glfw = true}, error),
                 .main_thread = {NEW_LOCK, NEW_CONDITION},
                 .listener = listener,
                 .context = context};
  if (!window->gl || !build_program(window, error)) {
    window_close(window);
    return NULL;
  }
  window->handle = window->gl->context;
  set_up_drawing(window);
  listen_to(window);
  glfw.SetWindowSize(window->handle, first_side(), first_side());
  glfw.ShowWindow(window->handle);
  return window;
}

void window_close(GlWindow *window) {
  gl_close(window->gl);
  free(window);
}

void window_hide(GlWindow *window) {
  glfw.HideWindow(window->handle);
}

MainThread *window_main_thread(GlWindow *window) {
  return &window->main_thread;
}

int window_max_side(const GlWindow *window) {
  return window->gl->info.max_side;
}

// ---- What it shows ----

Size window_size(const GlWindow *window) {
  int width = 0, height = 0;
  glfw.GetFramebufferSize(window->handle, &width, &height);
  return (Size){larger(width, 1), larger(height, 1)};
}

void window_set_title(GlWindow *window, const char *title) {
  if (strcmp(title, window->title.text) == 0)
    return;
  window->title = (Line){0};
  line_add(&window->title, "%s", title);
  glfw.SetWindowTitle(window->handle, title);
}

void window_load(GlWindow *window, const float *pixels, Size size, int channels) {
  static const GLint grey[] = {GL_RED, GL_RED, GL_RED, GL_ONE};
  static const GLint colour[] = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA};
  const GLenum format = channels == 1 ? GL_RED : channels == 3 ? GL_RGB : GL_RGBA;
  glBindTexture(GL_TEXTURE_2D, window->shown = window->loaded);
  glTexImage2D(GL_TEXTURE_2D, 0, channels == 1 ? GL_R32F : GL_RGBA32F, (GLsizei)size.width,
               (GLsizei)size.height, 0, format, GL_FLOAT, pixels);
  glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_RGBA, channels == 1 ? grey : colour);
  glGenerateMipmap(GL_TEXTURE_2D);
  window->is_damaged = true;
}

Device window_device(const GlWindow *window) {
  return gl_device_of(window->gl);
}

void window_show_texture(GlWindow *window, const Texture *texture) {
  window->shown = texture->name;
  window->is_damaged = true;
}

static bool draw(GlWindow *window, const Uniforms *uniforms, Error *error) {
  const GLuint program = window->program;
  glProgramUniform4fv(program, glGetUniformLocation(program, "picture"), 1, uniforms->picture);
  glProgramUniform2fv(program, glGetUniformLocation(program, "texels"), 1, uniforms->texels);
  glProgramUniform2iv(program, glGetUniformLocation(program, "window"), 1, uniforms->window);
  glProgramUniform1iv(program, glGetUniformLocation(program, "copies"), 1, &uniforms->copies);
  glProgramUniform1iv(program, glGetUniformLocation(program, "channel"), 1, &uniforms->channel);
  glProgramUniform1iv(program, glGetUniformLocation(program, "premultiplied"), 1,
                      &uniforms->premultiplied);
  glUseProgram(program);
  glActiveTexture(GL_TEXTURE0);
  glBindTexture(GL_TEXTURE_2D, window->shown);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(0, 0, uniforms->window[0], uniforms->window[1]);
  // Without a clear, Mesa places the first draw after a resize by the old height.
  glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
  const bool good = gl_check(window->gl, "draw the window", error);
  if (good)
    glfw.SwapBuffers(window->handle);
  glBindFramebuffer(GL_FRAMEBUFFER, window->gl->framebuffer); // Passes expect that.
  return good;
}

bool window_draw(GlWindow *window, WindowView view, Error *error) {
  const Size size = window_size(window);
  const Uniforms uniforms = {
      {(float)view.left, (float)view.top, (float)view.width, (float)view.height},
      {(float)view.texels[0], (float)view.texels[1]},
      {(int)size.width, (int)size.height},
      view.copies,
      view.channel,
      view.premultiplied};
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): at worst, it draws once more.
  if (!window->is_damaged && memcmp(&uniforms, &window->drawn, sizeof uniforms) == 0)
    return true;
  window->drawn = uniforms;
  window->is_damaged = false;
  return draw(window, &uniforms, error);
}
