# shellcheck shell=bash
# The scripts of overwrite_test.c.

write_inputs() {
  gpunoise -s 8 -o a.png -o out/a.png -o 1.png -o 0_0.png
  ln -s a.png link.png
  gpunoise -s 8 --nbody 4 steps=1 save=b.npy
  printf '%s\n' '-i a.png -o b.png' '-s 8 -o a.png --out-dir .' >./batch
  echo '--param f=x.png -i {f} --invert -o {f}' >recipe
}

a_typed_name_edits_in_place_and_a_batch_reads_its_own_files() {
  gpunoise -s 1 --math 0.2 -o a.png
  gpunoise --sweep d 8 -i a.png --invert -o a.png 'depth={d}'
  printf '%s\n' '-i a.png -o b.png' '-i out/b.png -o c.csv' >./batch
  gpunoise --batch batch --out-dir out
  gpunoise --batch batch --out-dir out # Now out/b.png exists before the batch starts.
  diff out/c.csv <(echo 0.8)
}
