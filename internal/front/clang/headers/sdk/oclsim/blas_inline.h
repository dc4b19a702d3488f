// What cuBLAS and hipBLAS have that needs no symbol in the library. The header that includes this
// defines __BLAS and __STATUS, which give a call and a status their prefixes.
#pragma GCC system_header

#include <oclsim/refusals.h>

#define __QUOTED(text) #text
#define __NAME(constant) __QUOTED(constant)
#define __CASE(name) case __STATUS(name): return __NAME(__STATUS(name));
static __inline__ const char *__BLAS(StatusToString)(__BLAS(Status_t) status)
{
    switch (status) {
        __CASE(SUCCESS) __CASE(NOT_INITIALIZED) __CASE(ALLOC_FAILED) __CASE(INVALID_VALUE) __CASE(ARCH_MISMATCH)
        __CASE(MAPPING_ERROR) __CASE(EXECUTION_FAILED) __CASE(INTERNAL_ERROR) __CASE(NOT_SUPPORTED) __CASE(LICENSE_ERROR)
    }
    return "unknown status";
}

#define __CALL(name) __OCLSIM_LACKS(__BLAS(Status_t), __STATUS(NOT_SUPPORTED), __BLAS(name))
#define __COMPLEX(name) __CALL(C##name) __CALL(Z##name)
#define __TYPED(name) __CALL(S##name) __CALL(D##name) __COMPLEX(name)
__CALL(LoggerConfigure) __CALL(SetSmCountTarget) __CALL(AxpyEx) __CALL(DotEx) __CALL(Nrm2Ex) __CALL(ScalEx) __CALL(RotEx)
__CALL(Icamax) __CALL(Izamax) __CALL(Icamin) __CALL(Izamin) __CALL(Scasum) __CALL(Dzasum) __CALL(Scnrm2) __CALL(Dznrm2)
__CALL(Csscal) __CALL(Zdscal) __CALL(CgemmEx) __CALL(GemmGroupedBatchedEx)
__COMPLEX(axpy) __COMPLEX(copy) __COMPLEX(dotc) __COMPLEX(dotu) __COMPLEX(rot) __COMPLEX(scal) __COMPLEX(swap) __COMPLEX(gemv)
__COMPLEX(gemvStridedBatched) __COMPLEX(gerc) __COMPLEX(geru) __COMPLEX(hemv) __COMPLEX(her) __COMPLEX(her2) __COMPLEX(symv)
__COMPLEX(syr) __COMPLEX(trmv) __COMPLEX(trsv) __COMPLEX(gemm) __COMPLEX(gemm3m) __COMPLEX(gemmBatched)
__COMPLEX(gemmStridedBatched) __COMPLEX(geam) __COMPLEX(dgmm) __COMPLEX(hemm) __COMPLEX(herk) __COMPLEX(her2k) __COMPLEX(symm)
__COMPLEX(syrk) __COMPLEX(trmm) __COMPLEX(trsm) __COMPLEX(trsmBatched) __COMPLEX(getrfBatched)
__TYPED(rotg) __TYPED(rotm) __TYPED(rotmg) __TYPED(gbmv) __TYPED(gemvBatched) __TYPED(sbmv) __TYPED(spmv) __TYPED(spr) __TYPED(spr2)
__TYPED(syr2) __TYPED(tbmv) __TYPED(tbsv) __TYPED(tpmv) __TYPED(tpsv) __TYPED(syr2k) __TYPED(syrkx) __TYPED(getriBatched)
__TYPED(getrsBatched) __TYPED(matinvBatched) __TYPED(geqrfBatched) __TYPED(gelsBatched) __TYPED(tpttr) __TYPED(trttp)
#undef __TYPED
#undef __COMPLEX
#undef __CALL
#undef __CASE
#undef __NAME
#undef __QUOTED
#undef __STATUS
#undef __BLAS
