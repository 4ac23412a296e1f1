# shellcheck shell=bash
# The scripts of show_test.c.
# shellcheck source=tests/cli/watching.sh
source "$(dirname "${BASH_SOURCE[0]}")/watching.sh"

show() {
  open_display
  start gpunoise --show "$@"
}

a_save_updates_the_picture_and_an_error_keeps_it() {
  put a --blurr
  show -s 256 --recipe a
  await title_has 'error: a:1: unknown'
  save a '--ramp fire'
  shows --recipe a
  cp wanted.png first.png
  save a '--pattern bricks'
  shows --recipe a
  if screen_is first.png; then false; fi
  save a '--pattern hex -o /dev/full format=r8'
  await title_has 'No space left'
  screen_is wanted.png
  save a '--pattern hex'
  shows --recipe a
  [[ $(title) != *error* ]]
  quit
}

# With --context glfw the jobs have a hidden window of their own, as on a system without EGL.
every_backend_gives_the_picture_and_the_usual_files() {
  put a '--ramp fire'
  gpunoise -s 256 --recipe a -o plain.png depth=16 -o plain.tga flip=1
  show -s 256 --recipe a -o shown.png depth=16 -o shown.tga flip=1
  for settings in '--stage fragment --work-tile 100' '--context glfw' '--stage compute' \
    '--context glfw' '--backend cpu'; do
    save a "$settings --math x"
    shows --math x
    save a "$settings --ramp fire"
    shows --ramp fire
    cmp plain.png shown.png
    cmp plain.tga shown.tga
  done
  quit
}

a_texture_shows_as_its_first_level() {
  put a '-o a.png alpha=premultiplied'
  show -s 256 --math 'rgba(1, x, 1, 0.5)' --recipe a
  xdotool mousemove 128 9 key Right
  await title_has a.png
  await title_has ': 0.5 0.25'
  import -silent -window root -crop 256x256+0+0 +repage png.ppm
  save a '--invert'
  await title_has 'final image'
  save a '-o a.png format=dds alpha=premultiplied'
  await screen_is png.ppm
  quit
}

the_title_gives_the_value_under_the_pointer() {
  show -s 4 --math 'rgb(x, y, -7)'
  xdotool mousemove 70 200
  await title_has '| 1,3: 0.375 0.875 -7 |'
  title_has 'final image 4x4 | 6400%'
  xdotool mousemove 280 280
  await title_has '6400% | gpunoise'
  interrupt
}

# shows_doubled LEFT+TOP
shows_doubled() {
  convert in.png -sample 200% -crop "256x256+$1" +repage view.png
  await screen_is view.png
}

the_picture_pans_zooms_and_repeats() {
  gpunoise -s 256 --noise white -o in.png
  show -i in.png
  await screen_is in.png
  xdotool mousemove 100 100 key plus
  shows_doubled 128+128
  await title_has '200% | 114,114:'
  xdotool mousedown 1 mousemove 140 80 mouseup 1
  shows_doubled 88+148
  title_has '114,114:'
  xdotool click 4
  await title_has '250% | 114,114:'
  xdotool key f
  await screen_is in.png
  xdotool key t
  await title_has '33%, 3x3'
  xdotool key 1 mousedown 1 mousemove 240 130 mouseup 1
  shows -i in.png --region -100,-50,256x256
  quit
}

# check_resize WIDTH HEIGHT EXPECTED_ZOOM
check_resize() {
  xdotool search --name 'gpunoise$' windowsize "$1" "$2"
  convert in.png -sample "$3" -background '#202020' -gravity center -extent "$1x$2" \
    -background black -gravity northwest -extent 256x256 wanted.png
  await screen_is wanted.png
}

the_picture_follows_the_windows_size() {
  gpunoise -s 128x64 --ramp fire -o in.png
  show -i in.png
  check_resize 128 100 100%
  check_resize 256 200 200%
  check_resize 200 64 100%
  quit
}

keys_step_through_outputs_and_channels() {
  local ramps='rgb(x, y, 0.25)'
  put a "--pattern hex -o hex.png --math '$ramps' -o ramps.png --invert"
  show -s 256 --recipe a
  shows --math "$ramps" --invert
  xdotool key Right
  shows --pattern hex
  await title_has 'hex.png 256x256'
  xdotool key Right
  shows --math "$ramps"
  xdotool key c
  shows --math x
  xdotool key c
  shows --math y
  await title_has 'ramps.png 256x256, green'
  # The window remembers the output by its name, so the choice survives a save.
  save a "--math 'rgb(y, x * x, 0)' -o ramps.png --pattern hex -o hex.png"
  shows --math 'x * x'
  xdotool key Left
  shows --pattern hex
  quit
}

keys_step_through_jobs_and_slices() {
  show -s 256 --slices 4 --sweep k 1 0.5 --math 'z * {k}'
  shows --math 0.125
  xdotool key Down
  shows --math 0.375
  xdotool key Next
  shows --math 0.1875
  await title_has 'slice 1 of 4 | job 2 of 2: k=0.5'
  xdotool key Up Up Prior
  shows --math 0.875
  quit
}

an_output_is_shown_upright_and_at_its_own_size() {
  put a '-s 512 --ramp fire -o a.png size=256 flip=1'
  show --recipe a
  await title_has 'final image 512x512'
  xdotool key Right
  convert a.png -flip wanted.png
  await screen_is wanted.png
  save a '-s 256 --slices 4 --math z*y -o a.png columns=2 flip=1'
  xdotool key Up
  shows --math '0.875*y'
  quit
}

tiles_and_regions_are_put_together() {
  put a '-s 256 --tiles 3x5 --overlap 1 -o {x}-{y}.png'
  show --recipe a
  shows
  save a '-s 100 --no-seamless --region -30,7,256x256 --seed 4'
  shows --recipe a
  xdotool mousemove 1 2
  await title_has '| -29,9: '
  quit
}

# NaN is drawn magenta, and transparency as a checkerboard.
alpha_and_nan_can_be_seen() {
  show -i a.npy
  convert -size 8x8 \( 'xc:#999' 'xc:#666' +append \) \( +clone -flop \) -append -write mpr:board +delete \
    -size 128x128 \( 'xc:#f0f' tile:mpr:board +append \) -size 256x128 xc:white -append wanted.png
  await screen_is wanted.png
  quit
}

# The simulated driver limits textures to 256 pixels a side.
a_picture_too_large_for_a_texture_is_subsampled() {
  open_display
  start env GPUNOISE_DRIVER='side 256' gpunoise-faulty --show -s 1024 --backend cpu \
    --math 'rgb(x, y, fract(x * 256))'
  shows --math 'rgb(x - 1.5 / 1024, y - 1.5 / 1024, 0.125)'
  xdotool mousemove 1 2
  await title_has '1 pixel in 4x4 | 25% | 4,8: '
  quit
}

# shows_lit WORD... waits for the window to hold that preview. Its camera may round differently.
shows_lit() {
  gpunoise --size 256 "$@" samples=1 -o wanted.png
  await screen_is_near wanted.png
}

screen_is_near() {
  import -silent -window root -crop 256x256+0+0 +repage screen.ppm &&
    [ "$(compare -metric AE -fuzz 3% screen.ppm "$1" null: 2>&1)" -lt 300 ]
}

a_material_opens_lit_and_a_drag_turns_it() {
  show -s 256 --call bricks
  shows_lit --call bricks --preview
  title_has 'lit material 256x256 | spheres'
  # A drag across half the window is a quarter turn.
  xdotool mousemove 50 100 mousedown 1 mousemove 178 100 mouseup 1
  shows_lit --call bricks --preview camera=-3,0.2,1.25
  xdotool key f plus
  shows_lit --call bricks --preview zoom=3.4
  xdotool key s
  shows_lit --call bricks --preview plane
  xdotool key Right
  shows --call bricks
  xdotool key Right Right
  shows --call bricks --math v.normal
  xdotool key Left Left Left
  shows_lit --call bricks --preview plane
  quit
}

the_lit_view_has_emission_and_opacity_and_follows_a_save() {
  put a '--call bricks green=down -o {map}.png flip=1 size=64'
  show -s 256 --recipe a
  shows_lit --call bricks --preview
  save a '--pattern hex --as holes --ramp fire --material emissive=#06c opacity=holes'
  shows_lit --recipe a --preview
  save a '--ramp fire'
  shows --ramp fire
  quit
}

a_picture_follows_a_material_of_another_size() {
  put a '-s 512 --material'
  show --recipe a
  await title_has 512x512
  save a '-s 256 --shape star'
  shows --shape star
  quit
}

the_window_answers_during_a_long_job() {
  put a '-s 256 --math x'
  show --recipe a
  shows --math x
  put a '-s 256x16000000 --backend cpu --threads 1 --noise cellular warp=1'
  await title_has 'running |'
  xdotool key t
  await title_has 3x3
  quit
}

# save_seed N checks every 20th picture.
save_seed() {
  save a "--seed $1 --ramp fire"
  (($1 % 20)) || shows --recipe a
}

# EGL keeps Mesa loaded, so LeakSanitizer can run at the end.
a_hundred_pictures_leak_nothing() {
  put a --invert
  open_display
  unset LSAN_OPTIONS
  start env GPUNOISE_DRIVER='count 1' gpunoise-faulty --show -s 256 --backend gpu --recipe a
  leaks_nothing save_seed
  quit
}
