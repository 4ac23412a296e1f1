// --show, in a real window on a virtual screen, with the functions of watching.sh.
#include "support.h"

#define SHOW "open_display; start gpunoise --show "

TEST(a_save_updates_the_picture_and_an_error_keeps_it) {
  run_watching("put a --blurr\n" SHOW "-s 256 --recipe a; await title_has 'error: a:1: unknown'\n"
               "save a '--ramp fire'; shows --recipe a; cp wanted.png first.png\n"
               "save a '--pattern bricks'; shows --recipe a\n"
               "if screen_is first.png; then false; fi\n"
               "save a '--pattern hex -o /dev/full format=r8'; await title_has 'No space left'\n"
               "screen_is wanted.png\n"
               "save a '--pattern hex'; shows --recipe a; [[ $(title) != *error* ]]; quit");
}

// With --context glfw the jobs have a hidden window of their own, as where there is no EGL.
TEST(every_backend_gives_the_picture_and_the_usual_files) {
  run_watching("put a '--ramp fire'; outputs() { echo -o $1.png depth=16 -o $1.tga flip=1; }\n"
               "gpunoise -s 256 --recipe a $(outputs plain)\n" SHOW
               "-s 256 --recipe a $(outputs shown)\n"
               "for how in '--stage fragment --work-tile 100' '--context glfw' '--stage compute' "
               "'--context glfw' '--backend cpu'; do\n"
               "  save a \"$how --math x\"; shows --math x\n"
               "  save a \"$how --ramp fire\"; shows --ramp fire\n"
               "  cmp plain.png shown.png; cmp plain.tga shown.tga\n"
               "done; quit");
}

TEST(a_texture_shows_as_its_first_level) {
  run_watching("put a '-o a.png alpha=premultiplied'\n" SHOW
               "-s 256 --math 'rgba(1, x, 1, 0.5)' --recipe a\n"
               "xdotool mousemove 128 9 key Right; await title_has a.png\n"
               "await title_has ': 0.5 0.25'\n"
               "import -silent -window root -crop 256x256+0+0 +repage png.ppm\n"
               "save a '--invert'; await title_has 'final image'\n"
               "save a '-o a.png format=dds alpha=premultiplied'; await screen_is png.ppm; quit");
}

#define RAMPS "--math 'rgb(x, y, 0.25)' "

QUICK_TEST(the_title_gives_the_value_under_the_pointer) {
  run_watching(SHOW "-s 4 --math 'rgb(x, y, -7)'\n"
                    "xdotool mousemove 70 200; await title_has '| 1,3: 0.375 0.875 -7 |'\n"
                    "title_has 'final image 4x4 | 6400%'\n"
                    "xdotool mousemove 280 280; await title_has '6400% | gpunoise'; interrupt");
}

TEST(the_picture_pans_zooms_and_repeats) {
  run_watching(
      "gpunoise -s 256 --noise white -o in.png\n" SHOW "-i in.png; await screen_is in.png\n"
      "view() { convert in.png -sample 200% -crop 256x256+$1 +repage view.png\n"
      "  await screen_is view.png; }\n"
      "xdotool mousemove 100 100 key plus; view 128+128; await title_has '200% | 114,114:'\n"
      "xdotool mousedown 1 mousemove 140 80 mouseup 1; view 88+148; title_has '114,114:'\n"
      "xdotool click 4; await title_has '250% | 114,114:'\n"
      "xdotool key f; await screen_is in.png\n"
      "xdotool key t; await title_has '33%, 3x3'\n"
      "xdotool key 1 mousedown 1 mousemove 240 130 mouseup 1\n"
      "shows -i in.png --region -100,-50,256x256; quit");
}

TEST(the_picture_follows_the_windows_size) {
  run_watching("gpunoise -s 128x64 --ramp fire -o in.png\n" SHOW "-i in.png\n"
               "resize() { xdotool search --name 'gpunoise$' windowsize $1 $2\n"
               "  convert in.png -sample $3 -background '#202020' -gravity center -extent $1x$2 "
               "-background black -gravity northwest -extent 256x256 wanted.png\n"
               "  await screen_is wanted.png; }\n"
               "resize 128 100 100%; resize 256 200 200%; resize 200 64 100%; quit");
}

TEST(keys_step_through_outputs_and_channels) {
  run_watching("put a \"--pattern hex -o hex.png " RAMPS "-o ramps.png --invert\"\n" SHOW
               "-s 256 --recipe a; shows " RAMPS "--invert\n"
               "xdotool key Right; shows --pattern hex; await title_has 'hex.png 256x256'\n"
               "xdotool key Right; shows " RAMPS "\n"
               "xdotool key c; shows --math x\n"
               "xdotool key c; shows --math y; await title_has 'ramps.png 256x256, green'\n"
               // The choice goes by name, and outlasts a save.
               "save a \"--math 'rgb(y, x * x, 0)' -o ramps.png --pattern hex -o hex.png\"\n"
               "shows --math 'x * x'\n"
               "xdotool key Left; shows --pattern hex; quit");
}

TEST(keys_step_through_jobs_and_slices) {
  run_watching(SHOW "-s 256 --slices 4 --sweep k 1 0.5 --math 'z * {k}'; shows --math 0.125\n"
                    "xdotool key Down; shows --math 0.375\n"
                    "xdotool key Next; shows --math 0.1875\n"
                    "await title_has 'slice 1 of 4 | job 2 of 2: k=0.5'\n"
                    "xdotool key Up Up Prior; shows --math 0.875; quit");
}

TEST(an_output_is_shown_upright_and_at_its_own_size) {
  run_watching("put a '-s 512 --ramp fire -o a.png size=256 flip=1'\n" SHOW "--recipe a\n"
               "await title_has 'final image 512x512'; xdotool key Right\n"
               "convert a.png -flip wanted.png; await screen_is wanted.png\n"
               "save a '-s 256 --slices 4 --math z*y -o a.png columns=2 flip=1'\n"
               "xdotool key Up; shows --math 0.875*y; quit");
}

TEST(tiles_and_regions_are_put_together) {
  run_watching("put a '-s 256 --tiles 3x5 --overlap 1 -o {x}-{y}.png'\n" SHOW "--recipe a; shows\n"
               "save a '-s 100 --no-seamless --region -30,7,256x256 --seed 4'\n"
               "shows --recipe a; xdotool mousemove 1 2; await title_has '| -29,9: '; quit");
}

TEST(alpha_and_nan_can_be_seen) {
  python("a = np.ones((2, 2, 4), 'f4'); a[0, 0, 1] = np.nan; a[0, 1, 3] = 0; np.save('a.npy', a)");
  run_watching(SHOW
               "-i a.npy\n"
               "convert -size 8x8 \\( xc:#999 xc:#666 +append \\) \\( +clone -flop \\) -append "
               "-write mpr:board +delete -size 128x128 \\( xc:#f0f tile:mpr:board +append \\) "
               "-size 256x128 xc:white -append wanted.png\n"
               "await screen_is wanted.png; quit");
}

// Its window's textures end at 256 a side.
TEST(a_picture_too_large_for_a_texture_is_subsampled) {
  run_watching("open_display; start env GPUNOISE_DRIVER='side 256' gpunoise-faulty --show -s 1024 "
               "--backend cpu --math 'rgb(x, y, fract(x * 256))'\n"
               "shows --math 'rgb(x - 1.5 / 1024, y - 1.5 / 1024, 0.125)'\n"
               "xdotool mousemove 1 2; await title_has '1 pixel in 4x4 | 25% | 4,8: '; quit");
}

TEST(the_window_answers_during_a_long_job) {
  run_watching("put a '-s 256 --math x'\n" SHOW "--recipe a; shows --math x\n"
               "put a '-s 256x16000000 --backend cpu --threads 1 --noise cellular warp=1'; await "
               "title_has 'running |'\n"
               "xdotool key t; await title_has 3x3; quit");
}

// EGL keeps Mesa loaded, so LeakSanitizer can have its say at the end.
TEST(a_hundred_pictures_leak_nothing) {
  run_watching("turn() { save a \"--seed $1 --ramp fire\"; (($1 % 20)) || shows --recipe a; }\n"
               "put a --invert; open_display; unset LSAN_OPTIONS\n"
               "start env GPUNOISE_DRIVER='count 1' gpunoise-faulty --show -s 256 --backend gpu "
               "--recipe a\n"
               "leaks_nothing turn; quit");
}

TEST(invalid_show_commands_are_refused) {
  expect_error(1, "--show -o a.png", "--show needs a display");
  expect_error(2, "--show --blurr", "unknown step --blurr");
  expect_error(2, "--show --explain", "cannot go with --show");
}
