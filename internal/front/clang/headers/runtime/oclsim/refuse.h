// How a header declares a call that oclsim lacks.
#pragma once

// oclsimRefuse records that the program made such a call, and where. It returns cudaErrorNotSupported.
#ifdef __cplusplus
extern "C"
#endif
int oclsimRefuse(const char *name);

// __OCLSIM_REFUSED defines a function that is refused, and returns a status of its own library.
#define __OCLSIM_REFUSED(Status, status, name, parameters)                                         \
    static __inline__ Status name parameters                                                       \
    {                                                                                              \
        oclsimRefuse(#name);                                                                       \
        return status;                                                                             \
    }
