version: 1
program: [input-eca550fc.ll]
buffers:
  data: {size: 12, file: data.bin}
launches:
  - kernel: add
    global: [4]
    local: [4]
    args:
      - data # global int *data
      - 10 # int amount
