# shellcheck shell=bash
# Sourced by the tests of --watch and --show. These functions wait for conditions and not for fixed
# times, and stop every process when the test ends. The watch's messages go to the file `log`.
set -eEu
pid='' server='' runs_seen=0
trap 'report_failure; [ ! -f log ] || tail -n 20 log >&2' ERR
trap 'stop "$pid"; stop "$server"' EXIT

stop() {
  [ -z "$1" ] || { kill "$1" && wait "$1"; } 2>/dev/null || true
}

# await COMMAND... repeats the command until it succeeds.
await() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    if [ "$SECONDS" -gt "$deadline" ] || { [ -n "$pid" ] && ! kill -0 "$pid"; }; then
      echo "waited in vain for: $*" >&2
      [ -z "$server" ] || title >&2
      return 1
    fi
    sleep 0.02
  done
}

# ---- A watch ----

runs() {
  grep -c 'watching [0-9]* file' log || true
}

has_run_again() {
  [ "$(runs)" -gt "$runs_seen" ]
}

await_run() {
  await has_run_again
  runs_seen=$(runs)
}

# launch COMMAND... runs the command in the background, and restores the SIGINT that a shell ignores there.
launch() {
  : >log
  runs_seen=0
  env --default-signal=INT "$@" 2>>log &
  pid=$!
}

start() {
  launch "$@"
  await_run
}

# ends_with STATUS
ends_with() {
  local status=0
  wait "$pid" || status=$?
  pid=''
  [ "$status" -eq "$1" ]
}

# Under Wine, the status after Ctrl-C is the last byte of Windows's 0xC000013A.
interrupt() {
  kill -INT "$pid"
  if [ -n "${WINDOWS_PROGRAM-}" ]; then ends_with $((0x3A)); else ends_with 130; fi
}

# put FILE TEXT renames a new file over the old, as many editors do.
put() {
  printf '%s\n' "$2" >"$1.new"
  mv "$1.new" "$1"
}

save() {
  put "$@"
  await_run
}

# holds FILE TEXT
holds() {
  [ "$(cat "$1" 2>/dev/null)" = "$2" ]
}

# ---- Leaks ----

status_of() {
  awk -v name="$1:" '$1 == name { print $2 }' "/proc/$pid/status"
}

holdings() {
  local descriptors=("/proc/$pid/fd/"*)
  echo "${#descriptors[@]} descriptors, $(status_of Threads) threads, $(grep objects log | xargs)"
}

# leaks_nothing FUNCTION calls the function with 1 to 20 to warm up, and then a hundred times more.
# Memory is not compared under AddressSanitizer, which keeps freed memory and finds leaks itself.
leaks_nothing() {
  local turn before kilobytes
  for ((turn = 1; turn <= 120; turn++)); do
    "$1" "$turn"
    [ "$turn" -ne 20 ] || before=$(holdings) kilobytes=$(status_of RssAnon)
  done
  echo "$before; $kilobytes kB -> $(holdings); $(status_of RssAnon) kB" >&2
  [[ $before == *objects* ]]
  [ "$(holdings)" = "$before" ]
  grep -q libasan "/proc/$pid/maps" || [ "$(status_of RssAnon)" -lt $((kilobytes + 4096)) ]
}

# ---- A window ----

# The window takes 90% of the screen, which makes it 256x256. With no window manager it lies at the
# top left, and gets the keys while the pointer is over it.
open_display() {
  Xvfb -displayfd 3 -screen 0 285x285x24 -noreset -nolisten tcp 3>display 2>/dev/null &
  server=$!
  await grep -qs . display
  DISPLAY=:$(cat display)
  export DISPLAY LIBGL_ALWAYS_SOFTWARE=1
  export LSAN_OPTIONS=detect_leaks=0 # Mesa leaks when GLFW unloads it.
}

title() {
  xdotool search --name 'gpunoise$' getwindowname %@ 2>/dev/null
}

title_has() {
  [[ $(title) == *"$1"* ]]
}

# The driver may round a sample the other way.
screen_is() {
  import -silent -window root -crop 256x256+0+0 +repage screen.ppm &&
    compare -metric AE -fuzz 0.5% screen.ppm "$1" null: 2>/dev/null
}

# shows WORD... waits for the window to hold the picture that these words give.
shows() {
  gpunoise --size 256 "$@" -o wanted.png
  await screen_is wanted.png
}

quit() {
  xdotool mousemove 9 9 key q
  ends_with 0
}
