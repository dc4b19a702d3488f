version: 1
programs:
  scan: {files: scan.cl, build-options: -DBIAS=0.5f}

buffers:
  data: {count: 8, range: {start: 1, step: 1}, print: true}
  tail: {part-of: data, offset: 16}
  sums: {count: 2, uninit: true, print: true, expect: {file: sums.npy, ulp: 1}}

launches:
  - repeat: 2
    launches:
      - &scale {kernel: scale, global: 8, args: {data: data, factor: 2}}
  - {<<: *scale, global: 4, args: [tail, {bytes: 000080bf}]}
  - {program: scan, kernel: total, global: 8, local: 4, args: [data, sums, {local: 4}]}
