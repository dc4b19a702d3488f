; ModuleID = 'kernels.cl'
source_filename = "kernels.cl"
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"
target triple = "spir64"

@weights = dso_local addrspace(2) constant [2 x i32] [i32 1, i32 2], align 4, !dbg !0
@.str = private unnamed_addr addrspace(2) constant [15 x i8] c"hello from %d\0A\00", align 1, !dbg !7

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @saxpy(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) noundef align 4 %1, float noundef %2) #0 !dbg !21 !kernel_arg_addr_space !33 !kernel_arg_access_qual !34 !kernel_arg_type !35 !kernel_arg_base_type !35 !kernel_arg_type_qual !36 {
  %4 = alloca ptr addrspace(1), align 8
  %5 = alloca ptr addrspace(1), align 8
  %6 = alloca float, align 4
  %7 = alloca i32, align 4
  store ptr addrspace(1) %0, ptr %4, align 8
    #dbg_declare(ptr %4, !29, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !37)
  store ptr addrspace(1) %1, ptr %5, align 8
    #dbg_declare(ptr %5, !30, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !38)
  store float %2, ptr %6, align 4
    #dbg_declare(ptr %6, !31, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !39)
  call void @llvm.lifetime.start.p0(i64 4, ptr %7) #7, !dbg !40
    #dbg_declare(ptr %7, !32, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !41)
  %8 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #8, !dbg !42
  %9 = trunc i64 %8 to i32, !dbg !42
  store i32 %9, ptr %7, align 4, !dbg !41
  %10 = load float, ptr %6, align 4, !dbg !43
  %11 = load ptr addrspace(1), ptr %4, align 8, !dbg !44
  %12 = load i32, ptr %7, align 4, !dbg !45
  %13 = sext i32 %12 to i64, !dbg !44
  %14 = getelementptr inbounds float, ptr addrspace(1) %11, i64 %13, !dbg !44
  %15 = load float, ptr addrspace(1) %14, align 4, !dbg !44
  %16 = load ptr addrspace(1), ptr %5, align 8, !dbg !46
  %17 = load i32, ptr %7, align 4, !dbg !47
  %18 = sext i32 %17 to i64, !dbg !46
  %19 = getelementptr inbounds float, ptr addrspace(1) %16, i64 %18, !dbg !46
  %20 = load float, ptr addrspace(1) %19, align 4, !dbg !48
  %21 = call float @llvm.fmuladd.f32(float %10, float %15, float %20), !dbg !48
  store float %21, ptr addrspace(1) %19, align 4, !dbg !48
  call void @llvm.lifetime.end.p0(i64 4, ptr %7) #7, !dbg !49
  ret void, !dbg !49
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(i64 immarg, ptr nocapture) #1

; Function Attrs: convergent nounwind willreturn memory(none)
declare !dbg !50 dso_local spir_func i64 @_Z13get_global_idj(i32 noundef) #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(i64 immarg, ptr nocapture) #1

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @reverse(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) noundef align 4 %1, ptr addrspace(3) noundef align 4 %2) #0 !dbg !55 !kernel_arg_addr_space !67 !kernel_arg_access_qual !34 !kernel_arg_type !68 !kernel_arg_base_type !68 !kernel_arg_type_qual !36 {
  %4 = alloca ptr addrspace(1), align 8
  %5 = alloca ptr addrspace(1), align 8
  %6 = alloca ptr addrspace(3), align 8
  %7 = alloca i32, align 4
  store ptr addrspace(1) %0, ptr %4, align 8
    #dbg_declare(ptr %4, !63, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !69)
  store ptr addrspace(1) %1, ptr %5, align 8
    #dbg_declare(ptr %5, !64, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !70)
  store ptr addrspace(3) %2, ptr %6, align 8
    #dbg_declare(ptr %6, !65, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !71)
  call void @llvm.lifetime.start.p0(i64 4, ptr %7) #7, !dbg !72
    #dbg_declare(ptr %7, !66, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !73)
  %8 = call spir_func i64 @_Z12get_local_idj(i32 noundef 0) #8, !dbg !74
  %9 = trunc i64 %8 to i32, !dbg !74
  store i32 %9, ptr %7, align 4, !dbg !73
  %10 = load ptr addrspace(1), ptr %4, align 8, !dbg !75
  %11 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #8, !dbg !76
  %12 = getelementptr inbounds i32, ptr addrspace(1) %10, i64 %11, !dbg !75
  %13 = load i32, ptr addrspace(1) %12, align 4, !dbg !75
  %14 = load ptr addrspace(3), ptr %6, align 8, !dbg !77
  %15 = load i32, ptr %7, align 4, !dbg !78
  %16 = sext i32 %15 to i64, !dbg !77
  %17 = getelementptr inbounds i32, ptr addrspace(3) %14, i64 %16, !dbg !77
  store i32 %13, ptr addrspace(3) %17, align 4, !dbg !79
  %18 = load ptr addrspace(3), ptr %6, align 8, !dbg !80
  %19 = call spir_func i64 @_Z14get_local_sizej(i32 noundef 0) #8, !dbg !81
  %20 = sub i64 %19, 1, !dbg !82
  %21 = load i32, ptr %7, align 4, !dbg !83
  %22 = sext i32 %21 to i64, !dbg !83
  %23 = sub i64 %20, %22, !dbg !84
  %24 = getelementptr inbounds i32, ptr addrspace(3) %18, i64 %23, !dbg !80
  %25 = load i32, ptr addrspace(3) %24, align 4, !dbg !80
  %26 = load ptr addrspace(1), ptr %5, align 8, !dbg !85
  %27 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #8, !dbg !86
  %28 = getelementptr inbounds i32, ptr addrspace(1) %26, i64 %27, !dbg !85
  store i32 %25, ptr addrspace(1) %28, align 4, !dbg !87
  call void @llvm.lifetime.end.p0(i64 4, ptr %7) #7, !dbg !88
  ret void, !dbg !88
}

; Function Attrs: convergent nounwind willreturn memory(none)
declare !dbg !89 dso_local spir_func i64 @_Z12get_local_idj(i32 noundef) #2

; Function Attrs: convergent nounwind willreturn memory(none)
declare !dbg !90 dso_local spir_func i64 @_Z14get_local_sizej(i32 noundef) #2

; Function Attrs: convergent norecurse nounwind
define dso_local spir_func i32 @next(ptr addrspace(1) noundef %0, i32 noundef %1) #4 !dbg !91 {
  %3 = alloca ptr addrspace(1), align 8
  %4 = alloca i32, align 4
  store ptr addrspace(1) %0, ptr %3, align 8
    #dbg_declare(ptr %3, !95, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !97)
  store i32 %1, ptr %4, align 4
    #dbg_declare(ptr %4, !96, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !98)
  %5 = load ptr addrspace(1), ptr %3, align 8, !dbg !99
  %6 = load i32, ptr %4, align 4, !dbg !100
  %7 = add nsw i32 %6, 1, !dbg !101
  %8 = sext i32 %7 to i64, !dbg !99
  %9 = getelementptr inbounds i32, ptr addrspace(1) %5, i64 %8, !dbg !99
  %10 = load i32, ptr addrspace(1) %9, align 4, !dbg !99
  ret i32 %10, !dbg !102
}

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @diff(ptr addrspace(1) noundef align 4 %0, ptr addrspace(1) noundef align 4 %1) #0 !dbg !103 !kernel_arg_addr_space !110 !kernel_arg_access_qual !111 !kernel_arg_type !112 !kernel_arg_base_type !112 !kernel_arg_type_qual !113 {
  %3 = alloca ptr addrspace(1), align 8
  %4 = alloca ptr addrspace(1), align 8
  %5 = alloca i32, align 4
  store ptr addrspace(1) %0, ptr %3, align 8
    #dbg_declare(ptr %3, !107, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !114)
  store ptr addrspace(1) %1, ptr %4, align 8
    #dbg_declare(ptr %4, !108, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !115)
  call void @llvm.lifetime.start.p0(i64 4, ptr %5) #7, !dbg !116
    #dbg_declare(ptr %5, !109, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !117)
  %6 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #8, !dbg !118
  %7 = trunc i64 %6 to i32, !dbg !118
  store i32 %7, ptr %5, align 4, !dbg !117
  %8 = load ptr addrspace(1), ptr %3, align 8, !dbg !119
  %9 = load i32, ptr %5, align 4, !dbg !120
  %10 = call spir_func i32 @next(ptr addrspace(1) noundef %8, i32 noundef %9) #9, !dbg !121
  %11 = load i32, ptr addrspace(2) @weights, align 4, !dbg !122
  %12 = mul nsw i32 %10, %11, !dbg !123
  %13 = load ptr addrspace(1), ptr %3, align 8, !dbg !124
  %14 = load i32, ptr %5, align 4, !dbg !125
  %15 = sext i32 %14 to i64, !dbg !124
  %16 = getelementptr inbounds i32, ptr addrspace(1) %13, i64 %15, !dbg !124
  %17 = load i32, ptr addrspace(1) %16, align 4, !dbg !124
  %18 = sub nsw i32 %12, %17, !dbg !126
  %19 = load ptr addrspace(1), ptr %4, align 8, !dbg !127
  %20 = load i32, ptr %5, align 4, !dbg !128
  %21 = sext i32 %20 to i64, !dbg !127
  %22 = getelementptr inbounds i32, ptr addrspace(1) %19, i64 %21, !dbg !127
  store i32 %18, ptr addrspace(1) %22, align 4, !dbg !129
  call void @llvm.lifetime.end.p0(i64 4, ptr %5) #7, !dbg !130
  ret void, !dbg !130
}

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @stamp(ptr addrspace(1) noundef align 4 %0) #0 !dbg !131 !kernel_arg_addr_space !136 !kernel_arg_access_qual !137 !kernel_arg_type !138 !kernel_arg_base_type !138 !kernel_arg_type_qual !139 {
  %2 = alloca ptr addrspace(1), align 8
  store ptr addrspace(1) %0, ptr %2, align 8
    #dbg_declare(ptr %2, !135, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !140)
  %3 = load ptr addrspace(1), ptr %2, align 8, !dbg !141
  %4 = getelementptr inbounds i32, ptr addrspace(1) %3, i64 0, !dbg !141
  store i32 1, ptr addrspace(1) %4, align 4, !dbg !142
  %5 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #8, !dbg !143
  %6 = trunc i64 %5 to i32, !dbg !143
  %7 = load ptr addrspace(1), ptr %2, align 8, !dbg !144
  %8 = getelementptr inbounds i32, ptr addrspace(1) %7, i64 1, !dbg !144
  store i32 %6, ptr addrspace(1) %8, align 4, !dbg !145
  ret void, !dbg !146
}

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @count(ptr addrspace(1) noundef align 8 %0, i64 noundef %1) #0 !dbg !147 !kernel_arg_addr_space !158 !kernel_arg_access_qual !111 !kernel_arg_type !159 !kernel_arg_base_type !159 !kernel_arg_type_qual !160 {
  %3 = alloca ptr addrspace(1), align 8
  %4 = alloca i64, align 8
  %5 = alloca i64, align 8
  %6 = alloca i64, align 8
  store ptr addrspace(1) %0, ptr %3, align 8
    #dbg_declare(ptr %3, !153, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !161)
  store i64 %1, ptr %4, align 8
    #dbg_declare(ptr %4, !154, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !162)
  call void @llvm.lifetime.start.p0(i64 8, ptr %5) #7, !dbg !163
    #dbg_declare(ptr %5, !155, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !164)
  %7 = load ptr addrspace(1), ptr %3, align 8, !dbg !165
  %8 = getelementptr inbounds i64, ptr addrspace(1) %7, i64 0, !dbg !165
  %9 = load i64, ptr addrspace(1) %8, align 8, !dbg !165
  store i64 %9, ptr %5, align 8, !dbg !164
  call void @llvm.lifetime.start.p0(i64 8, ptr %6) #7, !dbg !166
    #dbg_declare(ptr %6, !156, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !167)
  store i64 0, ptr %6, align 8, !dbg !167
  br label %10, !dbg !166

10:                                               ; preds = %20, %2
  %11 = load i64, ptr %6, align 8, !dbg !168
  %12 = load i64, ptr %4, align 8, !dbg !170
  %13 = icmp slt i64 %11, %12, !dbg !171
  br i1 %13, label %15, label %14, !dbg !172

14:                                               ; preds = %10
  call void @llvm.lifetime.end.p0(i64 8, ptr %6) #7, !dbg !173
  br label %23

15:                                               ; preds = %10
  %16 = load i64, ptr %5, align 8, !dbg !174
  %17 = mul nsw i64 %16, 3, !dbg !175
  %18 = load i64, ptr %6, align 8, !dbg !176
  %19 = add nsw i64 %17, %18, !dbg !177
  store i64 %19, ptr %5, align 8, !dbg !178
  br label %20, !dbg !179

20:                                               ; preds = %15
  %21 = load i64, ptr %6, align 8, !dbg !180
  %22 = add nsw i64 %21, 1, !dbg !180
  store i64 %22, ptr %6, align 8, !dbg !180
  br label %10, !dbg !173, !llvm.loop !181

23:                                               ; preds = %14
  %24 = load i64, ptr %5, align 8, !dbg !184
  %25 = load ptr addrspace(1), ptr %3, align 8, !dbg !185
  %26 = getelementptr inbounds i64, ptr addrspace(1) %25, i64 1, !dbg !185
  store i64 %24, ptr addrspace(1) %26, align 8, !dbg !186
  call void @llvm.lifetime.end.p0(i64 8, ptr %5) #7, !dbg !187
  ret void, !dbg !187
}

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @greet() #0 !dbg !188 !kernel_arg_addr_space !191 !kernel_arg_access_qual !191 !kernel_arg_type !191 !kernel_arg_base_type !191 !kernel_arg_type_qual !191 {
  %1 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #8, !dbg !192
  %2 = trunc i64 %1 to i32, !dbg !193
  %3 = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) noundef @.str, i32 noundef %2) #9, !dbg !194
  ret void, !dbg !195
}

; Function Attrs: convergent nounwind
declare !dbg !196 dso_local spir_func i32 @printf(ptr addrspace(2) noundef, ...) #5

; Function Attrs: convergent norecurse nounwind
define dso_local spir_kernel void @invert(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %1, target("spirv.Sampler") %2) #0 !dbg !202 !kernel_arg_addr_space !33 !kernel_arg_access_qual !219 !kernel_arg_type !220 !kernel_arg_base_type !220 !kernel_arg_type_qual !221 {
  %4 = alloca target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), align 8
  %5 = alloca target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), align 8
  %6 = alloca target("spirv.Sampler"), align 8
  %7 = alloca <2 x i32>, align 8
  %8 = alloca <2 x i32>, align 8
  store target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %0, ptr %4, align 8
    #dbg_declare(ptr %4, !213, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !222)
  store target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %1, ptr %5, align 8
    #dbg_declare(ptr %5, !214, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !223)
  store target("spirv.Sampler") %2, ptr %6, align 8
    #dbg_declare(ptr %6, !215, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !224)
  call void @llvm.lifetime.start.p0(i64 8, ptr %7) #7, !dbg !225
    #dbg_declare(ptr %7, !216, !DIExpression(DW_OP_constu, 0, DW_OP_swap, DW_OP_xderef), !226)
  %9 = call spir_func i64 @_Z13get_global_idj(i32 noundef 0) #8, !dbg !227
  %10 = trunc i64 %9 to i32, !dbg !227
  %11 = insertelement <2 x i32> poison, i32 %10, i32 0, !dbg !228
  %12 = call spir_func i64 @_Z13get_global_idj(i32 noundef 1) #8, !dbg !229
  %13 = trunc i64 %12 to i32, !dbg !229
  %14 = insertelement <2 x i32> %11, i32 %13, i32 1, !dbg !228
  store <2 x i32> %14, ptr %8, align 8, !dbg !230
  %15 = load <2 x i32>, ptr %8, align 8, !dbg !230
  store <2 x i32> %15, ptr %7, align 8, !dbg !226
  %16 = load target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), ptr %5, align 8, !dbg !231
  %17 = load <2 x i32>, ptr %7, align 8, !dbg !232
  %18 = load target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), ptr %4, align 8, !dbg !233
  %19 = load target("spirv.Sampler"), ptr %6, align 8, !dbg !234
  %20 = load <2 x i32>, ptr %7, align 8, !dbg !235
  %21 = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %18, target("spirv.Sampler") %19, <2 x i32> noundef %20) #10, !dbg !236
  %22 = fsub <4 x float> <float 1.000000e+00, float 1.000000e+00, float 1.000000e+00, float 1.000000e+00>, %21, !dbg !237
  call spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %16, <2 x i32> noundef %17, <4 x float> noundef %22) #9, !dbg !238
  call void @llvm.lifetime.end.p0(i64 8, ptr %7) #7, !dbg !239
  ret void, !dbg !239
}

; Function Attrs: convergent nounwind
declare !dbg !240 dso_local spir_func void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32> noundef, <4 x float> noundef) #5

; Function Attrs: convergent nounwind willreturn memory(read)
declare !dbg !246 dso_local spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x i32> noundef) #6

attributes #0 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "uniform-work-group-size"="true" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { convergent nounwind willreturn memory(none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { convergent norecurse nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #5 = { convergent nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #6 = { convergent nounwind willreturn memory(read) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #7 = { nounwind }
attributes #8 = { convergent nounwind willreturn memory(none) }
attributes #9 = { convergent nounwind }
attributes #10 = { convergent nounwind willreturn memory(read) }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!16, !17, !18, !19}
!opencl.ocl.version = !{!20}
!opencl.spir.version = !{!20}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression(DW_OP_constu, 2, DW_OP_swap, DW_OP_xderef))
!1 = distinct !DIGlobalVariable(name: "weights", scope: !2, file: !3, line: 4, type: !13, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !3, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !4, globals: !6, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "kernels.cl", directory: ".", checksumkind: CSK_MD5, checksum: "9164b7d24ec9bbc2d340f5f3f296853d")
!4 = !{!5}
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !{!0, !7}
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(scope: null, file: !3, line: 35, type: !9, isLocal: true, isDefinition: true)
!9 = !DICompositeType(tag: DW_TAG_array_type, baseType: !10, size: 120, elements: !11)
!10 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!11 = !{!12}
!12 = !DISubrange(count: 15)
!13 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, size: 64, elements: !14)
!14 = !{!15}
!15 = !DISubrange(count: 2)
!16 = !{i32 7, !"Dwarf Version", i32 5}
!17 = !{i32 2, !"Debug Info Version", i32 3}
!18 = !{i32 1, !"wchar_size", i32 4}
!19 = !{i32 7, !"frame-pointer", i32 2}
!20 = !{i32 1, i32 2}
!21 = distinct !DISubprogram(name: "saxpy", scope: !3, file: !3, line: 6, type: !22, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !28)
!22 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !23)
!23 = !{null, !24, !27, !26}
!24 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !25, size: 64, dwarfAddressSpace: 1)
!25 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !26)
!26 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!27 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !26, size: 64, dwarfAddressSpace: 1)
!28 = !{!29, !30, !31, !32}
!29 = !DILocalVariable(name: "x", arg: 1, scope: !21, file: !3, line: 6, type: !24)
!30 = !DILocalVariable(name: "y", arg: 2, scope: !21, file: !3, line: 6, type: !27)
!31 = !DILocalVariable(name: "a", arg: 3, scope: !21, file: !3, line: 6, type: !26)
!32 = !DILocalVariable(name: "i", scope: !21, file: !3, line: 7, type: !5)
!33 = !{i32 1, i32 1, i32 0}
!34 = !{!"none", !"none", !"none"}
!35 = !{!"float*", !"float*", !"float"}
!36 = !{!"const", !"", !""}
!37 = !DILocation(line: 6, column: 39, scope: !21)
!38 = !DILocation(line: 6, column: 56, scope: !21)
!39 = !DILocation(line: 6, column: 65, scope: !21)
!40 = !DILocation(line: 7, column: 3, scope: !21)
!41 = !DILocation(line: 7, column: 7, scope: !21)
!42 = !DILocation(line: 7, column: 11, scope: !21)
!43 = !DILocation(line: 8, column: 11, scope: !21)
!44 = !DILocation(line: 8, column: 15, scope: !21)
!45 = !DILocation(line: 8, column: 17, scope: !21)
!46 = !DILocation(line: 8, column: 3, scope: !21)
!47 = !DILocation(line: 8, column: 5, scope: !21)
!48 = !DILocation(line: 8, column: 8, scope: !21)
!49 = !DILocation(line: 9, column: 1, scope: !21)
!50 = !DISubprogram(name: "get_global_id", linkageName: "_Z13get_global_idj", scope: !3, file: !3, line: 7, type: !51, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!51 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !52)
!52 = !{!53, !54}
!53 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!54 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!55 = distinct !DISubprogram(name: "reverse", scope: !3, file: !3, line: 11, type: !56, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !62)
!56 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !57)
!57 = !{null, !58, !60, !61}
!58 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !59, size: 64, dwarfAddressSpace: 1)
!59 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !5)
!60 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64, dwarfAddressSpace: 1)
!61 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64, dwarfAddressSpace: 3)
!62 = !{!63, !64, !65, !66}
!63 = !DILocalVariable(name: "in", arg: 1, scope: !55, file: !3, line: 11, type: !58)
!64 = !DILocalVariable(name: "out", arg: 2, scope: !55, file: !3, line: 11, type: !60)
!65 = !DILocalVariable(name: "tile", arg: 3, scope: !55, file: !3, line: 11, type: !61)
!66 = !DILocalVariable(name: "lid", scope: !55, file: !3, line: 12, type: !5)
!67 = !{i32 1, i32 1, i32 3}
!68 = !{!"int*", !"int*", !"int*"}
!69 = !DILocation(line: 11, column: 39, scope: !55)
!70 = !DILocation(line: 11, column: 55, scope: !55)
!71 = !DILocation(line: 11, column: 71, scope: !55)
!72 = !DILocation(line: 12, column: 3, scope: !55)
!73 = !DILocation(line: 12, column: 7, scope: !55)
!74 = !DILocation(line: 12, column: 13, scope: !55)
!75 = !DILocation(line: 13, column: 15, scope: !55)
!76 = !DILocation(line: 13, column: 18, scope: !55)
!77 = !DILocation(line: 13, column: 3, scope: !55)
!78 = !DILocation(line: 13, column: 8, scope: !55)
!79 = !DILocation(line: 13, column: 13, scope: !55)
!80 = !DILocation(line: 14, column: 27, scope: !55)
!81 = !DILocation(line: 14, column: 32, scope: !55)
!82 = !DILocation(line: 14, column: 50, scope: !55)
!83 = !DILocation(line: 14, column: 56, scope: !55)
!84 = !DILocation(line: 14, column: 54, scope: !55)
!85 = !DILocation(line: 14, column: 3, scope: !55)
!86 = !DILocation(line: 14, column: 7, scope: !55)
!87 = !DILocation(line: 14, column: 25, scope: !55)
!88 = !DILocation(line: 15, column: 1, scope: !55)
!89 = !DISubprogram(name: "get_local_id", linkageName: "_Z12get_local_idj", scope: !3, file: !3, line: 12, type: !51, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!90 = !DISubprogram(name: "get_local_size", linkageName: "_Z14get_local_sizej", scope: !3, file: !3, line: 14, type: !51, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!91 = distinct !DISubprogram(name: "next", scope: !3, file: !3, line: 17, type: !92, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !94)
!92 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !93)
!93 = !{!5, !58, !5}
!94 = !{!95, !96}
!95 = !DILocalVariable(name: "in", arg: 1, scope: !91, file: !3, line: 17, type: !58)
!96 = !DILocalVariable(name: "i", arg: 2, scope: !91, file: !3, line: 17, type: !5)
!97 = !DILocation(line: 17, column: 28, scope: !91)
!98 = !DILocation(line: 17, column: 36, scope: !91)
!99 = !DILocation(line: 17, column: 48, scope: !91)
!100 = !DILocation(line: 17, column: 51, scope: !91)
!101 = !DILocation(line: 17, column: 53, scope: !91)
!102 = !DILocation(line: 17, column: 41, scope: !91)
!103 = distinct !DISubprogram(name: "diff", scope: !3, file: !3, line: 19, type: !104, scopeLine: 19, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !106)
!104 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !105)
!105 = !{null, !58, !60}
!106 = !{!107, !108, !109}
!107 = !DILocalVariable(name: "in", arg: 1, scope: !103, file: !3, line: 19, type: !58)
!108 = !DILocalVariable(name: "out", arg: 2, scope: !103, file: !3, line: 19, type: !60)
!109 = !DILocalVariable(name: "i", scope: !103, file: !3, line: 20, type: !5)
!110 = !{i32 1, i32 1}
!111 = !{!"none", !"none"}
!112 = !{!"int*", !"int*"}
!113 = !{!"const", !""}
!114 = !DILocation(line: 19, column: 36, scope: !103)
!115 = !DILocation(line: 19, column: 52, scope: !103)
!116 = !DILocation(line: 20, column: 3, scope: !103)
!117 = !DILocation(line: 20, column: 7, scope: !103)
!118 = !DILocation(line: 20, column: 11, scope: !103)
!119 = !DILocation(line: 21, column: 17, scope: !103)
!120 = !DILocation(line: 21, column: 21, scope: !103)
!121 = !DILocation(line: 21, column: 12, scope: !103)
!122 = !DILocation(line: 21, column: 26, scope: !103)
!123 = !DILocation(line: 21, column: 24, scope: !103)
!124 = !DILocation(line: 21, column: 39, scope: !103)
!125 = !DILocation(line: 21, column: 42, scope: !103)
!126 = !DILocation(line: 21, column: 37, scope: !103)
!127 = !DILocation(line: 21, column: 3, scope: !103)
!128 = !DILocation(line: 21, column: 7, scope: !103)
!129 = !DILocation(line: 21, column: 10, scope: !103)
!130 = !DILocation(line: 22, column: 1, scope: !103)
!131 = distinct !DISubprogram(name: "stamp", scope: !3, file: !3, line: 24, type: !132, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !134)
!132 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !133)
!133 = !{null, !60}
!134 = !{!135}
!135 = !DILocalVariable(name: "out", arg: 1, scope: !131, file: !3, line: 24, type: !60)
!136 = !{i32 1}
!137 = !{!"none"}
!138 = !{!"int*"}
!139 = !{!""}
!140 = !DILocation(line: 24, column: 31, scope: !131)
!141 = !DILocation(line: 25, column: 3, scope: !131)
!142 = !DILocation(line: 25, column: 10, scope: !131)
!143 = !DILocation(line: 26, column: 12, scope: !131)
!144 = !DILocation(line: 26, column: 3, scope: !131)
!145 = !DILocation(line: 26, column: 10, scope: !131)
!146 = !DILocation(line: 27, column: 1, scope: !131)
!147 = distinct !DISubprogram(name: "count", scope: !3, file: !3, line: 29, type: !148, scopeLine: 29, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !152)
!148 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !149)
!149 = !{null, !150, !151}
!150 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !151, size: 64, dwarfAddressSpace: 1)
!151 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!152 = !{!153, !154, !155, !156}
!153 = !DILocalVariable(name: "out", arg: 1, scope: !147, file: !3, line: 29, type: !150)
!154 = !DILocalVariable(name: "n", arg: 2, scope: !147, file: !3, line: 29, type: !151)
!155 = !DILocalVariable(name: "sum", scope: !147, file: !3, line: 30, type: !151)
!156 = !DILocalVariable(name: "i", scope: !157, file: !3, line: 31, type: !151)
!157 = distinct !DILexicalBlock(scope: !147, file: !3, line: 31, column: 3)
!158 = !{i32 1, i32 0}
!159 = !{!"long*", !"long"}
!160 = !{!"", !""}
!161 = !DILocation(line: 29, column: 32, scope: !147)
!162 = !DILocation(line: 29, column: 42, scope: !147)
!163 = !DILocation(line: 30, column: 3, scope: !147)
!164 = !DILocation(line: 30, column: 8, scope: !147)
!165 = !DILocation(line: 30, column: 14, scope: !147)
!166 = !DILocation(line: 31, column: 8, scope: !157)
!167 = !DILocation(line: 31, column: 13, scope: !157)
!168 = !DILocation(line: 31, column: 20, scope: !169)
!169 = distinct !DILexicalBlock(scope: !157, file: !3, line: 31, column: 3)
!170 = !DILocation(line: 31, column: 24, scope: !169)
!171 = !DILocation(line: 31, column: 22, scope: !169)
!172 = !DILocation(line: 31, column: 3, scope: !157)
!173 = !DILocation(line: 31, column: 3, scope: !169)
!174 = !DILocation(line: 31, column: 38, scope: !169)
!175 = !DILocation(line: 31, column: 42, scope: !169)
!176 = !DILocation(line: 31, column: 48, scope: !169)
!177 = !DILocation(line: 31, column: 46, scope: !169)
!178 = !DILocation(line: 31, column: 36, scope: !169)
!179 = !DILocation(line: 31, column: 32, scope: !169)
!180 = !DILocation(line: 31, column: 28, scope: !169)
!181 = distinct !{!181, !172, !182, !183}
!182 = !DILocation(line: 31, column: 48, scope: !157)
!183 = !{!"llvm.loop.unroll.disable"}
!184 = !DILocation(line: 32, column: 12, scope: !147)
!185 = !DILocation(line: 32, column: 3, scope: !147)
!186 = !DILocation(line: 32, column: 10, scope: !147)
!187 = !DILocation(line: 33, column: 1, scope: !147)
!188 = distinct !DISubprogram(name: "greet", scope: !3, file: !3, line: 35, type: !189, scopeLine: 35, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2)
!189 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !190)
!190 = !{null}
!191 = !{}
!192 = !DILocation(line: 35, column: 58, scope: !188)
!193 = !DILocation(line: 35, column: 53, scope: !188)
!194 = !DILocation(line: 35, column: 27, scope: !188)
!195 = !DILocation(line: 35, column: 77, scope: !188)
!196 = !DISubprogram(name: "printf", scope: !197, file: !197, line: 687, type: !198, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!197 = !DIFile(filename: "/usr/lib/llvm-19/lib/clang/19/include/opencl-c-base.h", directory: "", checksumkind: CSK_MD5, checksum: "e6ba2e9ca1eaf45c753d86ea430e898c")
!198 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !199)
!199 = !{!5, !200, null}
!200 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !201, size: 64, dwarfAddressSpace: 2)
!201 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !10)
!202 = distinct !DISubprogram(name: "invert", scope: !3, file: !3, line: 37, type: !203, scopeLine: 37, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !2, retainedNodes: !212)
!203 = !DISubroutineType(cc: DW_CC_LLVM_OpenCLKernel, types: !204)
!204 = !{null, !205, !207, !209}
!205 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !206, size: 64)
!206 = !DICompositeType(tag: DW_TAG_structure_type, name: "opencl_image2d_ro_t", file: !3, flags: DIFlagFwdDecl)
!207 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !208, size: 64)
!208 = !DICompositeType(tag: DW_TAG_structure_type, name: "opencl_image2d_wo_t", file: !3, flags: DIFlagFwdDecl)
!209 = !DIDerivedType(tag: DW_TAG_typedef, name: "sampler_t", file: !3, baseType: !210)
!210 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !211, size: 64)
!211 = !DICompositeType(tag: DW_TAG_structure_type, name: "opencl_sampler_t", file: !3, flags: DIFlagFwdDecl)
!212 = !{!213, !214, !215, !216}
!213 = !DILocalVariable(name: "in", arg: 1, scope: !202, file: !3, line: 37, type: !205)
!214 = !DILocalVariable(name: "out", arg: 2, scope: !202, file: !3, line: 37, type: !207)
!215 = !DILocalVariable(name: "s", arg: 3, scope: !202, file: !3, line: 37, type: !209)
!216 = !DILocalVariable(name: "at", scope: !202, file: !3, line: 38, type: !217)
!217 = !DIDerivedType(tag: DW_TAG_typedef, name: "int2", file: !197, line: 187, baseType: !218)
!218 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, size: 64, flags: DIFlagVector, elements: !14)
!219 = !{!"read_only", !"write_only", !"none"}
!220 = !{!"image2d_t", !"image2d_t", !"sampler_t"}
!221 = !{!"", !"", !""}
!222 = !DILocation(line: 37, column: 40, scope: !202)
!223 = !DILocation(line: 37, column: 65, scope: !202)
!224 = !DILocation(line: 37, column: 80, scope: !202)
!225 = !DILocation(line: 38, column: 3, scope: !202)
!226 = !DILocation(line: 38, column: 8, scope: !202)
!227 = !DILocation(line: 38, column: 20, scope: !202)
!228 = !DILocation(line: 38, column: 19, scope: !202)
!229 = !DILocation(line: 38, column: 38, scope: !202)
!230 = !DILocation(line: 38, column: 13, scope: !202)
!231 = !DILocation(line: 39, column: 16, scope: !202)
!232 = !DILocation(line: 39, column: 21, scope: !202)
!233 = !DILocation(line: 39, column: 44, scope: !202)
!234 = !DILocation(line: 39, column: 48, scope: !202)
!235 = !DILocation(line: 39, column: 51, scope: !202)
!236 = !DILocation(line: 39, column: 32, scope: !202)
!237 = !DILocation(line: 39, column: 30, scope: !202)
!238 = !DILocation(line: 39, column: 3, scope: !202)
!239 = !DILocation(line: 40, column: 1, scope: !202)
!240 = !DISubprogram(name: "write_imagef", linkageName: "_Z12write_imagef14ocl_image2d_woDv2_iDv4_f", scope: !3, file: !3, line: 39, type: !241, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!241 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !242)
!242 = !{null, !207, !218, !243}
!243 = !DICompositeType(tag: DW_TAG_array_type, baseType: !26, size: 128, flags: DIFlagVector, elements: !244)
!244 = !{!245}
!245 = !DISubrange(count: 4)
!246 = !DISubprogram(name: "read_imagef", linkageName: "_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i", scope: !3, file: !3, line: 39, type: !247, flags: DIFlagArtificial | DIFlagPrototyped, spFlags: DISPFlagOptimized)
!247 = !DISubroutineType(cc: DW_CC_LLVM_SpirFunction, types: !248)
!248 = !{!243, !205, !210, !218}
