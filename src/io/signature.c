#include "io/signature.h"

#include <ctype.h>
#include <string.h>

typedef struct {
  size_t offset, length;
  const char *bytes;
} Signature;

// clang-format off
#define AT(offset, bytes) {offset, sizeof(bytes) - 1, bytes}
// clang-format on

static bool matches(Content content, Signature signature) {
  return content.size >= signature.offset + signature.length &&
         memcmp(content.data + signature.offset, signature.bytes, signature.length) == 0;
}

static bool is_netpbm(Content content, const char *kinds) {
  return content.size >= 3 && content.data[0] == 'P' && content.data[1] &&
         strchr(kinds, content.data[1]) && (isspace(content.data[2]) || content.data[2] == '#');
}

Decoder *signature_decoder(Content content, bool may_be_raw) {
  static const struct {
    Signature signature;
    Decoder *decode;
    bool overrides_raw;
  } known[] = {{AT(0, "\x89PNG"), decode_png, true},
               {AT(0, "\x76\x2F\x31\x01"), decode_exr, true},
               {AT(0, "\x93NUMPY"), decode_npy, true},
               {AT(0, "#?RADIANCE"), decode_radiance, true},
               {AT(0, "#?RGBE"), decode_radiance, true},
               {AT(0, "\xFF\xD8\xFF"), decode_jpeg},
               {AT(1, "KTX 20"), decode_ktx2, true},
               {AT(0, "DDS "), decode_dds},
               {AT(8, "WEBP"), decode_webp},
               {AT(0, "BM"), decode_bmp},
               {AT(0, "II*\0"), decode_tiff},
               {AT(0, "MM\0*"), decode_tiff},
               {AT(0, "II+\0"), decode_tiff},
               {AT(0, "MM\0+"), decode_tiff}};
  for (int i = 0; i < COUNT(known); i++)
    if ((known[i].overrides_raw || !may_be_raw) && matches(content, known[i].signature))
      return known[i].decode;
  return !may_be_raw && is_netpbm(content, "2356fF") ? decode_pnm : NULL;
}

const char *signature_of_other(Content content) {
  static const struct {
    Signature signature;
    const char *name;
  } others[] = {{AT(0, "8BPS"), "a Photoshop PSD"},
                {AT(1, "KTX 11"), "a KTX of version 1"},
                {AT(0, "sB\x13"), "a Basis Universal file"},
                {AT(0, "\x13\xAB\xA1\x5C"), "an .astc"},
                {AT(0, "glTF"), "a glTF model"},
                {AT(0, "GIF8"), "a GIF"},
                {AT(0, "qoif"), "a QOI"},
                {AT(4, "ftypavi"), "an AVIF"},
                {AT(4, "ftyp"), "a HEIC or a video"},
                {AT(0, "\xFF\x0A"), "a JPEG XL"},
                {AT(4, "JXL "), "a JPEG XL"},
                {AT(4, "jP  "), "a JPEG 2000"},
                {AT(0, "gimp xcf"), "a GIMP XCF"},
                {AT(0, "%PDF"), "a PDF"},
                {AT(0, "<svg"), "an SVG"},
                {AT(0, "PK\3\4"), "a zip archive"},
                {AT(0, "\x1F\x8B"), "a gzip archive"},
                {AT(0, "version https://"), "a Git LFS pointer"}};
  for (int i = 0; i < COUNT(others); i++)
    if (matches(content, others[i].signature))
      return others[i].name;
  return is_netpbm(content, "14") ? "a PBM" : is_netpbm(content, "7") ? "a PAM" : NULL;
}
