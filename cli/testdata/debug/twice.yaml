version: 1
program: tour.ll
buffers:
  numbers: {count: 8, type: int, fill: 2}
  pairs: {count: 8, uninit: true}
launches:
  - repeat: 3
    launches:
      - {kernel: tour, global: 8, local: 8, args: [pairs, numbers, 1]}
  - {kernel: diverges, global: 4, local: 4, args: [numbers]}
