# shellcheck shell=bash
# The scripts of python_test.c.

# expect_module FOLDER PYTHON... must find the module beneath that folder, and get the command's pixels.
expect_module() {
  "${@:2}" -Bc 'import gpunoise, sys
assert gpunoise.__file__.startswith(sys.argv[1]), gpunoise.__file__
sys.stdout.buffer.write(gpunoise.render(size=16, seed=3).tobytes())' "$PWD/$1" | cmp - wanted.r32
}

install_every_way() {
  local source=$1 build=$2
  gpunoise --size 16 --seed 3 -o wanted.r32
  PYTHONUSERBASE=$PWD/user cmake --install "$build" --prefix user >/dev/null
  mv user moved
  PYTHONUSERBASE=$PWD/moved expect_module moved /usr/bin/python3

  if type -P dpkg-shlibdeps >/dev/null; then
    cpack --config "$build/CPackConfig.cmake" -G DEB >/dev/null
    dpkg-deb -x gpunoise_*.deb deb
    PYTHONPATH=$PWD/deb/usr/lib/python3/dist-packages expect_module deb /usr/bin/python3
  fi

  /usr/bin/python3 -m venv --system-site-packages --without-pip pip
  GPUNOISE_BUILD=$build pip/bin/python -Bm pip install -q --no-index --no-cache-dir "$source"
  expect_module pip pip/bin/python
  pip/bin/python -Bm pip uninstall -qy gpunoise
  [ -z "$(find pip -name '*gpunoise*')" ]
}
