#include <stddef.h>
#include <stdint.h>

// oclsim_start readies the C side of the driver, and returns the address of its dispatch table.
uintptr_t oclsim_start(void);

// oclsim_invoke calls one of the host's callbacks. All of those take up to four words.
void oclsim_invoke(uintptr_t function, uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d);

void oclsim_print(const void *text, size_t size);
