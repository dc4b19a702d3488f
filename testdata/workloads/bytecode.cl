// A stack machine: each work-item runs one of three programs on its own input.
enum { PUSH, DUP, SWAP, POP, ADD, MUL, SHR, AND, XOR, OVER, JUMP, JUMP_ZERO, INC, HALT };
constant uchar code[] = {
    // 0: the steps that Collatz's sequence takes to reach 1
    DUP, PUSH, 1, XOR, JUMP_ZERO, 25, INC, DUP, PUSH, 1, AND, JUMP_ZERO, 21,
    PUSH, 3, MUL, PUSH, 1, ADD, JUMP, 0, SHR, JUMP, 0, HALT, HALT,
    // 26: the number of set bits
    DUP, JUMP_ZERO, 25, DUP, PUSH, 1, AND, JUMP_ZERO, 36, INC, SHR, JUMP, 26,
    // 39: a running hash of the input's prefixes
    PUSH, 7, SWAP, DUP, JUMP_ZERO, 55, SWAP, PUSH, 31, MUL, OVER, XOR, SWAP, SHR, JUMP, 42, POP, HALT};
constant uchar entries[3] = {0, 26, 39};

kernel void bytecode(global const uint *inputs, global uint *results, int fuel) {
  uint stack[8], count = 0, input = inputs[get_global_id(0)];
  int top = 0, pc = entries[(input * 2654435761u >> 20) % 3];
  stack[0] = input;
  for (bool running = true; running && fuel > 0; fuel--) {
    switch (code[pc++]) {
    case PUSH: stack[++top] = code[pc++]; break;
    case DUP: stack[top + 1] = stack[top]; top++; break;
    case OVER: stack[top + 1] = stack[top - 1]; top++; break;
    case SWAP: {
      uint t = stack[top];
      stack[top] = stack[top - 1];
      stack[top - 1] = t;
      break;
    }
    case POP: top--; break;
    case ADD: top--; stack[top] += stack[top + 1]; break;
    case MUL: top--; stack[top] *= stack[top + 1]; break;
    case AND: top--; stack[top] &= stack[top + 1]; break;
    case XOR: top--; stack[top] ^= stack[top + 1]; break;
    case SHR: stack[top] >>= 1; break;
    case JUMP: pc = code[pc]; break;
    case JUMP_ZERO: pc = stack[top--] ? pc + 1 : code[pc]; break;
    case INC: count++; break;
    default: running = false;
    }
  }
  results[get_global_id(0)] = stack[top] + count;
}
