# Draws scripts/bench's times as SVG, on logarithmic axes. A line of input is a side and four times.
function across(row) { return 60 + (row - 1) * 440 / (NR - 1) }
function down(ms) { return 310 - 56 * (log(ms) / log(10) + 2) }
function label(x, y, anchor, colour, words) {
  printf "<text x='%.0f' y='%.0f' text-anchor='%s' fill='%s'>%s</text>\n", x, y, anchor, colour, words
}

{ for (i = 1; i <= NF; i++) value[NR, i] = $i }

END {
  print "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 530 400' width='660' font-family='sans-serif' font-size='12'>"
  print "<rect width='530' height='400' fill='#fff'/>"
  label(10, 18, "start", "#222", "Milliseconds for a PNG of 6-octave Perlin noise")
  for (ms = 0.01; ms < 2000; ms *= 10) {
    printf "<path d='M60 %.0fH500' stroke='#ddd'/>\n", down(ms)
    label(52, down(ms) + 4, "end", "#555", ms)
  }
  for (row = 1; row <= NR; row++)
    label(across(row), 328, "middle", "#555", value[row, 1])
  label(280, 346, "middle", "#555", "Pixels a side")

  split("CPU, whole command;GPU, whole command;CPU, each further job;GPU, each further job", names, ";")
  for (i = 1; i <= 4; i++) {
    x = i % 2 ? 90 : 290
    y = i <= 2 ? 366 : 386
    printf "<path fill='none' stroke-width='2' stroke='%s' stroke-dasharray='%s' d='M%d %dh30",
      (i % 2 ? "#1f6fb2" : "#d9730d"), (i <= 2 ? "none" : "5 3"), x, y
    for (row = 1; row <= NR; row++)
      printf "%s%.0f %.0f", (row == 1 ? "M" : "L"), across(row), down(value[row, i + 1])
    print "'/>"
    label(x + 38, y + 4, "start", "#222", names[i])
  }
  print "</svg>"
}
