version: 1
program: [input-fe07a813.cl]
build-options: -DBIAS=1000
buffers:
  partial: {size: 16, file: partial.bin, uninit-mask: partial.mask, access: read-only}
  whole: {size: 160, file: whole.bin}
  part: {part-of: whole, offset: 128, size: 16}
  image: {format: r/float, count: [2, 1], row-pitch: 8, slice-pitch: 8, file: image.bin, access: read-only}
launches:
  - kernel: mix_in
    global: [2]
    local: [2]
    offset: [1]
    args:
      - partial # global const int *partial
      - whole # global int *whole
      - part # global int *part
      - {size: 8} # local int *tile
      - {bytes: 0a0000000000c841} # Settings settings
      - image # read_only image2d_t image
      - {sampler: CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR} # sampler_t sampler
      - null # global int *none
