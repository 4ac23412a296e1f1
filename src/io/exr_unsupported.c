// Replaces exr_read.c in a build without OpenEXR. Writing an EXR needs no library.
#include "io/decoder.h"

bool decode_exr(Content content, ReadHint hint, Raster *raster, Error *error) {
  (void)content, (void)hint, (void)raster;
  return fail(error, "it is an EXR, and this gpunoise was built without OpenEXR 3.1 or later; "
                     "rebuild gpunoise with that library, or use a TIFF or .npy of floats");
}
